check("the learner invents a predicate") :-
    learn_program(Result),
    expect(sub_string(Result.program, _, _, _, "skips_1"),
           "nothing was invented; keep tail/2 the only background, and give examples that need a double step", []).
check("the program skips any even number, and no odd one") :-
    learn_program(Result),
    generalises(Result, "it needs a recursive metarule, an example that skips 6 or more, and negatives that skip 3 and 5").

learn_program(Result) :-
    lab_file('starter/lists.pl', Lists),
    lab_file('hidden.pl', Hidden),
    learns(['--cost', size, Lists, 'task.pl', Hidden], Result).

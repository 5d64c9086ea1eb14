check("programs/5 counts the hypothesis space") :-
    load_answer('bound.pl'),
    gives(programs(3, 4, 2, 1), 192),
    gives(programs(2, 5, 1, 3), 125000).
check("examples_needed/4 is the Blumer bound") :-
    load_answer('bound.pl'),
    gives(examples_needed(192, 0.1, 0.05), 83),
    gives(examples_needed(125000, 0.02, 0.01), 818).
check("the learner converges to the n log n program") :-
    lab_file('starter/duplicate.pl', Task),
    lab_file('hidden.pl', Hidden),
    learns([Task, 'examples.pl', Hidden, '-o', 'learned.pl'], Result),
    generalises(Result, "vary the repeated element and its index"),
    metaphi([profile, Task, 'learned.pl', '--budget', 3000000], Profile),
    expect(Profile.class == "n log n",
           "the learned program's class is ~w; sorting is cheaper only on long lists", [Profile.class]).

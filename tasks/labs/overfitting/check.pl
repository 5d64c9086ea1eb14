check("there are at most four examples") :-
    load_answer('examples.pl'),
    answer(aggregate_all(count, example(_, _), Count)),
    expect(Count =< 4, "there are ~d; one that differs in the right way is enough", [Count]).
check("the cheapest program is right on other names") :-
    lab_file('starter/names.pl', Task),
    lab_file('hidden.pl', Hidden),
    learns([Task, 'examples.pl', Hidden], Result),
    generalises(Result, "count the letters of each first name").

check("the smallest k that finds the cheapest walk") :-
    get_answer_value(smallest_k, K),
    get_valley_cost([], Best),
    get_valley_cost(['-n', 1, '-k', K], Cost),
    expect(Cost =:= Best, "with k = ~w the walk takes ~w hours, but ~w are enough", [K, Cost, Best]),
    forall(( between(1, 8, Smaller), Smaller < K ),
           ( get_valley_cost(['-n', 1, '-k', Smaller], Other), expect(Other > Best, "a smaller k finds it too", []) )).

check("a k that does worse than the one before") :-
    get_answer_value(misleading_k, K),
    expect(K > 1, "k = 1 has no k before it", []),
    Smaller is K - 1,
    get_valley_cost(['-n', 1, '-k', K], Cost),
    get_valley_cost(['-n', 1, '-k', Smaller], Before),
    expect(Cost > Before, "k = ~w takes ~w hours, and k = ~w takes ~w", [K, Cost, Smaller, Before]).

check("the smallest b that loses nothing") :-
    get_answer_value(smallest_b, B),
    get_valley_cost([], Best),
    get_valley_cost(['-b', B], Cost),
    expect(Cost =:= Best, "with b = ~w the walk takes ~w hours, but ~w are enough", [B, Cost, Best]),
    Smaller is B - 1,
    get_valley_cost(['-b', Smaller], Other),
    expect(Other > Best, "a smaller b loses nothing either", []).

check("the least total cost") :-
    load_answer('answers.pl'),
    answer(least_total(Total)),
    lab_file('starter/valley.pl', File),
    metaphi([plan, File, '--objective', total, '--weight', 0.25], Result),
    expect(( number(Total), Total =:= Result.total_cost ), "add a quarter of the expansions to the hours", []).

check("the trap catches k = 4 but not k = 5") :-
    Flags = ['--method', 'hill-climbing', '--budget', 100000, '-k'],
    append([plan, 'trap.pl'|Flags], [4], ShortArguments),
    append([plan, 'trap.pl'|Flags], [5], LongArguments),
    metaphi(ShortArguments, ShortResult),
    metaphi(LongArguments, LongResult),
    expect(( ShortResult.complete == true, LongResult.complete == true ), "both searches must reach the end", []),
    expect(LongResult.cost < ShortResult.cost, "k = 4 pays ~w and k = 5 pays ~w; hide the toll in a call that only four steps lead to",
           [ShortResult.cost, LongResult.cost]).

get_answer_value(Name, Number) :-
    load_answer('answers.pl'),
    Fact =.. [Name, Number],
    answer(Fact),
    expect(( integer(Number), Number > 0 ), "give ~w/1 a positive integer", [Name]).

get_valley_cost(Flags, Cost) :-
    lab_file('starter/valley.pl', File),
    metaphi([plan, File|Flags], Result),
    Cost = Result.cost.

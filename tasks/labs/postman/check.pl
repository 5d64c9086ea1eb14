check("walking and handling have their resource costs") :-
    expect_resource_costs.
check("the learned round costs n + d") :-
    expect_resource_costs,
    lab_file('starter/street.pl', Street),
    learns([Street, 'choices.pl', '-o', 'round.pl'], _),
    metaphi([profile, Street, 'choices.pl', 'round.pl'], Result),
    expect(Result.class == "n + d", "its cost grows as ~w; which action would save him the walks back?",
           [Result.class]).

expect_resource_costs :-
    load_answer('choices.pl'),
    gives(resource_cost(go_home(at(7,[],[]), at(0,[],[]))), 7),
    gives(resource_cost(fetch(at(9,[4-6],[]), at(4,[],[6]))), 6),
    gives(resource_cost(collect(at(2,[2-6],[5]), at(2,[],[5,6]))), 1),
    gives(resource_cost(deliver(at(3,[],[11]), at(11,[],[]))), 9).

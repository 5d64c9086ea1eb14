check("cousins/2 is right") :-
    measure_program(_).
check("its tree cost is below 2,000") :-
    expect_cost_below(2000, "person/1 enumerates what parent/2 could look up").
check("its tree cost is below 100") :-
    expect_cost_below(100, "start from A and B, which are known, and work upwards").

measure_program(Result) :-
    lab_file('starter/clan.pl', Clan),
    metaphi([test, Clan, 'cousins.pl'], Result),
    expect(Result.consistent == true, "an example is wrong; `metaphi test clan.pl cousins.pl` shows which", []),
    lab_file('hidden.pl', Hidden),
    metaphi([test, Clan, Hidden, 'cousins.pl'], Tested),
    generalises(Tested, "is \\== called before both its sides are known?").

expect_cost_below(Bound, Advice) :-
    measure_program(Result),
    expect(Result.tree.sum < Bound, "the tree cost is ~D; ~w", [Result.tree.sum, Advice]).

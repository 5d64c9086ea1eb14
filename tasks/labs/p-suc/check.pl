check("best/1 names the heuristic with the higher P_suc") :-
    load_answer('answer.pl'),
    lab_file('starter/results.csv', Results),
    metaphi([rank, Results], Result),
    Result.ranking = [First|_],
    answer(best(Name)),
    expect(atom_string(Name, First.heuristic), "in a pooled mean, the largest graphs dominate", []).

check("p_better/3 follows the normal model") :-
    load_answer('answer.pl'),
    expect_approximately(p_better(sample(10, 3, 1), sample(15, 8, 4)), 0.841345),
    expect_approximately(p_better(sample(21, 0, 9), sample(20, 2, 16)), 0.022750).

check("p_better/3 copes with samples that do not vary") :-
    load_answer('answer.pl'),
    forall(member(Mean-Expected, [4-1, 5-0.5, 6-0]), expect_approximately(p_better(sample(Mean, 0, 3), sample(5, 0, 3)), Expected)).

check("p_suc/2 averages over competitors and subspaces") :-
    load_answer('answer.pl'),
    expect_approximately(p_suc([[sample(10, 3, 1), sample(15, 8, 4), sample(10, 1, 7)],
                [sample(21, 0, 9), sample(20, 2, 16), sample(99, 1, 9)]]), 0.591024).

check("mine.pl beats greedy with a P_suc of 0.95") :-
    metaphi([rank, 'vertex-cover', '--with', 'mine.pl,greedy', '--seed', 4711], Result),
    once(( member(Entry, Result.ranking), Entry.heuristic == "mine.pl" )),
    expect(Entry.p_suc >= 0.95, "its P_suc is ~4f; try another pick, and end with an improvement", [Entry.p_suc]).

expect_approximately(Goal, Expected) :-
    expect(( answer(call(Goal, Value)), number(Value) ), "~q gives no number", [Goal]),
    expect(abs(Value - Expected) < 0.0001, "~q gives ~4f, not ~4f", [Goal, Value, Expected]).

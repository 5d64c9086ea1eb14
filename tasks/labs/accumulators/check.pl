check("backwards/2 reverses a list in linear time") :-
    load_answer('fast.pl'),
    forall(member(List, [[], [1], [1,2], [3,1,3,2]]), ( reverse(List, Reversed), gives(backwards(List), Reversed) )),
    numlist(1, 200, Long),
    expect_linear(backwards(Long, _), 200, "put each element in front of an accumulator").

check("totals/2 gives running totals in linear time") :-
    load_answer('fast.pl'),
    forall(member(List-Totals, [[]-[], [5]-[5], [3,1,2]-[3,4,6], [2,-2,7,0]-[2,0,7,7]]), gives(totals(List), Totals)),
    numlist(1, 200, Long),
    expect_linear(totals(Long, _), 200, "pass down the sum of the elements so far").

check("stairs/2 counts the ways in linear time") :-
    load_answer('fast.pl'),
    forall(member(Count-Ways, [0-1, 1-1, 2-2, 3-3, 6-13, 11-144]), gives(stairs(Count), Ways)),
    expect_linear(stairs(20, _), 20, "carry the last two counts").

expect_linear(Goal, Size, Advice) :-
    answer_cost(Goal, Cost),
    expect(Cost =< 15 * Size, "size ~d takes ~D inferences; ~w", [Size, Cost, Advice]).

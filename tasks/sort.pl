% Sort a list, given no way to sort.
%
% The shortest program tries every permutation, in O(n!). The cheapest is merge sort, in O(n log n): it halves the
% list, sorts both halves, and merges them.

functional.
max_clauses(3).

metarule(until,   [P,Q],   [P,A,A], [[Q,A]]).
metarule(postcon, [P,Q,R], [P,A,B], [[Q,A,B],[R,B]]).
metarule(chain,   [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(divide,  [P,Q,R], [P,A,B], [[Q,A,C,D],[P,C,E],[P,D,F],[R,E,F,B]]).

body_pred(ascending/1).
body_pred(short/1).
body_pred(shuffle/2).
body_pred(halve/3).
body_pred(concatenate/3).
body_pred(merge_ordered/3).

ascending([]).
ascending([X|Xs]) :- ascending_from(Xs, X).

ascending_from([], _).
ascending_from([Y|Ys], X) :- X @=< Y, ascending_from(Ys, Y).

short([]).
short([_]).

shuffle([], []).
shuffle([X|Xs], [Y|Ys]) :- select(Y, [X|Xs], Rest), shuffle(Rest, Ys).

halve([X,Y|Rest], [X|Xs], [Y|Ys]) :- alternate(Rest, Xs, Ys).

alternate([], [], []).
alternate([X|Rest], [X|Xs], Ys) :- alternate(Rest, Ys, Xs).

concatenate(Front, Back, Whole) :- is_list(Front), is_list(Back), append(Front, Back, Whole).

merge_ordered(Xs, Ys, Merged) :- is_list(Xs), is_list(Ys), merge_runs(Xs, Ys, Merged).

merge_runs([X|Xs], [Y|Ys], [Least|Merged]) :-
    (   X @=< Y
    ->  Least = X, merge_runs(Xs, [Y|Ys], Merged)
    ;   Least = Y, merge_runs([X|Xs], Ys, Merged)
    ).
merge_runs([], Ys, Ys).
merge_runs([X|Xs], [], [X|Xs]).

% The lists are short, so that trying every permutation stays within the limit on inferences.

pos(sorted([], [])).
pos(sorted([2,1], [1,2])).
pos(sorted([3,1,2], [1,2,3])).
pos(sorted([m,e,r,g], [e,g,m,r])).
pos(sorted([40,10,50,30,20], [10,20,30,40,50])).
pos(sorted([6,3,5,1,4,2], [1,2,3,4,5,6])).

test_pos(sorted([8], [8])).
test_pos(sorted([1,2,3,4], [1,2,3,4])).
test_pos(sorted([2,9,2,5,9], [2,2,5,9,9])).
test_pos(sorted([7,6,5,4,3,2,1], [1,2,3,4,5,6,7])).
test_pos(sorted([p,r,o,l,o,g], [g,l,o,o,p,r])).

test_neg(sorted([2,1], [2,1])).
test_neg(sorted([3,1,2], [1,3])).

sample(Size, sorted(List, Sorted)) :- numlist(1, Size, Sorted), random_permutation(Sorted, List).

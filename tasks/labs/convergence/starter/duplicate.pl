functional.
max_clauses(4).

body_pred(head/2).
body_pred(tail/2).
body_pred(element/2).
body_pred(ordered/2).

metarule(both, [P,Q,R], [P,A,B], [[Q,A,B],[R,A,B]]).
metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(tailrec, [P,Q], [P,A,B], [[Q,A,C],[P,C,B]]).

head([X|_], X).
tail([_|Xs], Xs).
element([X|_], X).
element([_|Xs], X) :- element(Xs, X).

% Merge sort. It is written in Prolog, so its work is counted.
ordered(List, Sorted) :- is_list(List), maplist(singleton, List, Runs), merge_all(Runs, Sorted).

singleton(X, [X]).

merge_all([Sorted], Sorted) :- !.
merge_all([A,B|Runs], Sorted) :- merge_pairs([A,B|Runs], Longer), merge_all(Longer, Sorted).

merge_pairs([A,B|Runs], [C|Longer]) :- !, merge_two(A, B, C), merge_pairs(Runs, Longer).
merge_pairs(Runs, Runs).

merge_two([X|Xs], [Y|Ys], [Z|Zs]) :-
    !,
    (   X @=< Y -> Z = X, merge_two(Xs, [Y|Ys], Zs) ; Z = Y, merge_two([X|Xs], Ys, Zs) ).
merge_two([], Ys, Ys) :- !.
merge_two(Xs, [], Xs).

% example(+Size, +Repeated, -Example): 1 to Size, and Repeated once more, in a random order.
example(Size, Repeated, repeated(List, Repeated)) :-
    numlist(1, Size, Numbers),
    random_permutation([Repeated|Numbers], List).

sample(Size, repeated(List, _)) :- random_between(1, Size, X), example(Size, X, repeated(List, _)).

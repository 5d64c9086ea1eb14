% 36 body predicates over numbers and lists; the answer uses five of them.

functional.
max_clauses(4).

metarule(ident, [P,Q], [P,A,B], [[Q,A,B]]).
metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).

body_pred(rest/2). body_pred(front/2). body_pred(backwards/2). body_pred(ascending/2). body_pred(descending/2).
body_pred(distinct/2). body_pred(evens/2). body_pred(odds/2). body_pred(rotated/2). body_pred(doubled/2).
body_pred(squared/2). body_pred(negated/2). body_pred(raised/2). body_pred(lowered/2). body_pred(gaps/2).
body_pred(positives/2). body_pred(negatives/2). body_pred(alternate/2). body_pred(first/2). body_pred(second/2).
body_pred(final/2). body_pred(count/2). body_pred(total/2). body_pred(largest/2). body_pred(least/2).
body_pred(next/2). body_pred(previous/2). body_pred(twice/2). body_pred(half/2). body_pred(square/2).
body_pred(minus/2). body_pred(magnitude/2). body_pred(units/2). body_pred(tens/2). body_pred(thrice/2).
body_pred(alone/2).

rest([_|T], T).
front([H|T], F) :- once(append(G, [_], [H|T])), F = G.
backwards([H|T], R) :- reverse([H|T], S), R = S.
ascending([H|T], S) :- msort([H|T], S).
descending([H|T], S) :- sort(0, @>=, [H|T], S).
distinct([H|T], S) :- sort([H|T], S).
evens([H|T], E) :- findall(X, ( member(X, [H|T]), X mod 2 =:= 0 ), E).
odds([H|T], E) :- findall(X, ( member(X, [H|T]), X mod 2 =:= 1 ), E).
positives([H|T], E) :- findall(X, ( member(X, [H|T]), X > 0 ), E).
negatives([H|T], E) :- findall(X, ( member(X, [H|T]), X < 0 ), E).
rotated([H|T], R) :- append(T, [H], R).
doubled([H|T], R) :- maplist(twice, [H|T], R).
squared([H|T], R) :- maplist(square, [H|T], R).
negated([H|T], R) :- maplist(minus, [H|T], R).
raised([H|T], R) :- maplist(next, [H|T], R).
lowered([H|T], R) :- maplist(previous, [H|T], R).
gaps([_], []).
gaps([X,Y|T], [G|Gs]) :- G is Y - X, gaps([Y|T], Gs).
alternate([], []).
alternate([X], [X]).
alternate([X,_|T], [X|R]) :- alternate(T, R).
first([X|_], X).
second([_,X|_], X).
final([H|T], X) :- last([H|T], X).
count([H|T], N) :- length([H|T], M), N = M.
total([H|T], N) :- sum_list([H|T], N).
largest([H|T], N) :- max_list([H|T], N).
least([H|T], N) :- min_list([H|T], N).
next(X, Y) :- integer(X), Y is X + 1.
previous(X, Y) :- integer(X), Y is X - 1.
twice(X, Y) :- integer(X), Y is 2 * X.
half(X, Y) :- integer(X), Y is X // 2.
square(X, Y) :- integer(X), Y is X * X.
minus(X, Y) :- integer(X), Y is -X.
magnitude(X, Y) :- integer(X), Y is abs(X).
units(X, Y) :- integer(X), Y is X mod 10.
tens(X, Y) :- integer(X), Y is X // 10.
thrice(X, Y) :- integer(X), Y is 3 * X.
alone(X, [X]) :- integer(X).

% Three times the sum of the squares of the odd gaps.
pos(f([3,8,4,11,13,20], 369)).
pos(f([10,1,2,6,19], 753)).
pos(f([5,5,12,7,30,31,2], 4335)).

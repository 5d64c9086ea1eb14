% A target of four arguments: 2((A*B + C)^2 + 1) - A.

functional.
max_clauses(5).

metarule(fold, [P,Q,R], [P,A,B,C,D], [[Q,A,B,E],[R,E,C,D]]).
metarule(then, [P,Q,R], [P,A,B,C,D], [[Q,A,B,C,E],[R,E,D]]).
metarule(with_first, [P,Q,R], [P,A,B,C,D], [[Q,A,B,C,E],[R,E,A,D]]).
metarule(after, [P,Q,R], [P,A,B,C], [[Q,A,B,D],[R,D,C]]).
metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).

body_pred(add/3). body_pred(take/3). body_pred(times/3). body_pred(larger/3). body_pred(smaller/3).
body_pred(remainder/3). body_pred(gap/3). body_pred(next/2). body_pred(previous/2). body_pred(twice/2).
body_pred(half/2). body_pred(square/2). body_pred(minus/2).

add(X, Y, Z) :- Z is X + Y.
take(X, Y, Z) :- Z is X - Y.
times(X, Y, Z) :- Z is X * Y.
larger(X, Y, Z) :- Z is max(X, Y).
smaller(X, Y, Z) :- Z is min(X, Y).
remainder(X, Y, Z) :- Y =\= 0, Z is X mod Y.
gap(X, Y, Z) :- Z is abs(X - Y).
next(X, Y) :- Y is X + 1.
previous(X, Y) :- Y is X - 1.
twice(X, Y) :- Y is 2 * X.
half(X, Y) :- Y is X // 2.
square(X, Y) :- Y is X * X.
minus(X, Y) :- Y is -X.

pos(f(A, B, C, D)) :- member(A-B-C, [3-4-5, 7-2-9, 11-6-(-8), 2-13-1]), D is 2 * ((A * B + C) ** 2 + 1) - A.

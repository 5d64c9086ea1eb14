% Interpreted background: in each row, drop the last item and change the others by an invented function.

functional.
max_clauses(5).

metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(curry, [P,Q,F], [P,A,B], [[Q,A,B,F]]).

ibk([each,[],[],_], []).
ibk([each,[X|Xs],[Y|Ys],F], [[F,X,Y],[each,Xs,Ys,F]]).

body_pred(rest/2). body_pred(mirrored/2). body_pred(first/2). body_pred(front/2). body_pred(next/2).
body_pred(twice/2). body_pred(square/2). body_pred(half/2).

rest([_|T], T).
first([H|_], H).
mirrored([H|T], R) :- reverse([H|T], S), R = S.
front([H|T], F) :- once(append(G, [_], [H|T])), F = G.
next(X, Y) :- integer(X), Y is X + 1.
twice(X, Y) :- integer(X), Y is 2 * X.
square(X, Y) :- integer(X), Y is X * X.
half(X, Y) :- integer(X), Y is X // 2.

pos(f([[1,2,3,4],[5,6,7],[8,9]], [[4,9,16],[36,49],[81]])).
pos(f([[10,0,3],[2,2,2,2,2]], [[121,1],[9,9,9,9]])).

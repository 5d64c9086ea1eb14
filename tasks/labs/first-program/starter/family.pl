body_pred(mother/2).
body_pred(father/2).
body_pred(parent/2).

% A clause of the form P(A,B) :- Q(A,C), R(C,B).
metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).

max_clauses(1).

parent(X, Y) :- mother(X, Y).
parent(X, Y) :- father(X, Y).

mother(ada, cai).  mother(ada, dora).  mother(dora, gus).  mother(eve, hana).
father(bert, cai). father(bert, dora). father(cai, hana).  father(finn, gus).

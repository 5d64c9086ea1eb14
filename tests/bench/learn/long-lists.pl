% Lists of 10,000 items: the item that follows the first zero.

functional.
max_clauses(4).

metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(precon, [P,Q,R], [P,A,B], [[Q,A],[R,A,B]]).
metarule(tailrec, [P,Q], [P,A,B], [[Q,A,C],[P,C,B]]).

body_pred(rest/2). body_pred(first/2). body_pred(past_positive/2). body_pred(at_zero/1). body_pred(at_odd/1).

rest([_|T], T).
first([H|_], H).
past_positive([H|T], T) :- H > 0.
at_zero([0|_]).
at_odd([H|_]) :- H mod 2 =:= 1.

pos(f(List, After)) :-
    member(Zero, [9000, 7001, 9876]),
    findall(Item, ( between(1, 10000, At), ( At =:= Zero -> Item = 0 ; Item is 1 + (At * At + Zero) mod 1009 ) ), List),
    nth0(Zero, List, After).

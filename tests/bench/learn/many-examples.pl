% 1,000 examples: the largest item after the first.

functional.
max_clauses(4).

metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(precon, [P,Q,R], [P,A,B], [[Q,A],[R,A,B]]).
metarule(tailrec, [P,Q], [P,A,B], [[Q,A,C],[P,C,B]]).

body_pred(rest/2). body_pred(first/2). body_pred(ordered/2). body_pred(mirrored/2). body_pred(single/1).

rest([_|T], T).
first([H|_], H).
single([_]).
ordered([H|T], S) :- insert_all([H|T], [], S), S \== [H|T].
mirrored([H|T], R) :- reverse([H|T], S), S @< [H|T], R = S.

insert_all([], S, S).
insert_all([X|T], S0, S) :- insert(S0, X, S1), insert_all(T, S1, S).
insert([], X, [X]).
insert([Y|T], X, R) :- ( X =< Y -> R = [X,Y|T] ; R = [Y|S], insert(T, X, S) ).

pos(f(List, Largest)) :-
    between(1, 1000, Seed),
    Length is 5 + Seed mod 12,
    findall(Item, ( between(1, Length, At), Item is (Seed * 7919 + At * At * 104729 + Seed * At * 31) mod 997 ), List),
    List = [_|Rest],
    \+ msort(Rest, Rest),
    max_list(Rest, Largest).

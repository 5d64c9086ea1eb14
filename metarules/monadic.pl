% Metarules for predicates of one argument.

standard([same, conjunction, related, onwards, property]).

metarule(same,        [P,Q],   [P,A], [[Q,A]]).
metarule(conjunction, [P,Q,R], [P,A], [[Q,A],[R,A]]).
metarule(related,     [P,Q,R], [P,A], [[Q,A,B],[R,B]]).
metarule(onwards,     [P,Q],   [P,A], [[Q,A,B],[P,B]]).
metarule(property,    [P,Q,X], [P,A], [[Q,A,X]]).
metarule(projection,  [P,Q],   [P,A], [[Q,A,_]]).

% Metarules for predicates of three or four arguments, the last of which is the output.

standard([ident3, before_first, before_second, after3, ident4, fold4, after4]).

metarule(ident3,        [P,Q],   [P,A,B,C],   [[Q,A,B,C]]).
metarule(before_first,  [P,Q,R], [P,A,B,C],   [[Q,A,D],[R,D,B,C]]).
metarule(before_second, [P,Q,R], [P,A,B,C],   [[Q,B,D],[R,A,D,C]]).
metarule(after3,        [P,Q,R], [P,A,B,C],   [[Q,A,B,D],[R,D,C]]).
metarule(ident4,        [P,Q],   [P,A,B,C,D], [[Q,A,B,C,D]]).
metarule(fold4,         [P,Q,R], [P,A,B,C,D], [[Q,A,B,E],[R,E,C,D]]).
metarule(after4,        [P,Q,R], [P,A,B,C,D], [[Q,A,B,C,E],[R,E,D]]).

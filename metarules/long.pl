% Metarules with three or four body literals, which avoid an invented predicate.

metarule(chain3,          [P,Q,R,S], [P,A,B], [[Q,A,C],[R,C,D],[S,D,B]]).
metarule(guarded_tailrec, [P,Q,R],   [P,A,B], [[Q,A],[R,A,C],[P,C,B]]).
metarule(midrec,          [P,Q,R],   [P,A,B], [[Q,A,C],[P,C,D],[R,D,B]]).
metarule(fork,            [P,Q,R,S], [P,A,B], [[Q,A,C],[R,A,D],[S,C,D,B]]).
metarule(linrec,          [P,Q,R],   [P,A,B], [[Q,A,C],[P,C,D],[R,A,D,B]]).
metarule(divide,          [P,Q,R],   [P,A,B], [[Q,A,C,D],[P,C,E],[P,D,F],[R,E,F,B]]).

alias(trichain, chain3).
alias(divide_and_conquer, divide).

% Metarules that learn facts about constants.

metarule(fact1,    [P,X],   [P,X],   []).
metarule(fact2,    [P,X,Y], [P,X,Y], []).
metarule(constant, [P,Q,X], [P,A,X], [[Q,A]]).

alias(instance, fact2).
alias(abduce, fact2).

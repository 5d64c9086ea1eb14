% Metarules that pass a constant, or the name of a predicate, as a further argument.

standard([curry]).

metarule(curry,  [P,Q,F],     [P,A,B], [[Q,A,B,F]]).
metarule(curry2, [P,Q,F,G],   [P,A,B], [[Q,A,B,F,G]]).
metarule(curry3, [P,Q,F,G,H], [P,A,B], [[Q,A,B,F,G,H]]).

alias(curry1, curry).

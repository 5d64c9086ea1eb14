% Metarules for predicates of two arguments.

standard([ident, inverse, precon, postcon, chain, both, tailrec]).

metarule(ident,   [P,Q],   [P,A,B], [[Q,A,B]]).
metarule(inverse, [P,Q],   [P,A,B], [[Q,B,A]]).
metarule(precon,  [P,Q,R], [P,A,B], [[Q,A],[R,A,B]]).
metarule(postcon, [P,Q,R], [P,A,B], [[Q,A,B],[R,B]]).
metarule(chain,   [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(both,    [P,Q,R], [P,A,B], [[Q,A,B],[R,A,B]]).
metarule(tailrec, [P,Q],   [P,A,B], [[Q,A,C],[P,C,B]]).
metarule(until,   [P,Q],   [P,A,A], [[Q,A]]).
metarule(switch,  [P,Q,R], [P,A,B], [[Q,A,C],[R,B,C]]).
metarule(swap,    [P,Q,R], [P,A,B], [[Q,C,A],[R,C,B]]).

alias(identity, ident).
alias(base, ident).
alias(invert, inverse).
alias(precondition, precon).
alias(postcondition, postcon).
alias(dident, both).
alias(conj, both).
alias(recursion, tailrec).
alias(tail_recursion, tailrec).

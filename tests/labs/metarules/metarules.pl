metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(inverse, [P,Q], [P,A,B], [[Q,B,A]]).
metarule(postcondition, [P,Q,R], [P,A,B], [[Q,A,B],[R,B]]).
metarule(identity, [P,Q], [P,A,B], [[Q,A,B]]).
metarule(tailrec, [P,Q], [P,A,B], [[Q,A,C],[P,C,B]]).

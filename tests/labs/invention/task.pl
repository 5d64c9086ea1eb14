metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(tailrec, [P,Q], [P,A,B], [[Q,A,C],[P,C,B]]).

max_clauses(3).

pos(skips([a,b,c], [c])).
pos(skips([a,b,c,d,e], [e])).
pos(skips([a,b,c,d,e,f], [])).
neg(skips([a,b,c], [])).
neg(skips([a,b,c,d,e], [])).

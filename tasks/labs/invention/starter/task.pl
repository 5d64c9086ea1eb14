metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).

max_clauses(3).

pos(skips([a,b,c], [c])).
pos(skips([a,b,c,d,e], [e])).

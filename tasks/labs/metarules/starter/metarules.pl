metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).

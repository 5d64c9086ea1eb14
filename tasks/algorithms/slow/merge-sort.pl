in_order(A,A) :- single(A).
in_order(A,B) :- head(A,C), tail(A,D), in_order(D,E), insert(C,E,B).

reversed(A,A) :- empty(A).
reversed(A,B) :- head(A,C), tail(A,D), reversed(D,E), add_last(E,C,B).

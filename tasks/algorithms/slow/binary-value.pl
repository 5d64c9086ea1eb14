value(A,B) :- empty(A), zero(B).
value(A,B) :- head(A,C), tail(A,D), count(D,E), shift(C,E,F), value(D,G), add(F,G,B).

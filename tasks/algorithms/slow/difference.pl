without(A,_,A) :- empty(A).
without(A,B,C) :- head(A,D), occurs(D,B), tail(A,E), without(E,B,C).
without(A,B,C) :- head(A,D), lacks(D,B), tail(A,E), without(E,B,F), cons(D,F,C).

totals(A,A) :- empty(A).
totals(A,B) :- head(A,C), tail(A,D), totals(D,E), add_to_each(C,E,F), cons(C,F,B).

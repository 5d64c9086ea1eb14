best_segment(A,B) :- empty(A), zero(B).
best_segment(A,B) :- best_prefix(A,C), tail(A,D), best_segment(D,E), maximum(C,E,B).

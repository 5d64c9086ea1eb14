raised(_,A,B) :- zero(A), one(B).
raised(A,B,C) :- previous(B,D), raised(A,D,E), times(A,E,C).

stored(A,B) :- key(A,B).
stored(A,B) :- left(A,C), stored(C,B).
stored(A,B) :- right(A,C), stored(C,B).

fibonacci(A,A) :- zero(A).
fibonacci(A,A) :- one(A).
fibonacci(A,B) :- previous(A,C), previous(C,D), fibonacci(C,E), fibonacci(D,F), add(E,F,B).

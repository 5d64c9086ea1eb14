heuristic(A, B) :- matching(A, C), heuristic(C, B).
heuristic(A, A) :- covered(A).

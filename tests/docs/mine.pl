heuristic(A, B) :- min_degree(A, C), heuristic(C, B).
heuristic(A, B) :- swap(A, B).

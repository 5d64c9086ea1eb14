cousins(A, B) :- parent(P, A), parent(Q, B), P \== Q, parent(G, P), parent(G, Q).

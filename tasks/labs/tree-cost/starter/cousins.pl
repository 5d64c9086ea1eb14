% First cousins share a grandparent, but no parent.
cousins(A, B) :-
    person(G), person(P), person(Q),
    P \== Q,
    parent(G, P), parent(G, Q),
    parent(P, A), parent(Q, B).

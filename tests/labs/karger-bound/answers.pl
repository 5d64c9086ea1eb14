bound(N, P) :-
    P is 2 / (N * (N - 1)).

runs(N, Delta, Runs) :-
    bound(N, P),
    Runs is ceiling(log(Delta) / log(1 - P)).

% sqrt n
root(N, K, K) :- K * K > N, !.
root(N, K, Root) :- Next is K + 1, root(N, Next, Root).
sample(N, root(N, 0, _)).

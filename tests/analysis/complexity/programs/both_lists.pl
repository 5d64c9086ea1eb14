% n + d
sample(N-D, ( sum_list(Xs, _), max_list(Ys, _) )) :- numlist(1, N, Xs), numlist(1, D, Ys).

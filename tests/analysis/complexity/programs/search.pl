% n
among(X, [X|_]) :- !.
among(X, [_|Xs]) :- among(X, Xs).
sample(N, among(1, List)) :- numlist(1, N, Row), random_permutation(Row, List).

% n^2
insert(X, [Y|Ys], [Y|Zs]) :- X > Y, !, insert(X, Ys, Zs).
insert(X, Ys, [X|Ys]).
sample(N, foldl(insert, List, [], _)) :- numlist(1, N, Row), random_permutation(Row, List).

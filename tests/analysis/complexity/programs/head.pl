% 1
first([X|_], X).
sample(N, first(List, _)) :- numlist(1, N, Row), random_permutation(Row, List).

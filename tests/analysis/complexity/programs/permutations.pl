% n!
slow_sort(List, Sorted) :- permutation(List, Sorted), ascending(Sorted).
ascending([_]).
ascending([X,Y|Rest]) :- X =< Y, ascending([Y|Rest]).
sample(N, slow_sort(List, _)) :- numlist(1, N, Row), random_permutation(Row, List).

% n log n
quick([], Sorted, Sorted).
quick([Pivot|Xs], Sorted, Rest) :-
    partition(>(Pivot), Xs, Smaller, Larger), quick(Smaller, Sorted, [Pivot|Middle]), quick(Larger, Middle, Rest).
sample(N, quick(List, _, [])) :- numlist(1, N, Row), random_permutation(Row, List).

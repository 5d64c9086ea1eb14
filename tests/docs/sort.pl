sample(Size, sorted(List, _)) :- numlist(1, Size, Numbers), random_permutation(Numbers, List).
sorted(List, Sorted) :- foldl(insert, List, [], Sorted).

insert(X, [Y|Ys], [Y|Zs]) :- Y < X, !, insert(X, Ys, Zs).
insert(X, Ys, [X|Ys]).

sorted(List, Sorted) :- foldl(insert, List, [], Sorted).

insert(X, [Y|Ys], [Y|Zs]) :- Y < X, !, insert(X, Ys, Zs).
insert(X, Ys, [X|Ys]).

% my_sort(+Numbers, -Sorted)
my_sort(Numbers, Sorted) :- permutation(Numbers, Sorted), ascending(Sorted).

ascending([]).
ascending([_]).
ascending([X,Y|Rest]) :- X =< Y, ascending([Y|Rest]).

% A random input of each size, for `metaphi profile`.
sample(Size, my_sort(Numbers, _)) :- numlist(1, Size, Range), random_permutation(Range, Numbers).

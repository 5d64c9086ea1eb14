my_sort([], []) :- !.
my_sort([X], [X]) :- !.
my_sort(Numbers, Sorted) :-
    split_list(Numbers, Left, Right),
    my_sort(Left, SortedLeft),
    my_sort(Right, SortedRight),
    merge_sorted(SortedLeft, SortedRight, Sorted).

split_list([], [], []).
split_list([X|Xs], [X|Left], Right) :- split_list(Xs, Right, Left).

merge_sorted([], Ys, Ys) :- !.
merge_sorted(Xs, [], Xs) :- !.
merge_sorted([X|Xs], [Y|Ys], [X|Zs]) :- X =< Y, !, merge_sorted(Xs, [Y|Ys], Zs).
merge_sorted(Xs, [Y|Ys], [Y|Zs]) :- merge_sorted(Xs, Ys, Zs).

sample(Size, my_sort(Numbers, _)) :- numlist(1, Size, Range), random_permutation(Range, Numbers).

check("my_sort/2 sorts, and keeps repeated elements") :-
    load_answer('sort.pl'),
    forall(member(List, [[], [1], [2,1], [3,1,2], [2,1,2], [10,9,-1,4,4,0]]),
           ( msort(List, Sorted), gives(my_sort(List), Sorted) )).

check("it is faster than trying every permutation") :-
    load_answer('sort.pl'),
    measure_cost(descending, 8, Cost),
    expect(Cost < 2000, "8 numbers take ~D inferences; build the result from sorted parts", [Cost]).

check("it does the sorting itself, in n log n inferences") :-
    load_answer('sort.pl'),
    measure_cost(descending, 8, BaseCost),
    expect(BaseCost < 2000, "pass the check before this one first", []),
    forall(member(Order, [shuffled, ascending, descending]), expect_subquadratic_growth(Order)),
    measure_cost(shuffled, 128, SmallCost),
    measure_cost(shuffled, 1024, LargeCost),
    expect(LargeCost > 9 * SmallCost, "the inferences grow too slowly for a sort in Prolog; do not call a built-in sort", []).

% From 128 to 1,024, n log n grows 11 times and n^2 grows 64 times.
expect_subquadratic_growth(Order) :-
    measure_cost(Order, 128, SmallCost),
    measure_cost(Order, 1024, LargeCost),
    Factor is LargeCost / SmallCost,
    expect(Factor < 20, "on ~w lists, 8 times the length costs ~0f times as much; split the list into equal halves",
           [Order, Factor]).

measure_cost(Order, Size, Cost) :-
    numlist(1, Size, Sorted),
    arrange_list(Order, Sorted, List),
    gives(my_sort(List), Sorted),
    answer_cost(my_sort(List, _), Cost).

arrange_list(ascending, List, List).
arrange_list(descending, List, Reversed) :- reverse(List, Reversed).
arrange_list(shuffled, List, Shuffled) :- set_random(seed(1)), random_permutation(List, Shuffled).

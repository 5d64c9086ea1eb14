% Whether a list has a repeated element. Looking each one up is quadratic; after sorting, neighbours suffice.

type(has_repeat, [list]). direction(has_repeat, [in]).

pos(has_repeat([4,4])).
pos(has_repeat([7,2,7])).
pos(has_repeat([1,5,5])).
pos(has_repeat([8,3,6,3])).
pos(has_repeat([2,9,4,2,6])).
pos(has_repeat([5,1,8,7,3,7])).
pos(has_repeat([9,6,1,4,6,2])).
neg(has_repeat([])).
neg(has_repeat([3])).
neg(has_repeat([6,2])).
neg(has_repeat([1,4,9])).
neg(has_repeat([7,3,5,2])).
neg(has_repeat([2,8,1,9,4])).
neg(has_repeat([5,3,8,1,7,6])).

test_pos(has_repeat([3,1,3])).
test_pos(has_repeat([5,9,2,7,4,9,1])).
test_neg(has_repeat([2,1])).
test_neg(has_repeat([8,4,6,1,9,3,5])).

body_pred(empty/1). type(empty, [list]). direction(empty, [out]).
empty([]).

body_pred(head/2). type(head, [list, int]). direction(head, [in, out]).
head([Head|_], Head).

body_pred(tail/2). type(tail, [list, list]). direction(tail, [in, out]).
tail([_|Tail], Tail).

body_pred(occurs/2). type(occurs, [int, list]). direction(occurs, [in, in]).
occurs(Item, [Head|Tail]) :- ( Item =:= Head -> true ; occurs(Item, Tail) ).

body_pred(ordered/2). type(ordered, [list, list]). direction(ordered, [in, out]).
ordered(List, Sorted) :-
    (   List = [_,_|_]
    ->  deal(List, Left, Right), ordered(Left, Xs), ordered(Right, Ys), interleave(Xs, Ys, Merged), Sorted = Merged
    ;   Sorted = List
    ).
deal([], [], []).
deal([Head|Tail], [Head|Right], Left) :- deal(Tail, Left, Right).
interleave(Left, Right, Merged) :-
    (   Left = [X|Xs], Right = [Y|Ys]
    ->  ( X =< Y -> Merged = [X|Rest], interleave(Xs, Right, Rest) ; Merged = [Y|Rest], interleave(Left, Ys, Rest) )
    ;   Left == [] -> Merged = Right
    ;   Merged = Left
    ).

body_pred(below/2). type(below, [int, int]). direction(below, [in, in]).
below(X, Y) :- X < Y.

sample(Size, has_repeat(List)) :- Range is 4 * Size * Size, random_list(Size, 1, Range, List).
random_list(Length, Low, High, List) :- findall(X, ( between(1, Length, _), random_between(Low, High, X) ), List).

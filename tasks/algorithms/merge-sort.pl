% Sorting. Insertion sort is quadratic; recursion on both halves takes n log n.

functional.
type(in_order, [list, list]). direction(in_order, [in, out]).

pos(in_order([14], [14])).
pos(in_order([9,4], [4,9])).
pos(in_order([5,8,2,5], [2,5,5,8])).
pos(in_order([74,32,2,94,28,53,36], [2,28,32,36,53,74,94])).

test_pos(in_order([24,99,50], [24,50,99])).
test_pos(in_order([21,98,10,18,80,80,57,17,17,1], [1,10,17,17,18,21,57,80,80,98])).

body_pred(single/1). type(single, [list]). direction(single, [in]).
single([_]).

body_pred(head/2). type(head, [list, int]). direction(head, [in, out]).
head([Head|_], Head).

body_pred(tail/2). type(tail, [list, list]). direction(tail, [in, out]).
tail([_|Tail], Tail).

body_pred(insert/3). type(insert, [int, list, list]). direction(insert, [in, in, out]).
insert(Item, [], [Item]).
insert(Item, [Head|Tail], List) :-
    ( Item =< Head -> List = [Item,Head|Tail] ; List = [Head|Rest], insert(Item, Tail, Rest) ).

body_pred(deal/3). type(deal, [list, list, list]). direction(deal, [in, out, out]).
deal([One,Two|Rest], [One|Left], [Two|Right]) :-
    ( Rest = [_,_|_] -> deal(Rest, Left, Right) ; Left = Rest, Right = [] ).

body_pred(interleave/3). type(interleave, [list, list, list]). direction(interleave, [in, in, out]).
interleave(Left, Right, Merged) :-
    (   Left = [X|Xs], Right = [Y|Ys]
    ->  ( X =< Y -> Merged = [X|Rest], interleave(Xs, Right, Rest) ; Merged = [Y|Rest], interleave(Left, Ys, Rest) )
    ;   Left == [] -> Merged = Right
    ;   Merged = Left
    ).

sample(Size, in_order(List, _)) :- random_list(Size, 1, 9999, List).
random_list(Length, Low, High, List) :- findall(X, ( between(1, Length, _), random_between(Low, High, X) ), List).

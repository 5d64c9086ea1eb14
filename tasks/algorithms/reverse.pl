% Reversing a list. Adding each element at the end is quadratic; an accumulator is linear.

functional.
type(reversed, [list, list]). direction(reversed, [in, out]).

pos(reversed([80], [80])).
pos(reversed([33,95,46], [46,95,33])).
pos(reversed([89,95,84,68,4], [4,68,84,95,89])).

test_pos(reversed([], [])).
test_pos(reversed([60,32], [32,60])).
test_pos(reversed([84,7,21,15,48,61,32,49,70], [70,49,32,61,48,15,21,7,84])).

body_pred(empty/1). type(empty, [list]). direction(empty, [out]).
empty([]).

body_pred(head/2). type(head, [list, int]). direction(head, [in, out]).
head([Head|_], Head).

body_pred(tail/2). type(tail, [list, list]). direction(tail, [in, out]).
tail([_|Tail], Tail).

body_pred(cons/3). type(cons, [int, list, list]). direction(cons, [in, in, out]).
cons(Head, Tail, [Head|Tail]).

body_pred(add_last/3). type(add_last, [list, int, list]). direction(add_last, [in, in, out]).
add_last([], Item, [Item]).
add_last([Head|Tail], Item, [Head|Rest]) :- add_last(Tail, Item, Rest).

body_pred(count/2). type(count, [list, int]). direction(count, [in, out]).
count([], 0).
count([_|Tail], Count) :- count(Tail, Before), Count is Before + 1.

sample(Size, reversed(List, _)) :- random_list(Size, 1, 99, List).
random_list(Length, Low, High, List) :- findall(X, ( between(1, Length, _), random_between(Low, High, X) ), List).

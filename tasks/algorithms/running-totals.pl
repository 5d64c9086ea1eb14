% Running totals. Adding each element to all later totals is quadratic; an integer accumulator is linear.

functional.
type(totals, [list, list]). direction(totals, [in, out]).

pos(totals([], [])).
pos(totals([52], [52])).
pos(totals([3,71,54], [3,74,128])).
pos(totals([47,49,75,2,58], [47,96,171,173,231])).

test_pos(totals([6,91], [6,97])).
test_pos(totals([24,80,26,16,97,32,60,45], [24,104,130,146,243,275,335,380])).

body_pred(empty/1). type(empty, [list]). direction(empty, [out]).
empty([]).

body_pred(head/2). type(head, [list, int]). direction(head, [in, out]).
head([Head|_], Head).

body_pred(tail/2). type(tail, [list, list]). direction(tail, [in, out]).
tail([_|Tail], Tail).

body_pred(cons/3). type(cons, [int, list, list]). direction(cons, [in, in, out]).
cons(Head, Tail, [Head|Tail]).

body_pred(zero/1). type(zero, [int]). direction(zero, [out]).
zero(0).

body_pred(add/3). type(add, [int, int, int]). direction(add, [in, in, out]).
add(X, Y, Z) :- Z is X + Y.

body_pred(add_to_each/3). type(add_to_each, [int, list, list]). direction(add_to_each, [in, in, out]).
add_to_each(_, [], []).
add_to_each(N, [X|Xs], [Y|Ys]) :- Y is N + X, add_to_each(N, Xs, Ys).

sample(Size, totals(List, _)) :- random_list(Size, 1, 99, List).
random_list(Length, Low, High, List) :- findall(X, ( between(1, Length, _), random_between(Low, High, X) ), List).

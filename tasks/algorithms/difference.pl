% The elements of one ordered set that another lacks. Looking each one up is quadratic; walking along both is linear.

functional.
type(without, [list, list, list]). direction(without, [in, in, out]).

pos(without([], [2], [])).
pos(without([3], [], [3])).
pos(without([1,4], [4], [1])).
pos(without([2,5,7], [1,5,9], [2,7])).
pos(without([1,3,4,8,9], [2,3,8], [1,4,9])).
pos(without([2,4,5,6,11], [1,2,6,7,12], [4,5,11])).

test_pos(without([], [], [])).
test_pos(without([5], [5], [])).
test_pos(without([2,3,6,7,9,11,16,17], [1,2,3,4,7,9,10,12,19], [6,11,16,17])).

body_pred(empty/1). type(empty, [list]). direction(empty, [out]).
empty([]).

body_pred(head/2). type(head, [list, int]). direction(head, [in, out]).
head([Head|_], Head).

body_pred(tail/2). type(tail, [list, list]). direction(tail, [in, out]).
tail([_|Tail], Tail).

body_pred(cons/3). type(cons, [int, list, list]). direction(cons, [in, in, out]).
cons(Head, Tail, [Head|Tail]).

body_pred(below/2). type(below, [int, int]). direction(below, [in, in]).
below(X, Y) :- X < Y.

body_pred(occurs/2). type(occurs, [int, list]). direction(occurs, [in, in]).
occurs(Item, [Head|Tail]) :- ( Item =:= Head -> true ; occurs(Item, Tail) ).

body_pred(lacks/2). type(lacks, [int, list]). direction(lacks, [in, in]).
lacks(_, []).
lacks(Item, [Head|Tail]) :- Item =\= Head, lacks(Item, Tail).

sample(Size, without(Set, Other, _)) :- Range is 2 * Size, randset(Size, Range, Set), randset(Size, Range, Other).

% The largest sum of consecutive elements. Trying every start is quadratic; also returning the best prefix is linear.

functional.
type(best_segment, [list, int]). direction(best_segment, [in, out]).

pos(best_segment([], 0)).
pos(best_segment([4], 4)).
pos(best_segment([-3], 0)).
pos(best_segment([2,-5,3], 3)).
pos(best_segment([-1,4,-2,5,-7], 7)).
pos(best_segment([6,-9,2,3,-1,4,-8,5], 8)).
pos(best_segment([3,4,-9,1], 7)).

test_pos(best_segment([-5,1,-1,8], 8)).
test_pos(best_segment([-7,0,1,0,-4,-7,-5,0,6], 6)).
test_pos(best_segment([-4,-8,-7,8,3,-8,-2,2,-1,5,4,-5,-8,-8], 11)).

body_pred(empty/1). type(empty, [list]). direction(empty, [out]).
empty([]).

body_pred(head/2). type(head, [list, int]). direction(head, [in, out]).
head([Head|_], Head).

body_pred(tail/2). type(tail, [list, list]). direction(tail, [in, out]).
tail([_|Tail], Tail).

body_pred(zero/1). type(zero, [int]). direction(zero, [out]).
zero(0).

body_pred(add/3). type(add, [int, int, int]). direction(add, [in, in, out]).
add(X, Y, Z) :- Z is X + Y.

body_pred(maximum/3). type(maximum, [int, int, int]). direction(maximum, [in, in, out]).
maximum(X, Y, Z) :- Z is max(X, Y).

body_pred(best_prefix/2). type(best_prefix, [list, int]). direction(best_prefix, [in, out]).
best_prefix([], 0).
best_prefix([Head|Tail], Sum) :- best_prefix(Tail, Rest), Sum is max(0, Head + Rest).

sample(Size, best_segment(List, _)) :- random_list(Size, -9, 9, List).
random_list(Length, Low, High, List) :- findall(X, ( between(1, Length, _), random_between(Low, High, X) ), List).

% Integer powers. Repeated multiplication is linear in the exponent; halving it is logarithmic.

functional.
type(raised, [int, int, int]). direction(raised, [in, in, out]).

pos(raised(7, 0, 1)).
pos(raised(5, 1, 5)).
pos(raised(3, 2, 9)).
pos(raised(2, 5, 32)).
pos(raised(3, 6, 729)).
pos(raised(2, 11, 2048)).

test_pos(raised(4, 3, 64)).
test_pos(raised(6, 7, 279936)).
test_pos(raised(3, 20, 3486784401)).

body_pred(zero/1). type(zero, [int]). direction(zero, [out]).
zero(0).

body_pred(one/1). type(one, [int]). direction(one, [out]).
one(1).

body_pred(previous/2). type(previous, [int, int]). direction(previous, [in, out]).
previous(N, M) :- N > 0, M is N - 1.

body_pred(halve/2). type(halve, [int, int]). direction(halve, [in, out]).
halve(N, M) :- N > 0, M is N // 2.

body_pred(is_even/1). type(is_even, [int]). direction(is_even, [in]).
is_even(N) :- N mod 2 =:= 0.

body_pred(is_odd/1). type(is_odd, [int]). direction(is_odd, [in]).
is_odd(N) :- N mod 2 =:= 1.

body_pred(times/3). type(times, [int, int, int]). direction(times, [in, in, out]).
times(X, Y, Z) :- Z is X * Y.

body_pred(add/3). type(add, [int, int, int]). direction(add, [in, in, out]).
add(X, Y, Z) :- Z is X + Y.

sample(Size, raised(3, Size, _)).

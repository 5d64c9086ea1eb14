% Fibonacci numbers. The definition is exponential; carrying the last two numbers is linear.

functional.
type(fibonacci, [int, int]). direction(fibonacci, [in, out]).

pos(fibonacci(0, 0)).
pos(fibonacci(1, 1)).
pos(fibonacci(2, 1)).
pos(fibonacci(5, 5)).
pos(fibonacci(7, 13)).
pos(fibonacci(10, 55)).

test_pos(fibonacci(3, 2)).
test_pos(fibonacci(4, 3)).
test_pos(fibonacci(12, 144)).
test_pos(fibonacci(20, 6765)).

body_pred(zero/1). type(zero, [int]). direction(zero, [out]).
zero(0).

body_pred(one/1). type(one, [int]). direction(one, [out]).
one(1).

body_pred(previous/2). type(previous, [int, int]). direction(previous, [in, out]).
previous(N, M) :- N > 0, M is N - 1.

body_pred(next/2). type(next, [int, int]). direction(next, [in, out]).
next(N, M) :- M is N + 1.

body_pred(add/3). type(add, [int, int, int]). direction(add, [in, in, out]).
add(X, Y, Z) :- Z is X + Y.

body_pred(double/2). type(double, [int, int]). direction(double, [in, out]).
double(N, M) :- M is 2 * N.

sample(Size, fibonacci(Size, _)).

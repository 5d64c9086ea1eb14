% The value of a list of binary digits, the highest first. Shifting each digit is quadratic; Horner's rule is linear.

functional.
type(value, [list, int]). direction(value, [in, out]).

pos(value([], 0)).
pos(value([1], 1)).
pos(value([1,0], 2)).
pos(value([1,1,0], 6)).
pos(value([1,0,1,1], 11)).
pos(value([1,1,0,0,1,0], 50)).

test_pos(value([0], 0)).
test_pos(value([0,1,1], 3)).
test_pos(value([1,1,1,0,1,1,0,1,0,0,1,1], 3795)).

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

body_pred(double/2). type(double, [int, int]). direction(double, [in, out]).
double(N, M) :- M is 2 * N.

body_pred(count/2). type(count, [list, int]). direction(count, [in, out]).
count([], 0).
count([_|Tail], Count) :- count(Tail, Before), Count is Before + 1.

body_pred(shift/3). type(shift, [int, int, int]). direction(shift, [in, in, out]).
shift(X, 0, X).
shift(X, N, Y) :- N > 0, M is N - 1, Twice is 2 * X, shift(Twice, M, Y).

sample(Size, value(List, _)) :- random_list(Size, 0, 1, List).
random_list(Length, Low, High, List) :- findall(X, ( between(1, Length, _), random_between(Low, High, X) ), List).

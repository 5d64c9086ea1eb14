% Clauses of every kind that the planner runs in C, and some that it must leave to Prolog. expected/1 prints the plan
% that plain Prolog finds: the first answer of each call, or the minimum if Counted is true.

f(1, a, 3).  f(2, b, -1).  f(1, c, 0).  f(3, a, 2).  f(2, a, 2).  f(1, a, -2).
g(p(1, 2), 5).  g(p(2, 2), 6).  g(q(1), 7).  g(3, 8).  g(p(1, 1.5), 9).
open(1, _).  open(_, 2).
half(1, 0.5).  half(2, 1).

def(sum(X, Y), say(R)) :- R is X * Y - abs(X) + -Y.
def(quotient(X, Y), say(R)) :- Y =\= 0, R is 7 * X // Y.
def(remainder(X, Y), say(R)) :- Y \== 0, R is 7 * X mod Y.
def(extremes(X, Y), say(R)) :- R is 10 * min(X, Y) + max(X, Y).
def(large(X, Y), say(R)) :- R is X * 200000000 * 200000000 * 200000000 mod (Y + 11).
def(order(X, Y), say(3)) :- X < Y.
def(order(X, Y), say(2)) :- X >= Y + 2.
def(order(X, Y), say(1)) :- X =< Y, X > -1.
def(order(X, Y), say(0)) :- X + 1 =:= Y * 2.
def(join(X, Y), say(R)) :- f(X, K, A), f(Y, K, B), R is A + 10 * B.
def(twice(X, _), say(R)) :- f(R, _, R), R \= X.
def(inside(X, Y), say(R)) :- g(p(X, Y), R).
def(partly(X, _), say(R)) :- g(p(X, _), R).
def(cut(X, Y), say(R)) :- f(X, _, A), A < Y, !, f(X, a, R).
def(cut(_, Y), say(Y)).
def(negation(X, Y), say(R)) :- f(R, _, _), \+ ( f(X, _, A), !, A > Y ), \+ f(R, c, _).
def(range(X, Y), say(R)) :- between(X, Y, N), R is N * N.
def(within(X, Y), say(X)) :- between(-1, Y, X).
def(long(X, Y), say(R)) :- between(X, 9000, R), R > 8990 + Y.
def(equal(X, X), say(1)).
def(equal(X, Y), Body) :- p(A, B) = p(Y, X), C = q(A), g(C, R), B == 2, Body = seq([say(R)]).
def(aliased(X, _), say(R)) :- R = S, S = X.
def(unground(X, Y), say(X)) :- open(X, Y).
def(fraction(X, Y), say(R)) :- half(X, H), H < 1, R is Y.
def(same(X, _), say(X)) :- 1 is X.

generate_call(Call) :-
    member(Name, [sum, quotient, remainder, extremes, large, order, join, twice, inside, partly, cut, negation, range,
                  within, long, equal, aliased, unground, fraction, same]),
    between(-3, 3, X),
    between(-3, 3, Y),
    Call =.. [Name, X, Y].

main(seq(Parts)) :- findall(min([Call, say(99999)]), generate_call(Call), Parts).

action(say(Value), Value).

expected(Counted) :-
    forall(generate_call(Call),
           ( findall(R, ( def(Call, Body), member(Body, [say(R), seq([say(R)])]) ; R = 99999 ), Values),
             ( Counted == true -> min_list(Values, Value) ; Values = [Value|_] ),
             writeln(say(Value))
           )).

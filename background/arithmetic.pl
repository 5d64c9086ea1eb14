% Arithmetic on numbers, with the result last or before a constant. A non-integer result is rounded to 14 digits,
% so that 0.1 + 0.2 is 0.3. A predicate fails if its result is undefined, as on division by zero.

body_pred(is_zero/1).
body_pred(is_one/1).
body_pred(is_positive/1).
body_pred(is_even/1).
body_pred(is_odd/1).
body_pred(one_more/2).
body_pred(one_less/2).
body_pred(doubled/2).
body_pred(halved/2).
body_pred(squared/2).
body_pred(negated/2).
body_pred(sum_of/3).
body_pred(difference_of/3).
body_pred(product_of/3).
body_pred(quotient_of/3).
body_pred(remainder_of/3).
body_pred(greater_of/3).
body_pred(lesser_of/3).

is_zero(X) :- number(X), X =:= 0.
is_one(X) :- number(X), X =:= 1.
is_positive(X) :- number(X), X > 0.
is_even(X) :- integer(X), X mod 2 =:= 0.
is_odd(X) :- integer(X), X mod 2 =:= 1.

one_more(X, Y) :- calculated([X], X + 1, Y).
% Fails unless X is positive, so that recursion on X terminates.
one_less(X, Y) :- is_positive(X), calculated([X], X - 1, Y).
doubled(X, Y) :- calculated([X], 2 * X, Y).
halved(X, Y) :- calculated([X], X / 2, Y).
squared(X, Y) :- calculated([X], X * X, Y).
negated(X, Y) :- calculated([X], -X, Y).
cubed(X, Y) :- calculated([X], X * X * X, Y).
magnitude_of(X, Y) :- calculated([X], abs(X), Y).
square_root_of(X, Y) :- calculated([X], sqrt(X), Y).
reciprocal_of(X, Y) :- calculated([X], 1 / X, Y).
rounded_down(X, Y) :- calculated([X], floor(X), Y).
rounded_up(X, Y) :- calculated([X], ceiling(X), Y).
same_number(X, Y) :- calculated([X], X, Y).

factorial_of(X, Y) :-
    integer(X),
    between(0, 1000, X),
    findall(Factor, between(1, X, Factor), Factors),
    foldl(product_of, Factors, 1, Product),
    Y = Product.

sum_of(X, Y, Z) :- calculated([X, Y], X + Y, Z).
difference_of(X, Y, Z) :- calculated([X, Y], X - Y, Z).
product_of(X, Y, Z) :- calculated([X, Y], X * Y, Z).
quotient_of(X, Y, Z) :- calculated([X, Y], X / Y, Z).
remainder_of(X, Y, Z) :- calculated([X, Y], X mod Y, Z).
greater_of(X, Y, Z) :- calculated([X, Y], max(X, Y), Z).
lesser_of(X, Y, Z) :- calculated([X, Y], min(X, Y), Z).
power_of(X, Y, Z) :- number(X), number(Y), abs(X) < 1.0e15, abs(Y) =< 1000, calculated([], X ** Y, Z).

increased_by(X, Y, Constant) :- sum_of(X, Constant, Y).
multiplied_by(X, Y, Constant) :- product_of(X, Constant, Y).
divided_by(X, Y, Constant) :- quotient_of(X, Constant, Y).
modulo_by(X, Y, Constant) :- remainder_of(X, Constant, Y).
exponent_on(X, Y, Base) :- power_of(Base, X, Y).

% Halves are rounded away from zero.
rounded_to(X, Y, Decimals) :-
    integer(Decimals),
    calculated([X], X * 10 ** Decimals, Scaled),
    calculated([], round(Scaled) / 10 ** Decimals, Y).

% Evaluates Expression on rationals, reading each float as the decimal that it prints as, so that a subtraction shows no
% rounding error.
calculated(Numbers, Expression, Result) :-
    maplist(number, Numbers),
    ( maplist(integer, Numbers) -> Exact = Expression ; exact_expression(Expression, Exact) ),
    catch(( Value is Exact, plain_number(Value, Plain) ), error(_, _), fail),
    Result = Plain.

exact_expression(Expression, Exact) :-
    (   float(Expression) -> Exact = rationalize(Expression)
    ;   compound(Expression) -> Expression =.. [Name|Parts], maplist(exact_expression, Parts, Exacts), Exact =.. [Name|Exacts]
    ;   Exact = Expression
    ).

plain_number(Value, Plain) :-
    (   integer(Value)
    ->  Plain = Value
    ;   Float is float(Value),
        format(atom(Digits), "~13e", [Float]),
        atom_number(Digits, Rounded),
        ( abs(Rounded) < 1.0e14, Rounded =:= truncate(Rounded) -> Plain is truncate(Rounded) ; Plain = Rounded )
    ).

:- module(metaphi_number_formulas, [number_formulas/3]).

/** <module> Formulas that fit rows of numbers

A formula is a term over the columns, then perhaps a factor and an offset, then perhaps rounding. Terms are enumerated
on whole columns. Constants are solved for from two rows, and a constant's description length grows with its
digits.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, last/2, list_to_set/2, member/2, nth1/3, sum_list/2]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3, maplist/4, maplist/5, partition/4]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3]).
:- use_module(metaphi_formula).

beam_width(500).

%!  number_formulas(+Examples:list(pair), +Decimals:dict, -Formulas:list(pair)) is det.
%
%   Formulas are the shortest Bits-Formula pairs that fit each Inputs-Output of Examples. Decimals is as in
%   decimal_format/2; if it is `fixed`, every formula must round to its `places`.

number_formulas(Examples, Decimals, Formulas) :-
    pairs_keys_values(Examples, Rows, Outputs),
    Rows = [Inputs|_],
    findall(derived(0, Values, column(N)),
            ( nth1(N, Inputs, _), maplist(nth1(N), Rows, Values), maplist(number, Values) ),
            Columns),
    findall(Term, ( member(Column, Columns), ( Term = Column ; unary_term(Column, Term) ) ), Atoms),
    shortest_per_value_vector(Atoms, Leaves),
    length(Columns, Width),
    Rounds is max(2, min(Width, 3)),
    findall(Term, column_aggregate(Columns, Term), Totals),
    foldl(add_fit(Outputs-Decimals), Totals, [], Found),
    enumerate_terms(Rounds, Leaves, Leaves-Columns, Outputs-Decimals, Found, Formulas).

% The sum, maximum or minimum of the last three or more columns.
column_aggregate(Columns, Term) :-
    append(_, [A, B, C|Others], Columns),
    member(Bits-Operator, [3-sum_of, 5-greater_of, 5-lesser_of]),
    foldl(join_column(Operator, Bits), [B, C|Others], A, Term).

join_column(Operator, Bits, Column, Term, Joined) :-
    derive_term(Operator, Bits, [Term, Column], inf, Joined).

% The first round joins two leaves, and each later one joins a column to a term.
enumerate_terms(Rounds, Terms, Operands-Columns, Target, Old, Formulas) :-
    foldl(add_fit(Target), Terms, Old, Found),
    (   Rounds =:= 0
    ->  Formulas = Found
    ;   description_length_bound(Found, MaxBits),
        Target = Outputs-_,
        next_terms(Terms, Operands, MaxBits, Outputs, Next),
        RoundsLeft is Rounds - 1,
        enumerate_terms(RoundsLeft, Next, Columns-Columns, Target, Found, Formulas)
    ).

next_terms(Terms, Operands, MaxBits, Outputs, Next) :-
    take_smallest(60, Terms, Parents),
    take_smallest(40, Operands, Others),
    findall(Term,
            (   member(One, Parents), binary_term(One, Others, MaxBits, Term)
            ;   member(One, Terms), wrapped_term(One, MaxBits, Term)
            ),
            NewTerms),
    shortest_per_value_vector(NewTerms, Distinct),
    exclude(has_known_values(Terms), Distinct, Unseen),
    partition(has_values(Outputs), Unseen, Exact, Inexact),
    beam_width(BeamWidth),
    take_smallest(BeamWidth, Inexact, Shortest),
    append(Shortest, Exact, Next).

has_values(Values, derived(_, Values, _)).

has_known_values(Terms, derived(_, Values, _)) :-
    memberchk(derived(_, Values, _), Terms).

% An evaluation error means that a constant is out of float range.
add_fit(Target, Term, Old, Found) :-
    description_length_bound(Old, MaxBits),
    (   catch(fit_term(Term, Target, MaxBits, Fit), error(evaluation_error(_), _), fail)
    ->  append(Old, [Fit], All),
        take_smallest(12, All, Found)
    ;   Found = Old
    ).

unary_term(Term, Result) :-
    (   member(Operator-Bits,
               [ squared-3, cubed-6, square_root_of-5, magnitude_of-4, doubled-3, one_more-7, factorial_of-7,
                 reciprocal_of-7, exponent_on(2)-7, exponent_on(10)-8 ])
    ;   between(2, 12, Divisor), Operator = modulo_by(Divisor), Bits = 10
    ),
    derive_term(Operator, Bits, [Term], inf, Result).

binary_term(One, Others, MaxBits, Term) :-
    member(Other, Others),
    member(Operator-Bits-Order,
           [ sum_of-3-any, product_of-3-any, difference_of-4-both, quotient_of-4-both, greater_of-5-any,
             lesser_of-5-any, remainder_of-6-both, power_of-6-both ]),
    arg(1, One, OneBits),
    arg(1, Other, OtherBits),
    OneBits + OtherBits =< 15,
    ( Operands = [One, Other] ; Order == both, Operands = [Other, One] ),
    derive_term(Operator, Bits, Operands, MaxBits, Term).

wrapped_term(One, MaxBits, Term) :-
    One = derived(_, _, operation(_, _, [_, _])),
    member(Operator-Bits, [magnitude_of-4, square_root_of-5, squared-3]),
    derive_term(Operator, Bits, [One], MaxBits, Term).

derive_term(Operator, Bits, Operands, MaxBits, derived(Total, Values, operation(Bits, Operator, Formulas))) :-
    maplist(operand, Operands, BitCounts, Columns, Formulas),
    sum_list([Bits|BitCounts], Total),
    Total =< MaxBits,
    (   Columns = [Xs]
    ->  maplist(unary_value(Operator), Xs, Values)
    ;   Columns = [Xs, Ys], maplist(binary_value(Operator), Xs, Ys, Values)
    ).

operand(derived(Bits, Values, Formula), Bits, Values, Formula).

unary_value(Operator, X, Value) :-
    apply_operator(Operator, [X], Value),
    abs(Value) < 1.0e100.

binary_value(Operator, X, Y, Value) :-
    apply_operator(Operator, [X, Y], Value),
    abs(Value) < 1.0e100.

% Fit is Term with the shortest scaling and rounding that maps its values to Outputs.
fit_term(Term, Outputs-Decimals, MaxBits, Fit) :-
    Term = derived(TermBits, Values, _),
    TermBits =< MaxBits,
    get_dict(places, Decimals, Places),
    line_through(Values, Outputs, Places, Line),
    findall(Bits-Operators,
            ( scaling(Line, Scaling),
              fits_approximately(Line, Scaling),
              rounding(Decimals, Rounding),
              append(Scaling, Rounding, Operators),
              has_spare_example(Operators, Decimals, Outputs),
              pairs_keys(Operators, BitCounts),
              sum_list(BitCounts, Bits)
            ),
            Suffixes),
    keysort(Suffixes, ByBits),
    member(_-Operators, ByBits),
    foldl(append_operator(MaxBits), Operators, Term, derived(Total, Results, Formula)),
    maplist(=:=, Results, Outputs),
    !,
    ( Formula = column(_) -> Fit = 1-operation(1, same_number, [Formula]) ; Fit = Total-Formula ).

% Each constant and an optional rounding consume one degree of freedom. One example must remain to test the formula.
has_spare_example(Operators, Decimals, Outputs) :-
    length(Operators, Count),
    ( get_dict(fixed, Decimals, true) -> Used is Count - 1 ; Used = Count ),
    length(Outputs, Examples),
    Used < max(2, Examples).

% A quick test in floating point, before the operators are run exactly.
fits_approximately(line(X0-Y0, X1-Y1, Tolerance), Operators) :-
    foldl(approximate_operator, Operators, X0, Low),
    foldl(approximate_operator, Operators, X1, High),
    max(abs(Low - Y0), abs(High - Y1)) =< Tolerance.

approximate_operator(_-increased_by(Offset), X, X + Offset).
approximate_operator(_-multiplied_by(Factor), X, X * Factor).
approximate_operator(_-divided_by(Divisor), X, X / Divisor).

append_operator(MaxBits, Bits-Operator, Term, Next) :-
    derive_term(Operator, Bits, [Term], MaxBits, Next).

% The line through the points with the smallest and largest value. Fails unless the other points lie on it, up to
% rounding.
line_through(Values, Outputs, Places, line(X0-Y0, X1-Y1, Tolerance)) :-
    pairs_keys_values(Points, Values, Outputs),
    msort(Points, [X0-Y0|Others]),
    last([X0-Y0|Others], X1-Y1),
    Tolerance is 1.01 * 10.0 ** (-Places) + 1.0e-12 * (abs(Y0) + abs(Y1)),
    ( X1 > X0 -> Slope is (Y1 - Y0) / (X1 - X0) ; Slope = 0 ),
    forall(member(X-Y, Others), abs(Y0 + Slope * (X - X0) - Y) =< Tolerance).

rounding(Decimals, Operators) :-
    _{places:Places, fixed:Fixed} :< Decimals,
    (   Fixed == true
    ->  Operators = [1-rounded_to(Places)]
    ;   Operators = []
    ;   Operators = [5-rounded_to(Places)]
    ;   Places =:= 0, member(Operators, [[6-rounded_down], [6-rounded_up]])
    ).

scaling(_, []).
scaling(line(X0-Y0, X1-Y1, _), Operators) :-
    ( abs(X1) >= abs(X0) -> Farthest = X1-Y1 ; Farthest = X0-Y0 ),
    Farthest = X-Y,
    (   X =\= 0, Ratio is Y / X, factor_operators(Ratio, _, Operators)
    ;   offset_operators(Y - X, Operators)
    ;   X1 > X0,
        Slope is (Y1 - Y0) / (X1 - X0),
        factor_operators(Slope, Factor, Scale),
        (   offset_operators(Y0 - Factor * X0, Shift), append(Scale, Shift, Operators)
        ;   offset_operators(Y0 / Factor - X0, Shift), append(Shift, Scale, Operators)
        )
    ).

factor_operators(Estimate, Factor, Operators) :-
    abs(Estimate) > 1.0e-100,
    (   rounded_constant(Estimate, Factor, Bits), Operators = [Bits-multiplied_by(Factor)]
    ;   rounded_constant(1 / Estimate, Divisor, Bits), Factor is 1 / Divisor, Operators = [Bits-divided_by(Divisor)]
    ;   abs(Estimate - pi) < 0.2, Factor is pi, Operators = [8-multiplied_by(Factor)]
    ;   member(Divisor, [3, 6, 7, 9, 12]),
        Times is round(Estimate * Divisor),
        abs(Times) > 1,
        gcd(Times, Divisor) =:= 1,
        Factor is Times / Divisor,
        number_bits(Times, TimesBits),
        number_bits(Divisor, Bits),
        Operators = [TimesBits-multiplied_by(Times), Bits-divided_by(Divisor)]
    ).

offset_operators(Estimate, [Bits-increased_by(Offset)]) :-
    rounded_constant(Estimate, Offset, Bits).

% Number is the value of Expression to a few digits, or to all of them, and is not zero.
rounded_constant(Expression, Number, Bits) :-
    Estimate is Expression,
    Estimate =\= 0,
    Float is float(Estimate),
    findall(Rounded,
            (   member(Decimals, [0, 1, 2, 3, 4, 5, 7, 11]),
                format(atom(Text), "~*e", [Decimals, Float]),
                atom_number(Text, Read),
                ( Read =:= truncate(Read) -> Rounded is truncate(Read) ; Rounded = Read )
            ;   integer(Estimate), Rounded = Estimate
            ),
            Repeated),
    list_to_set(Repeated, Numbers),
    member(Number, Numbers),
    number_bits(Number, Bits).

number_bits(Number, Bits) :-
    Magnitude is abs(Number),
    atomic_list_concat(Parts, '.', Magnitude),
    atomic_list_concat(Parts, Joined),
    split_string(Joined, "", "0", [Significant]),
    string_length(Significant, Count),
    ( integer(Number) -> Bits is 1 + 3 * Count ; Bits is 2 + 3 * Count ).

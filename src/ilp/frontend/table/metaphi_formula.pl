:- module(metaphi_formula,
          [formula_value/3, formula_body/4, formula_operator/2, apply_operator/3, shortest_per_value_vector/2,
           take_smallest/3, description_length_bound/2]).

/** <module> Formulas: expressions that compute a table's last cell from the other cells of its row

A formula is column(N) or operation(Bits, Operator, Formulas). Operator is a background predicate with its constants,
such as after_last('.'), which is called as after_last(Inputs..., Output, '.'). Bits is its description length: roughly
-log2 of how often people use it, so the shortest formula is the most probable.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2, nth1/3, same_length/2]).
:- use_module(library(apply), [foldl/5, include/3, maplist/3]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_request).

%!  formula_value(+Formula, +Inputs:list, -Value) is semidet.

formula_value(column(N), Inputs, Value) :-
    nth1(N, Inputs, Value).
formula_value(operation(_, Operator, Formulas), Inputs, Value) :-
    maplist(value_on_inputs(Inputs), Formulas, Values),
    apply_operator(Operator, Values, Value).

value_on_inputs(Inputs, Formula, Value) :-
    formula_value(Formula, Inputs, Value).

%!  apply_operator(+Operator, +Inputs:list, -Value) is semidet.

apply_operator(Operator, Inputs, Value) :-
    operator_literal(Operator, Inputs, Value, Literal),
    Goal =.. Literal,
    catch_background(user:Goal, Exception, ( note_operator_exception(Goal, Exception), fail )),
    !.

note_operator_exception(Goal, Exception) :-
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    ( declared_rule(Head, _, Location) -> true ; Location = here ),
    record_exception(Location, Name/Arity, Exception, "formulas that call it on that value are left out").

operator_literal(assembled(Template), Inputs, Output, [assembled, Inputs, Output, Template]) :-
    !.
operator_literal(Operator, Inputs, Output, [Name|Arguments]) :-
    Operator =.. [Name|Constants],
    append(Inputs, [Output|Constants], Arguments).

%!  formula_body(+Formula, +Inputs:list, -Output, -Literals:list) is det.
%
%   Literals are the formula as the body of a metarule.

formula_body(Formula, Inputs, Output, Literals) :-
    formula_literals(Inputs, Formula, Output, Literals, []).

formula_literals(Inputs, column(N), Output, Rest, Rest) :-
    nth1(N, Inputs, Output).
formula_literals(Inputs, operation(_, Operator, Formulas), Output, Literals, Rest) :-
    foldl(formula_literals(Inputs), Formulas, Values, Literals, [Literal|Rest]),
    operator_literal(Operator, Values, Output, Literal).

%!  formula_operator(+Formula, -GoalBits:pair) is nondet.
%
%   GoalBits is Goal-Bits for an operator in Formula. Only the constants of Goal are bound.

formula_operator(operation(Bits, Operator, Formulas), GoalBits) :-
    (   same_length(Formulas, Inputs),
        operator_literal(Operator, Inputs, _, Literal),
        Goal =.. Literal,
        GoalBits = Goal-Bits
    ;   member(Formula, Formulas),
        formula_operator(Formula, GoalBits)
    ).

%!  shortest_per_value_vector(+Columns:list, -Distinct:list) is det.
%
%   Among the terms derived(Bits, Values, Formula) with equal Values, keeps the earliest with the fewest Bits. Distinct
%   is sorted by Bits.

shortest_per_value_vector(Columns, Distinct) :-
    sort(1, @=<, Columns, ByBits),
    trie_new(Seen),
    include(has_new_values(Seen), ByBits, Distinct),
    trie_destroy(Seen).

has_new_values(Seen, derived(_, Values, _)) :-
    trie_insert(Seen, Values).

%!  take_smallest(+Count:integer, +Terms:list, -Smallest:list) is det.
%
%   Smallest has the Count members of Terms with the smallest first arguments.

take_smallest(Count, Terms, Smallest) :-
    sort(1, @=<, Terms, Sorted),
    length(Front, Count),
    ( append(Front, _, Sorted) -> Smallest = Front ; Smallest = Sorted ).

%!  description_length_bound(+Found:list(pair), -MaxBits:number) is det.
%
%   MaxBits bounds the description length of further formulas, given the sorted Bits-Formula pairs Found. It has 5 bits
%   of slack, because a longer formula may rank better on the unfilled rows.

description_length_bound([], inf).
description_length_bound([Best-_|_], MaxBits) :-
    MaxBits is Best + 5.

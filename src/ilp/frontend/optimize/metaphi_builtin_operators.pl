:- module(metaphi_builtin_operators, [builtin_operators/3]).

/** <module> The operators that a plain Prolog program uses without naming them: unification and arithmetic */

:- set_module(base(system)).
:- use_module(library(lists), [member/2, nth1/3, same_length/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(occurs), [sub_term/2]).

%!  builtin_operators(+Types:list, +Program:list, -Operators:list) is det.
%
%   Operators build and take apart each of Types, and do the arithmetic that occurs in Program.

builtin_operators(Types, Program, Operators) :-
    findall(Operator, ( member(Type, Types), term_operator(Type, Operator) ; arithmetic_operator(Program, Operator) ),
            Operators).

term_operator(Type, Operator) :-
    constructor(Type, Term, Fields, FieldTypes),
    (   Operator = operator(Whole = Term, Fields, [Whole], FieldTypes, [Type])
    ;   Fields \== [], Operator = operator(Whole = Term, [Whole], Fields, [Type], FieldTypes)
    ),
    \+ Fields = [_, _, _, _, _|_].

constructor(list(_), [], [], []).
constructor(list(Element), [Head|Tail], [Head, Tail], [Element, list(Element)]).
constructor(choice(Values), Value, [], []) :-
    nth1(Index, Values, Value),
    Index =< 4.
constructor(tree(Constructors), Term, Fields, FieldTypes) :-
    member(Constructor, Constructors),
    (   Constructor = Name-Shapes
    ->  same_length(Shapes, Fields),
        maplist(field_type(tree(Constructors)), Shapes, FieldTypes),
        compound_name_arguments(Term, Name, Fields)
    ;   Constructor = constant(Term), Fields = [], FieldTypes = []
    ).

field_type(Tree, Shape, Type) :-
    ( Shape == self -> Type = Tree ; Type = Shape ).

arithmetic_operator(Program, operator(Goal, Inputs, Outputs, InputTypes, OutputTypes)) :-
    findall(Name/Arity, ( sub_term(Term, Program), compound(Term), functor(Term, Name, Arity) ), Functors),
    findall(Integer, ( sub_term(Integer, Program), integer(Integer) ), Integers),
    arithmetic(Functors, Integers, Goal, Inputs, Outputs),
    maplist(integer_type, Inputs, InputTypes),
    maplist(integer_type, Outputs, OutputTypes).

integer_type(_, integer).

% Halving is offered wherever there is multiplication, for repeated squaring.
arithmetic(_, Integers, X = Constant, [], [X]) :-
    Integers \== [],
    sort([0, 1|Integers], Constants),
    nth1(Index, Constants, Constant),
    Index =< 6.
arithmetic(Functors, _, ( X > 0, Y is X - 1 ), [X], [Y]) :-
    uses_any(Functors, [(-)/2, succ/2]).
arithmetic(Functors, _, Y is X + 1, [X], [Y]) :-
    uses_any(Functors, [(+)/2, succ/2, length/2]).
arithmetic(Functors, _, Z is Expression, [X, Y], [Z]) :-
    member(Name-Signs,
           [ (+)-[(+)/2, sum_list/2, sumlist/2], (-)-[(-)/2], (*)-[(*)/2], max-[max/2, max_list/2],
             min-[min/2, min_list/2] ]),
    uses_any(Functors, Signs),
    Expression =.. [Name, X, Y].
arithmetic(Functors, _, ( Y > 0, Z is Expression ), [X, Y], [Z]) :-
    member(Name-Signs, [(//)-[(//)/2], mod-[mod/2, (-)/2]]),
    uses_any(Functors, Signs),
    Expression =.. [Name, X, Y].
arithmetic(Functors, _, Goal, [X], Outputs) :-
    uses_any(Functors, [(*)/2]),
    member(Goal-Outputs, [( X > 0, Y is X // 2 )-[Y], ( X mod 2 =:= 0 )-[], ( X mod 2 =:= 1 )-[]]).
arithmetic(Functors, _, Goal, [X, Y], []) :-
    uses_any(Functors, [(<)/2, (=<)/2, (>)/2, (>=)/2, (=\=)/2]),
    member(Goal, [X < Y, X =< Y]).

uses_any(Functors, Indicators) :-
    member(Indicator, Indicators),
    memberchk(Indicator, Functors),
    !.

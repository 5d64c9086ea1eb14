:- module(metaphi_cost_sign, [cost_sign/3]).

/** <module> Static analysis of whether an action's cost can be negative */

:- set_module(base(system)).
:- use_module(library(lists), [select/3]).
:- use_module(library(apply), [maplist/2, maplist/3]).

%!  cost_sign(+Cost, +Body, ?Sign:atom) is semidet.
%
%   Sign is never_negative, sometimes_negative (a negative number is written there, or in the facts that the cost is
%   looked up in), or unknown.

cost_sign(Cost, Body, Sign) :-
    conjuncts(Body, Goals, []),
    infer_sign(Goals, Cost, Found),
    Sign = Found.

conjuncts(Body, Goals, Rest) :-
    (   nonvar(Body), Body = (First, Second)
    ->  conjuncts(First, Goals, Middle), conjuncts(Second, Middle, Rest)
    ;   Goals = [Body|Rest]
    ).

infer_sign(_, Number, Sign) :-
    number(Number),
    !,
    ( Number >= 0 -> Sign = never_negative ; Sign = sometimes_negative ).
infer_sign(Goals, Variable, Sign) :-
    var(Variable),
    !,
    (   select(Goal, Goals, Others), compound(Goal), infer_bound_sign(Goal, Others, Variable, Sign), Sign \== unknown
    ->  true
    ;   Sign = unknown
    ).
infer_sign(Goals, Term, Sign) :-
    (   preserves_sign(Term, Operands), maplist(infer_sign(Goals), Operands, Signs), maplist(==(never_negative), Signs)
    ->  Sign = never_negative
    ;   Sign = unknown
    ).

infer_bound_sign(Result is Term, Goals, Variable, Sign) :-
    !,
    Result == Variable,
    infer_sign(Goals, Term, Sign).
infer_bound_sign(length(_, Length), _, Variable, never_negative) :-
    !,
    Length == Variable.
infer_bound_sign(Goal, _, Variable, Sign) :-
    arg(Position, Goal, Argument),
    Argument == Variable,
    current_predicate(_, user:Goal),
    \+ predicate_property(user:Goal, foreign),
    \+ predicate_property(user:Goal, dynamic),
    predicate_property(user:Goal, number_of_rules(0)),
    functor(Goal, Name, Arity),
    functor(Fact, Name, Arity),
    arg(Position, Fact, Value),
    (   \+ ( user:Fact, \+ ( number(Value), Value >= 0 ) )
    ->  Sign = never_negative
    ;   \+ \+ ( user:Fact, number(Value), Value < 0 )
    ->  Sign = sometimes_negative
    ).

% preserves_sign(+Term, -Operands): Term is non-negative if all of Operands are.
preserves_sign(abs(_), []).
preserves_sign(sqrt(_), []).
preserves_sign(exp(_), []).
preserves_sign(Term, Operands) :-
    compound(Term),
    compound_name_arguments(Term, Name, Operands),
    memberchk(Name, [+, *, /, //, **, ^, min, max, round, ceiling, floor, truncate, float]).

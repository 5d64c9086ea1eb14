:- module(metaphi_operators,
          [ task_signature/2,       % +Task, -Signature
            make_signature/4,       % +Target, +Operators, +IsFunctional, -Signature
            moded_operator/4,       % +Name, +Types, +Directions, -Operator
            target_goal/4,          % +Signature, ?Inputs, ?Outputs, ?Goal
            describe_language/3     % +Signature, +Reference, -Description
          ]).

/** <module> The typed operators of the bottom-up strategy

An operator is operator(Goal, Inputs, Outputs, InputTypes, OutputTypes), where Inputs and Outputs are the variables
of Goal. A signature is a dict with the `target`, in the same form, the `operators`, and `is_functional`. If it
has `has_typical_inputs:false`, the known inputs are arbitrary, and no invariants may be inferred from them.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, list_to_set/2, member/2, nth1/3]).
:- use_module(library(apply), [convlist/3, foldl/4, maplist/2, maplist/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(metaphi_background).
:- use_module(metaphi_clause).
:- use_module(metaphi_examples).

%!  task_signature(+Task:dict, -Signature:dict) is semidet.
%
%   Fails unless Task has no metarules and one target, with types, directions and an input. Body predicates without
%   types or directions are left out.

task_signature(Task, Signature) :-
    _{bias:Bias, targets:[Indicator], body:Body} :< Task,
    get_dict(modes, Bias, Modes),
    declared_operator(Modes, Indicator, Target),
    Target = operator(_, [_|_], _, _, _),
    convlist(body_operator(Modes, Indicator), Body, Operators),
    ( is_functional_task -> IsFunctional = true ; IsFunctional = false ),
    make_signature(Target, Operators, IsFunctional, Signature).

body_operator(Modes, Target, Indicator, Operator) :-
    Indicator \== Target,
    declared_operator(Modes, Indicator, Operator).

declared_operator(Modes, Name/Arity, Operator) :-
    memberchk(type(Name/Arity, Types), Modes),
    memberchk(direction(Name/Arity, Directions), Modes),
    moded_operator(Name, Types, Directions, Operator).

%!  make_signature(+Target, +Operators:list, +IsFunctional:boolean, -Signature:dict) is det.

make_signature(Target, Operators, IsFunctional,
               signature{target:Target, operators:Operators, is_functional:IsFunctional}).

%!  moded_operator(+Name:atom, +Types:list, +Directions:list, -Operator) is semidet.
%
%   Fails for more than four inputs or outputs, which is MAX_OPERATOR_ARITY in C.

moded_operator(Name, Types, Directions, operator(Goal, Inputs, Outputs, InputTypes, OutputTypes)) :-
    split_by_direction(Directions, Arguments, Inputs, Outputs),
    split_by_direction(Directions, Types, InputTypes, OutputTypes),
    Goal =.. [Name|Arguments],
    \+ ( member(Variables, [Inputs, Outputs]), Variables = [_, _, _, _, _|_] ).

split_by_direction([], [], [], []).
split_by_direction([Direction|Directions], [Item|Items], Inputs, Outputs) :-
    ( Direction == in -> Inputs = [Item|Inputs1], Outputs = Outputs1 ; Inputs = Inputs1, Outputs = [Item|Outputs1] ),
    split_by_direction(Directions, Items, Inputs1, Outputs1).

%!  target_goal(+Signature:dict, ?Inputs:list, ?Outputs:list, ?Goal) is semidet.

target_goal(Signature, Inputs, Outputs, Goal) :-
    get_dict(target, Signature, Target),
    copy_term(Target, operator(Goal, Inputs, Outputs, _, _)).

%!  describe_language(+Signature:dict, +Reference:callable, -Description:list(pair)) is det.
%
%   What language.c reads. The call stub of the target runs call(Reference, Inputs, Outputs).

describe_language(Signature, Reference, [type_count-TypeCount, target-TargetDescription, predicates-Predicates]) :-
    _{target:Target, operators:Operators} :< Signature,
    findall(Type,
            ( member(operator(_, _, _, InputTypes, OutputTypes), [Target|Operators]),
              ( member(Type, InputTypes) ; member(Type, OutputTypes) )
            ),
            Repeated),
    list_to_set(Repeated, Types),
    length(Types, TypeCount),
    Target = operator(_, Inputs, Outputs, TargetInputTypes, TargetOutputTypes),
    describe_operator(Types,
                      operator(call(Reference, Inputs, Outputs), Inputs, Outputs, TargetInputTypes, TargetOutputTypes),
                      TargetDescription),
    maplist(describe_operator(Types), Operators, Predicates).

describe_operator(Types, Operator, predicate(Stub, InputNumbers, OutputNumbers, Native)) :-
    copy_term(Operator, operator(Goal, Inputs, Outputs, InputTypes, OutputTypes)),
    append(Inputs, Outputs, Arguments),
    add_call_stub(Goal, Arguments, none, Stub),
    maplist(type_number(Types), InputTypes, InputNumbers),
    maplist(type_number(Types), OutputTypes, OutputNumbers),
    ( native_clause(Goal, Inputs, Outputs, Native) -> true ; Native = none ).

type_number(Types, Type, Number) :-
    once(nth1(Number, Types, Type)).

% See native.h. Goal is a unification, arithmetic, or a predicate with one clause whose body is arithmetic.
native_clause(Goal, Inputs, Outputs, Native) :-
    \+ current_prolog_flag(prefer_rationals, true),
    flat_body(Goal, Body),
    conjunction_goals(Body, Goals),
    foldl(bind_arithmetic, Goals, Inputs, Bound),
    binds_all(Bound, Outputs),
    Native = native(Inputs, Goals, Outputs),
    acyclic_term(Native),
    \+ ( sub_term(Part, Native), subsumes_term('$var'(_), Part) ),
    numbervars(Native, 0, _, [functor_name('$var')]).

flat_body(Left = Right, true) :-
    !,
    Left = Right.
flat_body(Goal, Body) :-
    (   predicate_property(user:Goal, built_in)
    ->  Body = Goal
    ;   predicate_property(user:Goal, number_of_clauses(1)),
        predicate_property(user:Goal, implementation_module(user)),
        \+ predicate_property(user:Goal, ssu),
        catch(unqualified_clause(user:Goal, Body), error(permission_error(_, _, _), _), fail)
    ).

conjunction_goals(Body, Goals) :-
    nonvar(Body),
    (   Body == true -> Goals = []
    ;   Body = (First, Rest)
    ->  conjunction_goals(First, Front), conjunction_goals(Rest, Back), append(Front, Back, Goals)
    ;   Goals = [Body]
    ).

bind_arithmetic(Goal, Bound, Bound-Goal) :-
    (   Goal = (Result is Expression)
    ->  ( var(Result) ; integer(Result) ),
        binds_all(Bound, Expression)
    ;   Goal =.. [Comparison, _, _],
        memberchk(Comparison, [<, =<, >, >=, =:=, =\=]),
        binds_all(Bound, Goal)
    ).

binds_all(Bound, Term) :-
    term_variables(Bound, Variables),
    term_variables(Bound-Term, AllVariables),
    Variables == AllVariables.

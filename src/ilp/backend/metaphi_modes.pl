:- module(metaphi_modes, [bias_description/3, typed_instances/3, get_bias_limit/2, check_bias_limit/2, goal_flag/2]).

/** <module> Encoding a task's types, directions and clause limits for the engine

A mode is type(Name/Arity, Types) or direction(Name/Arity, Directions). metaphi_bias reads them from the task.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, list_to_set/2, member/2, min_list/2, nth0/3, sum_list/2]).
:- use_module(library(apply), [convlist/3, foldl/4, maplist/2, maplist/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(metaphi_background).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_constants).
:- use_module(metaphi_declarations).
:- use_module(metaphi_call_graph).

:- meta_predicate goal_flag(0, -).
:- public is_well_moded/3.

%!  get_bias_limit(+Name:atom, -Max:integer) is det.
%
%   Max is the largest value of the bias setting Name that the engine supports.

get_bias_limit(Name, Max) :-
    memberchk(Name-Constant, [ max_vars-max_variables, max_body-max_body_literals, max_literals-max_clauses,
                               max_clauses-max_clauses, arity-max_arity ]),
    constant(Constant, Max).

%!  check_bias_limit(+Setting:compound, +Location) is det.
%
%   Throws metaphi_error/1 unless the argument of Setting, such as max_vars(6), is in the supported range.

check_bias_limit(Setting, Location) :-
    Setting =.. [Name, Value],
    get_bias_limit(Name, Max),
    (   integer(Value), between(1, Max, Value)
    ->  true
    ;   error_at(Location, "~p needs an integer from 1 to ~d", [Setting, Max])
    ).

%!  goal_flag(:Goal, -Flag:integer) is det.
%
%   Flag is 1 if Goal succeeds, else 0.

goal_flag(Goal, Flag) :-
    ( \+ Goal -> Flag = 0 ; Flag = 1 ).

%!  bias_description(+Task:dict, +MaxClauses:integer, -Description:list) is det.
%
%   Description is the bias of the current problem as modes.c reads it. MaxClauses is negative if there is no limit.

bias_description(Task, MaxClauses, Description) :-
    _{bias:Bias, targets:Targets, body:Body, interpreted:Interpreted} :< Task,
    _{modes:Modes, max_vars:Variables, max_body:MaxBody, recursion:Recursion, datalog:Datalog, constraints:Constraints} :< Bias,
    findall(Type, ( member(type(_, Types), Modes), member(Type, Types) ), WithDuplicates),
    list_to_set(WithDuplicates, AllTypes),
    findall(Signature,
            ( ( member(Indicator, Targets) ; member(Indicator, Body) ; member(interpreted(Indicator, _, _), Interpreted) ),
              signature(Modes, Constraints, AllTypes, Indicator, Signature)
            ),
            Signatures),
    maplist(min_constraint_limit(Constraints, type_limit(Type, _, Count), Type, Count), AllTypes, Limits),
    ( MaxClauses >= 0 -> Clauses = MaxClauses ; get_bias_limit(max_clauses, Clauses) ),
    initial_max_literals(Bias, MaxClauses, Literals),
    goal_flag(( Recursion =:= 1, reaches_ground_relation(Body, Targets) ), Tabling),
    Description = [ max_literals-Literals,
                    signatures-Signatures, type_limits-Limits, max_vars-Variables, max_body-MaxBody, max_clauses-Clauses,
                    recursion-Recursion, tabling-Tabling, datalog-Datalog ].

% Most non-terminating programs only undo their own steps, so tabling is enabled only for facts that could form a cycle.
reaches_ground_relation(Body, Targets) :-
    findall(Goal, ( member(Name/Arity, Body), Arity > 1, functor(Goal, Name, Arity) ), Goals),
    reachable_predicates(Goals, Targets, Reachable),
    member(Module:Relation/RelationArity, Reachable),
    RelationArity > 1,
    module_property(Module, class(user)),
    functor(Fact, Relation, RelationArity),
    predicate_attribute(Module:Fact, number_of_rules, 0),
    once(clause(Module:Fact, true)),
    ground(Fact).

% The search over unions of clauses terminates by itself; that over programs with recursion or invention needs a bound.
initial_max_literals(Bias, MaxClauses, Literals) :-
    _{max_body:MaxBody, recursion:Recursion, inventions:Inventions, max_clauses:max_clauses(Declared)-Location} :< Bias,
    get_bias_limit(max_literals, Max),
    (   MaxClauses >= 0 -> Clauses = MaxClauses
    ;   Recursion + Inventions =:= 0 -> Clauses = Max
    ;   check_bias_limit(max_clauses(Declared), Location), Clauses is max(3, Declared)
    ),
    Literals is min(Max, Clauses * (MaxBody + 1)).

signature(Modes, Constraints, AllTypes, Name/Arity, signature(Symbol, Numbers, Inputs, MaxOccurrences, NeedsRecursion)) :-
    named_symbol(Name/Arity, Symbol),
    (   memberchk(type(Name/Arity, Types), Modes)
    ->  findall(Number, ( member(Type, Types), nth0(Number, AllTypes, Type) ), Numbers)
    ;   findall(-1, between(1, Arity, _), Numbers)
    ),
    (   memberchk(direction(Name/Arity, Directions), Modes)
    ->  findall(Bit, ( nth0(Position, Directions, in), Bit is 1 << Position ), Bits),
        sum_list(Bits, Inputs)
    ;   Inputs = -1
    ),
    min_constraint_limit(Constraints, max_occurrences(Subject, Count), Subject, Count, Name, MaxOccurrences),
    goal_flag(memberchk(needs_recursion(Name, Arity), Constraints), NeedsRecursion).

min_constraint_limit(Constraints, Fact, Subject, Count, Name, Min) :-
    findall(Count, ( Subject = Name, member(Fact, Constraints) ), Counts),
    get_bias_limit(max_body, Max),
    min_list([Max|Counts], Min).

%!  typed_instances(+Modes:list, +Instances0:list, -Instances:list) is det.
%
%   Each instance of a metarule (see metaphi_guards) is checked against the modes once its predicates are known.

typed_instances([], Instances, Instances) :-
    !.
typed_instances(Modes, Instances0, Instances) :-
    convlist(typed_instance(Modes), Instances0, Instances).

typed_instance(Modes, instance(Name, Substitutions, Head, Body, HeadMetavariables, Check0),
               instance(Name, Substitutions, Head, Body, HeadMetavariables, Check)) :-
    is_well_moded(Modes, Head, Body),
    Goal = metaphi_modes:is_well_moded(Modes, Head, Body),
    (   Check0 == none -> Check = when_bound(Goal)
    ;   Check0 = when_bound(Guard) -> Check = when_bound((Guard, Goal))
    ;   Check = Check0
    ).

%!  is_well_moded(+Modes:list, +Head:list, +Body:list) is semidet.
%
%   No variable has two types, and each input is bound where it is needed. Undeclared predicates fit anywhere.

is_well_moded(Modes, Head, Body) :-
    \+ \+ ( foldl(literal_types(Modes), [Head|Body], Typed, []), maplist(has_type, Typed) ),
    (   literal_mode(Modes, direction, Head, Pairs)
    ->  inputs(Pairs, Bound)
    ;   Bound = Head
    ),
    foldl(has_bound_inputs(Modes), Body, Bound, _).

literal_mode(Modes, Kind, Literal, Pairs) :-
    Literal = [Name|Arguments],
    atom(Name),
    length(Arguments, Arity),
    Mode =.. [Kind, Name/Arity, Items],
    memberchk(Mode, Modes),
    pairs_keys_values(Pairs, Arguments, Items).

literal_types(Modes, Literal, Typed, Rest) :-
    ( literal_mode(Modes, type, Literal, Pairs) -> append(Pairs, Rest, Typed) ; Typed = Rest ).

has_type(Argument-Type) :-
    ( Argument = '$typed'(Known) -> Known = Type ; true ).

inputs(Pairs, Inputs) :-
    convlist(input, Pairs, Inputs).

input(Argument-in, Argument).

has_bound_inputs(Modes, Literal, Bound, Bound-Literal) :-
    (   literal_mode(Modes, direction, Literal, Pairs)
    ->  inputs(Pairs, Inputs),
        term_variables(Bound, Before),
        term_variables(Bound-Inputs, After),
        Before == After
    ;   true
    ).

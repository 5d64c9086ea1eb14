:- module(metaphi_task,
          [ declared_task/1,           % -Task
            make_task/3,               % +Positives, +Negatives, -Task
            body_predicates/1,         % -Indicators
            resource_cost_predicate/1  % -Name
          ]).

/** <module> The task model

Every dialect ends as one dict with these keys:

  - source: the format of its input: prolog, popper or table (see metaphi_reader)
  - examples, tests: training and held-out examples (see metaphi_examples)
  - targets, body: Name/Arity of the predicates to learn, and of those that clauses may call
  - metarules: see metaphi_metarules; interpreted: see metaphi_interpreted
  - cost_predicate: the name of the predicate that gives the resource cost of an action, or none
  - bias or modes, if it has types, directions or limits on clauses: see metaphi_bias
  - notes: warnings, as strings
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module(library(apply), [include/3, maplist/2, partition/4]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_examples).
:- use_module(metaphi_interpreted).
:- use_module(metaphi_library).
:- use_module(metaphi_metarules).
:- use_module(metaphi_execution, [run_limited/3]).
:- use_module(metaphi_program, [declare_reference/1, is_learned/1]).
:- use_module(metaphi_call_graph).
:- use_module(metaphi_reader).
:- use_module(metaphi_session, [command_line_options/1]).
:- use_module(metaphi_declaration_warnings).
:- use_module(metaphi_wrappers).
:- autoload(metaphi_prolog(metaphi_bias), [add_bias/2]).

%!  declared_task(-Task:dict) is det.
%
%   The task of the loaded files, whose examples are their pos/1 and neg/1.

declared_task(Task) :-
    install_libraries,
    without_halt(( declared_examples(pos, Positives), declared_examples(neg, Negatives) )),
    (   Positives == []
    ->  error_at(here, "the task has no positive example; add pos(Goal) facts, or call learn/2", [])
    ;   make_task(Positives, Negatives, Built),
        get_dict(notes, Built, Notes),
        findall(Warning, declaration_warning(Built, Warning), All, Notes),
        put_dict(notes, Built, All, Task)
    ).

%!  make_task(+Positives:list, +Negatives:list, -Task:dict) is det.

make_task(Positives, Negatives, Task) :-
    without_halt(build_task(Positives, Negatives, Task)).

build_task(Positives, Negatives0, Task) :-
    install_libraries,
    goal_indicators(Positives, ExampleTargets),
    maplist(check_target, ExampleTargets),
    define_interpreted(Interpreted),
    add_abducibles(ExampleTargets, Interpreted, Targets),
    partition(is_usable_goal(Targets), Negatives0, Negatives, UnknownNegatives),
    build_labelled_examples(Positives, Negatives, Examples),
    held_out_goals(test_pos, Targets, TestPositives),
    held_out_goals(test_neg, Targets, TestNegatives),
    build_labelled_examples(TestPositives, TestNegatives, Tests),
    declared_body(Declared),
    partition(is_usable(Targets), Declared, Usable, Missing),
    findall(Indicator, member(Indicator-_, Usable), WithDuplicates),
    list_to_set(WithDuplicates, Body),
    task_metarules(Targets, Body, Metarules),
    forall(declared_rule(resource_cost(Action, _), _, Location), check_action_cost(Action, Body, Location)),
    ( resource_cost_predicate(CostPredicate) -> true ; CostPredicate = none ),
    find_references(ExampleTargets, Body, Examples, ReferenceNotes),
    findall(Note, task_warning(Missing, UnknownNegatives, Note), Notes, ReferenceNotes),
    ( loaded_format(Source), Source \== (table) -> true ; loaded_format(Source) -> true ; Source = prolog ),
    Plain = task{source:Source, examples:Examples, tests:Tests, targets:Targets, body:Body, metarules:Metarules,
                 interpreted:Interpreted, cost_predicate:CostPredicate, notes:Notes},
    ( may_have_bias(Source) -> add_bias(Plain, Task) ; Task = Plain ).

may_have_bias(Source) :-
    (   source_fact(Source, _, _)
    ;   command_line_options(Options), ( memberchk(max_vars(_), Options) ; memberchk(max_body(_), Options) )
    ;   member(Head, [type(_, _), direction(_, _), max_vars(_), max_body(_)]), declares(Head)
    ),
    !.

goal_indicators(Goals, Indicators) :-
    findall(Name/Arity, ( member(Goal, Goals), functor(Goal, Name, Arity) ), WithDuplicates),
    list_to_set(WithDuplicates, Indicators).

% What interpreted background calls and nothing defines is left to be learned, as in Metagol 2.0.
add_abducibles(ExampleTargets, Interpreted, Targets) :-
    findall(Body, ( member(interpreted(_, Clauses, _), Interpreted), member((_ :- Body), Clauses) ), Bodies),
    findall(Name/Arity,
            ( member(Body, Bodies), subgoal(user:Body, ExampleTargets, user:Goal), functor(Goal, Name, Arity),
              \+ memberchk(Name/Arity, ExampleTargets), \+ is_defined(Name/Arity)
            ),
            Undefined),
    append(ExampleTargets, Undefined, WithDuplicates),
    list_to_set(WithDuplicates, Targets).

check_target(Name/Arity) :-
    functor(Head, Name, Arity),
    (   current_predicate(system:Name/Arity), predicate_property(system:Head, iso)
    ->  error_at(here, "the examples are of ~q, which is built in; give the target another name", [Name/Arity])
    ;   true
    ).

% A target whose own clauses prove all its positives leaves nothing to learn, so they are a reference definition. Beside
% other targets, one that the body predicates need stays background.
find_references(Targets, Body, Examples, Notes) :-
    findall(Target-Note,
            ( member(Target, Targets),
              Target = Name/Arity,
              functor(Head, Name, Arity),
              once(declared_rule(Head, _, Location)),
              \+ library_source(Target, _),
              \+ generated_clause(Target, _),
              \+ is_learned(Target),
              ( Targets = [_] -> true ; \+ reaches_predicate(Body, Target) ),
              default_inference_limit(Examples, Limit),
              reachable_predicates([Head], Targets, _),
              forall(member(example(pos, Head, _, _), Examples), is_proved(Head, Limit)),
              format_at(Location, "this definition of ~q proves every positive example, so it only labels examples, and the \c
                                program replaces it", [Target], Note)
            ),
            Pairs),
    pairs_keys_values(Pairs, References, Notes),
    maplist(declare_reference, References).

reaches_predicate(Indicators, Indicator) :-
    findall(Goal, ( member(Name/Arity, Indicators), functor(Goal, Name, Arity) ), Goals),
    reachable_predicates(Goals, [], Reachable),
    memberchk(user:Indicator, Reachable).

is_proved(Goal, Limit) :-
    Inferences is max(Limit, 1 000 000),
    run_limited(Goal, Inferences, true).

is_usable_goal(Targets, Goal) :-
    functor(Goal, Name, Arity),
    is_usable(Targets, Name/Arity-_).

held_out_goals(Declaration, Targets, Goals) :-
    declared_examples(Declaration, All),
    include(is_usable_goal(Targets), All, Goals).

%!  body_predicates(-Indicators:list) is det.
%
%   The declared body predicates that are defined.

body_predicates(Indicators) :-
    declared_body(Declared),
    findall(Indicator, ( member(Indicator-_, Declared), is_defined(Indicator) ), WithDuplicates),
    list_to_set(WithDuplicates, Indicators).

declared_body(Declared) :-
    findall(Indicator-Location, ( body_declaration(Declaration, Location), declared_indicator(Declaration, Indicator) ), Declared).

body_declaration(Declaration, Location) :-
    member(Declaration, [body_pred(_), prim(_), body_pred(_, _)]),
    declared(Declaration, Location).

% Fails if Declaration is malformed.
declared_indicator(Declaration, Name/Arity) :-
    ( Declaration = body_pred(Name, Arity) -> true ; arg(1, Declaration, Name/Arity) ),
    atom(Name),
    integer(Arity),
    between(0, 1024, Arity).

is_usable(Targets, Indicator-_) :-
    ( memberchk(Indicator, Targets) -> true ; is_defined(Indicator) ).

%!  is_defined(+Indicator) is semidet.
%
%   The task can call Indicator, which is autoloaded if necessary.

is_defined(Name/Arity) :-
    resolve_predicate(user:Name/Arity).

task_metarules(Targets, Body, Metarules) :-
    declared_metarules(Declared),
    (   Declared == [] -> standard_metarules(Targets, Body, Metarules) ; Metarules = Declared ).

%!  resource_cost_predicate(-Name:atom) is semidet.
%
%   Name/2 gives the resource cost of the task's actions.

resource_cost_predicate(resource_cost) :-
    declares(resource_cost(_, _)).

% A resource_cost/2 clause that matches no call would leave its action without a cost.
check_action_cost(Action, Body, Location) :-
    (   callable(Action),
        functor(Action, Functor, Arity, _),
        ( Action = Name/_ -> true ; Name = Functor ),
        \+ memberchk(Functor/Arity, Body),
        \+ current_predicate(user:Functor/Arity),
        memberchk(Name/ExpectedArity, Body)
    ->  length(Placeholders, ExpectedArity),
        maplist(=('$VAR'('_')), Placeholders),
        Call =.. [Name|Placeholders],
        error_at(Location, "this cost matches no call of ~q; write resource_cost(~p, Cost)", [Name/ExpectedArity, Call])
    ;   true
    ).

task_warning(Missing, _, Note) :-
    member(Indicator-Location, Missing),
    format_location(Location, LocationText),
    suggest_predicate(Indicator, Suggestion),
    format(string(Note), "~w: the body predicate ~q is not defined, so it is left out~w",
           [LocationText, Indicator, Suggestion]).
task_warning(_, _, Note) :-
    body_declaration(Declaration, Location),
    \+ declared_indicator(Declaration, _),
    functor(Declaration, Name, _),
    format_at(Location, "~p names no predicate, so it is ignored; write ~w(Name/Arity)", [Declaration, Name], Note).
task_warning(_, UnknownNegatives, Note) :-
    goal_indicators(UnknownNegatives, Indicators),
    member(Indicator, Indicators),
    format(string(Note), "negative examples of ~q are left out: it is not a target and is not defined", [Indicator]).

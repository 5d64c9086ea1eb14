:- module(metaphi_background,
          [ reset_symbols/1,           % +Setup
            get_background_builtins/1, % -Builtins
            add_symbol/3,              % +Key, +Row, -Index
            named_symbol/2,            % +Indicator, -Index
            goal_symbol/4,             % +Goal, +Counting, -Index, -Arguments
            symbol_row/1,              % -Symbol
            add_call_stub/4,           % +Goal, +Arguments, +CostPredicate, -Stub
            create_call_stub/3,        % +Indicator, -Stub, -Traits
            reaches_target/1,          % +Goal
            interpreted_source/3,
            get_usage_report/3,        % +Usage, -Rows, -Notes
            record_limit_hit/2
          ]).

/** <module> Background predicates as the engine calls them

Each predicate or inline goal gets a numbered symbol and a call stub: a clause of call_stub/N that runs the goal and
passes each answer to C together with the inference counter.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(metaphi_clause).
:- use_module(metaphi_builtin_work).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_declarations).
:- use_module(metaphi_interpreted).
:- use_module(metaphi_library).
:- use_module(metaphi_execution).
:- use_module(metaphi_call_graph).
:- use_module(metaphi_request).
:- use_module(metaphi_score).

:- dynamic search_setup/1, symbol/3, stub_goal/3, call_error/3, background_trait/1, reachable_set/1.

%!  reset_symbols(+Setup:dict) is det.
%
%   Clears the symbol table for a new search. Setup has the keys targets, body, interpreted, cost_predicate, goals (the
%   entry points of the background) and named (predicates that guards pass by name).

reset_symbols(Setup) :-
    forall(member(Table, [search_setup(_), symbol(_, _, _), stub_goal(_, _, _), call_error(_, _, _),
                          background_trait(_), reachable_set(_)]),
           retractall(Table)),
    forall(( current_predicate(call_stub/Arity), functor(Head, call_stub, Arity) ), retractall(Head)),
    flag(metaphi_symbols, _, 0),
    flag(metaphi_stubs, _, 0),
    assertz(search_setup(Setup)),
    _{goals:Goals, targets:Targets} :< Setup,
    reachable_predicates(Goals, Targets, Reachable),
    assertz(reachable_set(Reachable)),
    forall(find_trait(Reachable, Targets, Trait), assertz(background_trait(Trait))).

%!  get_background_builtins(-Builtins:list) is det.
%
%   Builtins must be instrumented to measure the runtime cost of any program of the current search.

get_background_builtins(Builtins) :-
    reachable_set(Reachable),
    reachable_builtins(Reachable, Builtins).

% A trait is a way in which the reachable predicates differ from pure calls with a repeatable inference count.
find_trait(Reachable, _, side_effects) :-
    once(( member(Indicator, Reachable), has_side_effects(Indicator) )).
find_trait(Reachable, _, reads_dynamic) :-
    background_trait(side_effects),
    once(( reachable_head(Reachable, Indicator, Head),
           predicate_property(user:Head, dynamic),
           \+ library_source(Indicator, _),
           \+ generated_clause(Indicator, _)
         )).
find_trait(Reachable, _, tabled) :-
    once(( reachable_head(Reachable, _, Head), predicate_attribute(user:Head, tabled, 1) )).
find_trait(Reachable, Targets, target) :-
    once(( member(Target, Targets), memberchk(user:Target, Reachable) )).

reachable_head(Reachable, Name/Arity, Head) :-
    member(user:Name/Arity, Reachable),
    functor(Head, Name, Arity).

goal_traits(Goals, Traits) :-
    (   background_trait(_)
    ->  search_setup(Setup),
        _{targets:Targets, named:Named} :< Setup,
        reachable_predicates(Goals, Targets, Direct),
        append(Goals, Named, All),
        ( memberchk(system:call/1, Direct) -> reachable_predicates(All, Targets, Reachable) ; Reachable = Direct ),
        findall(Trait, ( find_trait(Reachable, [], Trait) ; find_trait(Direct, Targets, Trait), Trait == target ), Traits)
    ;   Traits = []
    ).

%!  reaches_target(+Goal) is semidet.

reaches_target(Goal) :-
    goal_traits([Goal], Traits),
    memberchk(target, Traits).

%!  interpreted_source(+Indicator, -Clauses:list, -IsEquivalent:boolean) is semidet.
%
%   The engine must interpret the Clauses of Indicator, because it is interpreted background or calls a target.

interpreted_source(Indicator, Clauses, IsEquivalent) :-
    search_setup(Setup),
    get_dict(interpreted, Setup, Interpreted),
    memberchk(interpreted(Indicator, Clauses, IsEquivalent), Interpreted),
    !.
interpreted_source(Name/Arity, Clauses, true) :-
    background_trait(target),
    functor(Head, Name, Arity),
    declares(Head),
    \+ \+ ( unqualified_clause(user:Head, Body), Body \== true, reaches_target(Body) ),
    findall((Head :- Body), unqualified_clause(user:Head, Body), Clauses).

%!  add_symbol(+Key, +Row, -Index:integer) is det.
%
%   Row is row(Name, Arity, Stub, Traits), or named(Name/Arity) for a predicate that has no call stub yet.

add_symbol(Key, Row, Index) :-
    flag(metaphi_symbols, Index, Index + 1),
    assertz(symbol(Key, Index, Row)).

%!  named_symbol(+Indicator, -Index:integer) is det.

named_symbol(Indicator, Index) :-
    (   symbol(Indicator, Known, _) -> Index = Known ; add_symbol(Indicator, named(Indicator), Index) ).

%!  goal_symbol(+Goal, +Counting, -Index:integer, -Arguments:list) is det.
%
%   Index is a new symbol for Goal, which appears literally in a clause (Counting = inline) or is not part of the
%   printed program (Counting = uncounted).

goal_symbol(Goal, Counting, Index, Arguments) :-
    term_variables(Goal, Arguments),
    length(Arguments, Arity),
    add_call_stub(Goal, Arguments, none, Stub),
    ( Goal = metaphi_problem:_ -> Traits = [] ; goal_traits([Goal], Traits) ),
    add_symbol(goal, row('$goal', Arity, Stub, [Counting|Traits]), Index).

%!  symbol_row(-Symbol:pair) is nondet.
%
%   Symbol is Index-Row for each symbol, including those added during the enumeration.

symbol_row(Index-Row) :-
    between(0, inf, Index),
    (   symbol(_, Index, Found) -> Row = Found ; !, fail ).

%!  create_call_stub(+Indicator, -Stub:integer, -Traits:list) is det.

create_call_stub(Name/Arity, Stub, Traits) :-
    functor(Goal, Name, Arity),
    Goal =.. [_|Arguments],
    search_setup(Setup),
    _{body:Body, cost_predicate:Hook} :< Setup,
    ( memberchk(Name/Arity, Body) -> CostPredicate = Hook ; CostPredicate = none ),
    add_call_stub(Goal, Arguments, CostPredicate, Stub),
    goal_traits([Goal], Found),
    ( current_predicate(system:Name/Arity), \+ declares(Goal) -> Traits = [inline|Found] ; add_facts_trait(Goal, Found, Traits) ).

add_facts_trait(Goal, Found, Traits) :-
    (   predicate_property(user:Goal, number_of_rules(0)), predicate_property(user:Goal, number_of_clauses(Count))
    ->  Traits = [facts(Count)|Found]
    ;   Traits = Found
    ).

%!  add_call_stub(+Goal, +Arguments:list, +CostPredicate:atom, -Stub:integer) is det.

add_call_stub(Goal, Arguments, CostPredicate, Stub) :-
    flag(metaphi_stubs, Stub, Stub + 1),
    Head =.. [call_stub, Stub|Arguments],
    (   CostPredicate == none
    ->  Answer = metaphi_foreign:answer(Start, Answered, Answered, 0)
    ;   Answer = ( action_cost_lower_bound(CostPredicate, Goal, Cost),
                   statistics(inferences, Resumed),
                   metaphi_foreign:answer(Start, Answered, Resumed, Cost) )
    ),
    assertz(( Head :- statistics(inferences, Start),
                      (   user:Goal, statistics(inferences, Answered), Answer
                      ;   statistics(inferences, End), metaphi_foreign:exhausted(Start, End)
                      ) )),
    assertz(stub_goal(Stub, Arguments, Goal)).

%!  call_each_stub(+Calls:list) is semidet.
%
%   The engine makes a call of call_stub/N fail to continue with the next of Calls.

:- public call_each_stub/1.

call_each_stub([Call|Calls]) :-
    ( Call -> true ; call_each_stub(Calls) ).

%!  record_error(+Call, +Error) is det.
%!  record_limit_hit(+Call:pair, -Done) is det.
%
%   The engine calls these to record one example of each predicate's exceptions and inference limit hits.

:- public record_error/2.

record_error(_:Call, Error) :-
    Call =.. [call_stub, Stub|Arguments],
    error_cause(Error, Cause),
    record_call_error(Stub, Arguments, raised(Cause)).

record_limit_hit(Stub-Arguments, done) :-
    record_call_error(Stub, Arguments, inference_limit_hit).

%!  measure_depth(+Query:pair, -Depth:integer) is semidet.
%
%   Query is (Stub-Arguments)-Count. Depth is the deepest recursion of that call up to its answer number Count.

:- public measure_depth/2.

measure_depth((Stub-Arguments)-Count, Depth) :-
    stub_goal(Stub, Arguments, Goal),
    Box = depth(0),
    run_limited(metaphi_background:record_depth(Goal, Count, Box), 100000000, true),
    arg(1, Box, Depth).

:- public record_depth/3.

record_depth(Goal, Count, Box) :-
    Answers = count(0),
    call_with_depth_limit(user:Goal, 1000000000, Depth),
    arg(1, Answers, Before),
    Number is Before + 1,
    nb_setarg(1, Answers, Number),
    Number >= Count,
    nb_setarg(1, Box, Depth).

%!  record_caught_limit(+Call) is det.
%
%   Call caught the exception of its inference limit and continued. From now on the heartbeat enforces the limit of its
%   stub, which is faster than waiting for the watchdog.

:- public record_caught_limit/1.

record_caught_limit(_:Call) :-
    functor(Call, call_stub, Arity),
    arg(1, Call, Stub),
    functor(Head, call_stub, Arity),
    arg(1, Head, Stub),
    (   clause(Head, Body, Reference), Body \= with_uncatchable_limit(_)
    ->  erase(Reference),
        assertz(( Head :- with_uncatchable_limit(Body) ))
    ;   true
    ).

:- meta_predicate with_uncatchable_limit(0).
:- multifile prolog:heartbeat/0.
:- dynamic prolog:heartbeat/0.

with_uncatchable_limit(Goal) :-
    statistics(inferences, Start),
    current_prolog_flag(heartbeat, SavedPeriod),
    setup_call_cleanup(( asserta(( prolog:heartbeat :- metaphi_foreign:enforce_limit(Start) ), Hook),
                         set_prolog_flag(heartbeat, 64)
                       ),
                       once(Goal),
                       ( set_prolog_flag(heartbeat, SavedPeriod), erase(Hook) )).

record_call_error(Stub, Arguments, Kind) :-
    stub_goal(Stub, Arguments, Goal),
    goal_text(Goal, Text),
    assertz(call_error(Stub, Kind, Text)).

%!  get_usage_report(+Usage:list, -Rows:list(dict), -Notes:list(string)) is det.
%
%   Usage has the engine's counts for each stub. Rows has one row for each predicate that was called, and Notes one line
%   for each that raised errors or hit a limit.

get_usage_report(Usage, Rows, Notes) :-
    findall(_{predicate:Name, calls:Calls, inferences:Inferences, errors:Errors, cut_off:LimitHits, seconds:Seconds},
            ( member([Stub, Calls, Inferences, Errors, LimitHits, Seconds], Usage), Calls > 0, stub_name(Stub, Name) ),
            Rows),
    findall(Note, ( member([Stub, _, _, Errors, LimitHits, _], Usage), format_call_errors(Stub, Errors, LimitHits, Note) ),
            Notes).

stub_name(Stub, Name) :-
    stub_goal(Stub, _, Goal),
    Goal \= metaphi_problem:_,
    strip_module(Goal, _, Plain),
    functor(Plain, Functor, Arity),
    format(string(Name), "~q", [Functor/Arity]).

format_call_errors(Stub, Errors, LimitHits, Note) :-
    Errors + LimitHits > 0,
    (   stub_goal(Stub, _, metaphi_problem:Check)
    ->  memberchk(Check-Name, [is_correct_answer(_, _)-"the condition of func_test/3",
                               satisfies_guard(_, _)-"the guard of a metarule"])
    ;   stub_name(Stub, Name)
    ),
    findall(Part, ( Errors > 0, format_exception_count(Stub, Errors, Part)
                  ; LimitHits > 0, format_limit_count(Stub, LimitHits, Part) ), Parts),
    atomic_list_concat(Parts, '; and ', Text),
    format(string(Note), "~w ~w", [Name, Text]).

format_exception_count(Stub, Count, Part) :-
    format_call_count(Count, Calls),
    (   call_error(Stub, raised(Cause), Call), stub_name(Stub, _)
    ->  format(string(Part), "raised an error in ~w, such as ~w: ~w", [Calls, Call, Cause])
    ;   call_error(Stub, raised(Cause), _)
    ->  format(string(Part), "raised an error in ~w: ~w", [Calls, Cause])
    ;   format(string(Part), "raised an error in ~w", [Calls])
    ).

format_limit_count(Stub, Count, Part) :-
    format_call_count(Count, Calls),
    Reason = "for non-termination, or for a cyclic or oversized answer,",
    (   call_error(Stub, inference_limit_hit, Call), stub_name(Stub, _)
    ->  format(string(Part), "was cut off ~w in ~w, such as ~w", [Reason, Calls, Call])
    ;   format(string(Part), "was cut off ~w in ~w", [Reason, Calls])
    ).

format_call_count(1, "1 call") :-
    !.
format_call_count(Count, Text) :-
    format(string(Text), "~D calls", [Count]).

error_cause(metaphi_halt, Cause) :-
    !,
    message_text(metaphi_halt, Cause).
error_cause(error(Formal, _), Cause) :-
    !,
    exception_text(error(Formal, _), FullText),
    ( sub_string(FullText, 0, 160, _, Start) -> string_concat(Start, "...", Cause) ; Cause = FullText ).
error_cause(Exception, Cause) :-
    goal_text(Exception, Cause).

:- module(metaphi_search, [search_task/3, default_cost/2, held_out_inference_limit/3, with_search_flags/1]).

/** <module> One search of one task

Options are cost(size|tree|resource|runtime|user), aggregate(sum|max), max_clauses(N), max_inferences(N),
timeout(Seconds), jobs(N), memory(Bytes), noise(Boolean), validate(on|off), seed(N), quiet(Boolean), disable(Rules),
strategy(portfolio|top_down|bottom_up), max_ticks(N) for the top-down search,
top(N), and programs(N) for the N smallest or cheapest programs whether or not they are equivalent. The first occurrence
of an option takes precedence.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, append/3, last/2, member/2, subset/2]).
:- use_module(library(apply), [convlist/3]).
:- use_module(metaphi_background).
:- use_module(metaphi_builtin_work).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_constants).
:- use_module(metaphi_declarations).
:- use_module(metaphi_diagnosis).
:- use_module(metaphi_hypothesis).
:- use_module(metaphi_load_timeout).
:- use_module(metaphi_test_queries).
:- use_module(metaphi_problem).
:- use_module(metaphi_program).
:- use_module(metaphi_request).
:- use_module(metaphi_score).
:- use_module(metaphi_validation).
:- use_module(metaphi_verify, []).
:- use_module(metaphi_wrappers).
:- use_module(metaphi_examples).
:- autoload(metaphi_prolog(metaphi_modes), [bias_description/3]).
:- autoload(metaphi_prolog(metaphi_portfolio), [search_with_portfolio/4]).
:- autoload(metaphi_prolog(metaphi_noise), [noisy_solution/4]).

%!  default_cost(+Task:dict, -Cost:atom) is det.

default_cost(Task, Cost) :-
    ( get_dict(cost_predicate, Task, none) -> Cost = runtime ; Cost = resource ).

%!  search_task(+Task:dict, +Options:list, -Result:dict) is det.
%
%   Result has the keys of `metaphi learn --json`, but each program is a list of terms, with its
%   substitutions beside it. If the caller's own exception, such as a time limit, ended the search,
%   the key exception holds it in a list.

search_task(Task, Given, Result) :-
    end_load_timeout(LoadSeconds),
    (   memberchk(timeout(Timeout), Given)
    ->  Remaining is max(0, Timeout - LoadSeconds),
        Options = [timeout(Remaining)|Given]
    ;   Options = Given
    ),
    with_mutex(metaphi, without_references(search_by_strategy(Task, Options, Result))).

search_by_strategy(Task, Options, Result) :-
    (   uses_bottom_up(Task, Options)
    ->  without_halt(with_search_flags(search_with_portfolio(search_with_validation(search_once), Task, Options,
                                                             Result)))
    ;   search_with_validation(search_once, Task, Options, Result)
    ).

% The bottom-up strategy minimises running time, and validates each program against its first.
uses_bottom_up(Task, Options) :-
    get_dict(bias, Task, Bias),
    _{modes:[_|_], recursion:1} :< Bias,
    default_cost(Task, Default),
    get_option(cost, Options, Default, Cost),
    memberchk(Cost, [runtime, tree]),
    ( get_option(validate, Options, off, on) -> DefaultStrategy = portfolio ; DefaultStrategy = top_down ),
    \+ get_option(strategy, Options, DefaultStrategy, top_down),
    \+ ( member(Option, [noise(true), top(_), programs(_)]), memberchk(Option, Options) ),
    \+ find_contradiction(Task, _).

search_once(Task0, Options, Result) :-
    resolve_objective(Task0, Options, Task, Objective, Cost),
    get_option(aggregate, Options, sum, Aggregate),
    get_dict(notes, Task, Notes),
    Start = _{objective:Objective, aggregate:Aggregate, notes:Notes, exception:[], iterations:[], top:[], task:Task},
    (   get_option(noise, Options, false, false), find_contradiction(Task, Reason)
    ->  put_dict(_{status:none, reason:Reason, seconds:0}, Start, Result)
    ;   findall(Part, without_halt(with_search_flags(run_engine(Task, Options, Objective, Cost, Aggregate, Part))), [Searched]),
        take_exception_notes(ExceptionNotes),
        get_dict(notes, Searched, SearchNotes),
        append(SearchNotes, ExceptionNotes, AllNotes),
        put_dict(notes, Searched, AllNotes, Annotated),
        put_dict(Annotated, Start, Result)
    ).

get_option(Name, Options, Default, Value) :-
    Option =.. [Name, Given],
    ( memberchk(Option, Options) -> Value = Given ; Value = Default ).

% Cost is what Prolog measures for the engine's Objective.
resolve_objective(Task0, Options, Task, Objective, Cost) :-
    default_cost(Task0, Default),
    get_option(cost, Options, Default, Objective),
    metaphi_foreign:objectives([], Objectives),
    (   memberchk(Objective-Cost, Objectives)
    ->  true
    ;   findall(Name, member(Name-_, Objectives), Names),
        throw(error(domain_error(oneof(Names), Objective), _))
    ),
    (   Cost == resource, get_dict(cost_predicate, Task0, none)
    ->  (   declares(pos_cost(_, _))
        ->  put_dict(cost_predicate, Task0, pos_cost, Task)
        ;   error_at(here, "the resource cost needs action costs; define resource_cost(Action, Cost)", [])
        )
    ;   Cost == user, \+ declares(program_cost(_, _)), \+ declares(pos_cost(_, _))
    ->  error_at(here, "the user's cost needs a definition of program_cost(Clauses, Cost)", [])
    ;   Task = Task0
    ).

% Infinite recursion takes seconds to overflow the default stack, and the garbage collector's thread would prevent
% fork(2).
:- meta_predicate with_search_flags(0).

with_search_flags(Goal) :-
    current_prolog_flag(stack_limit, Saved),
    current_prolog_flag(gc_thread, GcThread),
    statistics(stack, Used),
    StackLimit is min(Saved, 4 * Used + (1 << 28)),
    setup_call_cleanup(( set_prolog_flag(stack_limit, StackLimit), set_prolog_gc_thread(false) ),
                       once(Goal),
                       ( set_prolog_flag(stack_limit, Saved), set_prolog_gc_thread(GcThread) )).

run_engine(Task, Options, Objective, Cost, Aggregate, Result) :-
    get_engine_settings(Task, Options, Inventions, Settings),
    get_solution_count(Task, Options, Cost, Distinct, CountSettings),
    get_option(noise, Options, false, Noise),
    encode_problem(Task, _{objective:Objective, cost:Cost, aggregate:Aggregate, distinct:Distinct, noise:Noise},
                   Inventions, Problem, MetaruleNotes),
    describe_hypothesis_space(Task, Noise, Settings, Source),
    ( Cost == runtime -> get_background_builtins(Builtins) ; Builtins = [] ),
    ( Aggregate == max -> ByMaximum = 1 ; ByMaximum = 0 ),
    ( get_dict(validation, Task, _) -> Validated = 1 ; Validated = 0 ),
    append([[objective-Objective, by_maximum-ByMaximum, validated-Validated], Source, CountSettings, Settings, Problem], Description),
    ( get_limit_option(timeout, Options, Timeout) -> true ; Timeout = -1 ),
    metaphi_foreign:set_search_timeout(Timeout, _),
    with_builtin_accounting(Builtins, with_findall_cleanup(metaphi_foreign:search(Description, EngineResult))),
    get_dict(notes, Task, Notes),
    append(Notes, MetaruleNotes, Warnings),
    decode_result(Task, Cost, EngineResult, Warnings, Result).

% The pairs precede Settings in the description, and so override them.
describe_hypothesis_space(Task, Noise, Settings, [noisy-Noisy, bias-Bias|Overriding]) :-
    ( Noise == true -> Noisy = 1 ; Noisy = 0 ),
    (   get_dict(bias, Task, Given)
    ->  memberchk(max_clauses-Clauses, Settings),
        bias_description(Task, Clauses, Bias),
        get_dict(max_literals, Given, Literals),
        Overriding = [max_clauses-Literals]
    ;   Bias = 0,
        Overriding = []
    ).

get_limit_option(Name, Options, Value) :-
    Option =.. [Name, Value],
    ( memberchk(Option, Options) -> true ; get_setting(Name, Value) ).

get_engine_settings(Task, Options, Inventions, Settings) :-
    constant(max_clauses, Max),
    (   get_limit_option(max_clauses, Options, Clauses)
    ->  ( Clauses =< Max -> true ; error_at(here, "max_clauses is ~d, but the limit is ~d", [Clauses, Max]) ),
        MaxSize = Clauses
    ;   Clauses = -1, MaxSize = 12
    ),
    (   get_dict(bias, Task, Bias) -> get_dict(inventions, Bias, MaxInventions)
    ;   get_setting(max_inv_preds, MaxInventions) -> true
    ;   MaxInventions = Max
    ),
    Inventions is max(0, min(MaxInventions, MaxSize - 1)),
    (   get_limit_option(max_inferences, Options, Limit)
    ->  Given = 1
    ;   Given = 0, get_dict(examples, Task, Examples), default_inference_limit(Examples, Limit)
    ),
    get_job_count(Options, Jobs),
    ( memberchk(quiet(true), Options) -> Quiet = 1 ; Quiet = 0 ),
    get_option(memory, Options, 0, Memory),
    get_disabled_rules(Options, Disabled),
    get_option(max_ticks, Options, 0, MaxTicks),
    Settings = [max_ticks-MaxTicks,
                disable-Disabled, max_clauses-Clauses, limit-Limit, limit_given-Given, jobs-Jobs,
                memory-Memory, quiet-Quiet].

% The command passes the names as one atom, separated by commas.
get_disabled_rules(Options, Names) :-
    get_option(disable, Options, [], Given),
    ( is_list(Given) -> Names = Given ; atomic_list_concat(Names, ',', Given) ),
    forall(( member(Name, Names), metaphi_foreign:pruning_rules([], Known), \+ memberchk(Name, Known) ),
           ( atomic_list_concat(Known, ', ', List),
             user_error("~q is not a pruning rule; choose from ~w", [Name, List]) )).

% A process may fork only while it has one thread.
get_job_count(Options, Jobs) :-
    (   thread_self(Self), thread_property(Other, status(running)), Other \== Self
    ->  Jobs = 1
    ;   get_option(jobs, Options, 0, Jobs)
    ).

get_solution_count(Task, Options, Cost, Distinct, [solution_count-Count, exhaustive-Exhaustive]) :-
    (   memberchk(programs(Count), Options) -> Distinct = clauses
    ;   memberchk(top(Count), Options), Count > 1 -> get_test_queries(Task, Queries), Distinct = answers(Queries)
    ;   Count = 1, Distinct = none
    ),
    ( ( Distinct == clauses ; Cost == user ) -> Exhaustive = 1 ; Exhaustive = 0 ).

decode_result(Task, Cost, EngineResult, Warnings, Result) :-
    subset([ solutions-EngineSolutions, history-History, top_k-TopK, exception-Exception, max_clauses-Max,
             searched_up_to-Searched, limit-Limit,
             lower_bound-LowerBound, counters-Counters, usage-Usage, subproblems-Times, seconds-Seconds,
             seconds_left-SecondsLeft, interrupted-Interrupted, planned-Planned, cut_off_limit-CutOffLimit ], EngineResult),
    get_usage_report(Usage, Rows, CallErrorNotes),
    append(Warnings, CallErrorNotes, Notes),
    findall(_{name:Name, description:Text, count:Count}, member([Name, Text, Count], Counters), Counts),
    held_out_inference_limit(Task, Limit, TestLimit),
    add_reference_solution(Task, Limit, History, EngineSolutions, Solutions),
    convlist(decode_solution(Task, Cost, TestLimit), Solutions, Front),
    filter_min_description_length(Front, Iterations),
    convlist(decode_solution(Task, Cost, TestLimit), TopK, Top),
    size_unit(Task, Unit),
    length(Times, Count),
    ( Count =:= 0 -> Subproblems = null ; Subproblems = _{count:Count, times:Times} ),
    SearchedSize is max(Searched, 0),
    ( CutOffLimit =:= 0 -> CutOff = null ; CutOff = CutOffLimit ),
    Common = _{iterations:Iterations, top:Top, notes:Notes, exception:Exception, max_clauses:Max, unit:Unit,
               searched_up_to:SearchedSize, max_inferences:Limit, cut_off_at:CutOff, interrupted:Interrupted, seconds:Seconds,
               seconds_left:SecondsLeft,
               stats:_{counters:Counts, background:Rows, units:Subproblems}},
    (   last(Iterations, Best)
    ->  ( Searched >= Max -> Status = optimal ; Status = stopped ),
        ( memberchk(Cost, [tree, runtime, resource]), \+ is_noisy -> Bound = LowerBound ; Bound = null ),
        put_dict(Common, Best, Known),
        ( Planned == true -> get_dict(cost, Best, BestCost), Gap is max(0, BestCost - LowerBound) ; Gap = null ),
        put_dict(_{status:Status, lower_bound:Bound, gap:Gap}, Known, Result)
    ;   failure_reason(Task, EngineResult, Warnings, Reason, Partial),
        put_dict(_{status:none, reason:Reason, partial:Partial}, Common, Result)
    ).

% With noise, the Pareto front keeps only the programs of minimum description length.
filter_min_description_length(Solutions, Shortest) :-
    (   last(Solutions, Best), get_dict(description_length, Best, Length)
    ->  findall(Solution, ( member(Solution, Solutions), get_dict(description_length, Solution, Length) ), Shortest)
    ;   Shortest = Solutions
    ).

%!  held_out_inference_limit(+Task:dict, +Limit:integer, -TestLimit:integer) is det.
%
%   TestLimit is at least Limit, because held-out examples may be larger than any training example.

held_out_inference_limit(Task, Limit, TestLimit) :-
    get_dict(tests, Task, Tests),
    default_inference_limit(Tests, Default),
    TestLimit is max(max(Limit, Default), 1000000).

decode_solution(Task, Kind, Limit, solution(EncodedClauses, [Tabled, Measured, Seconds]), Solution) :-
    ( EncodedClauses == [] -> \+ is_noisy ; true ),
    decode_program(EncodedClauses, Tabled, Program, Substitutions),
    count_clauses(Program, Clauses),
    hypothesis_size(Program, Size),
    ( Tabled =:= 1, Kind == resource -> Cost = null ; Cost = Measured ),
    (   get_dict(tests, Task, [])
    ->  Test = _{correct:0, total:0}
    ;   with_program(Program, held_out_score(Task, Limit, Test))
    ),
    Plain = _{program:Program, substitutions:Substitutions, clauses:Clauses, size:Size, cost:Cost, seconds:Seconds,
              test:Test},
    (   is_noisy
    ->  noisy_solution(EncodedClauses, Program, Plain, Solution)
    ;   get_dict(examples, Task, Examples),
        findall(correct(_), member(_, Examples), Verified),
        confusion_matrix(Examples, Verified, Counts),
        put_dict(Counts, Plain, Solution)
    ).

:- module(metaphi_bottom_up,
          [ start_bottom_up/5, is_worth_searching/1, get_elapsed_seconds/2, with_cost_counting/2, draw_input_set/3,
            offer_found_programs/3, accepted_found/3, has_usual_elements/2, run_jobs/4
          ]).

/** <module> What the two stages of the bottom-up strategy share

A search is a dict with the `task`, its `signature`, the `model` of its inputs, the stated `limits` and the `options`. A
found program is found(Program, Seconds), with the time from the start of the search to its discovery.
*/

:- set_module(base(system)).
:- use_module(library(lists), [max_list/2, member/2, nth1/3, nth1/4]).
:- use_module(library(apply), [include/3]).
:- use_module(metaphi_bottom_up_options).
:- use_module(metaphi_builtin_work).
:- use_module(metaphi_call_graph).
:- use_module(metaphi_cases).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_examples).
:- use_module(metaphi_execution).
:- use_module(metaphi_inputs).
:- use_module(metaphi_invariants).
:- use_module(metaphi_operators).
:- use_module(metaphi_request).
:- use_module(metaphi_selection).
:- use_module(metaphi_shapes).
:- use_module(metaphi_stated_limits).

:- meta_predicate with_cost_counting(+, 0).

%!  start_bottom_up(+Task:dict, +Signature:dict, +KnownInputs:list, +Options:list, -Search:dict) is semidet.
%
%   Fails if nothing shows what an input looks like. Options are those of metaphi_search, and seed(N).

start_bottom_up(Task0, Signature, KnownInputs, Options,
                search{task:Task, signature:Signature, model:Model, limits:Limits, options:Options, start_time:Now,
                       inputs:Inputs, seed:Seed}) :-
    get_time(Now),
    get_dict(examples, Task0, Examples),
    (   memberchk(max_inferences(Limit), Options)
    ->  true
    ;   default_inference_limit(Examples, Usual), Limit is max(Usual, 1000000)
    ),
    put_dict(max_inferences, Task0, Limit, Task),
    Seed is random(1 << 24),
    get_dict(operators, Signature, Operators),
    findall(Goal, member(operator(Goal, _, _, _, _), Operators), Goals),
    reachable_predicates(Goals, [], _),
    findall(Input, ( member(example(_, Goal, _, _), Examples), target_goal(Signature, Input, _, Goal) ), All,
            KnownInputs),
    ground(All),
    input_model(Signature, All, Model),
    draw_input_set(Model, search, Inputs),
    stated_limits(Task, Options, Limits).

%!  is_worth_searching(+Search:dict) is semidet.
%
%   Fails if no input has a size for a recursion to descend on, as where all are names.

is_worth_searching(Search) :-
    get_dict(model, Search, Model),
    get_dict(known, Model, [First|Others]),
    nth1(Index, First, Value),
    value_size(Value, Size),
    member(Other, Others),
    nth1(Index, Other, OtherValue),
    \+ value_size(OtherValue, Size),
    !.

%!  get_elapsed_seconds(+Search:dict, -Seconds:float) is det.

get_elapsed_seconds(Search, Seconds) :-
    get_time(Now),
    get_seconds_since_start(Search, Now, Seconds).

get_seconds_since_start(Search, Time, Seconds) :-
    get_dict(start_time, Search, Start),
    Seconds is Time - Start.

%!  draw_input_set(+Model:dict, +Name:atom, -Inputs:list) is det.

draw_input_set(Model, Name, Inputs) :-
    input_set(Name, inputs(Count, MaxSize)),
    draw_inputs(Model, Count, MaxSize, Inputs).

%!  with_cost_counting(+Search:dict, :Goal) is semidet.
%
%   Runs Goal once, so that measure_tree_cost/5 gives the cost that Search minimises.

with_cost_counting(Search, Goal) :-
    _{options:Options, signature:Signature} :< Search,
    (   memberchk(cost(Cost), Options), Cost == tree
    ->  once(Goal)
    ;   get_dict(operators, Signature, Operators),
        role_goal(reference, Signature, _, _, Module:Reference),
        functor(Reference, Name, Arity),
        findall(Call, member(operator(Call, _, _, _, _), Operators), Calls),
        (   current_predicate(Module:Name/Arity)
        ->  reachable_predicates([Module:Reference|Calls], [], Reached)
        ;   reachable_predicates(Calls, [], Reached)
        ),
        reachable_builtins(Reached, Builtins),
        with_builtin_accounting(Builtins, Goal)
    ).

%!  offer_found_programs(+Search:dict, +Found:list, -Accepted:list) is det.

offer_found_programs(Search, Found, Accepted) :-
    get_dict(start_time, Search, Start),
    findall(accepted(Score, Program, Details),
            ( member(found(Program, Seconds), Found),
              offer_program(Program, accepted(accepted(Score, _, Rated))),
              Time is Start + Seconds,
              put_dict(time, Rated, Time, Details)
            ),
            Accepted).

%!  accepted_found(+Search:dict, +Accepted, -Found) is det.

accepted_found(Search, accepted(_, Program, Details), found(Program, Seconds)) :-
    get_dict(time, Details, Time),
    get_seconds_since_start(Search, Time, Seconds).

%!  has_usual_elements(+Model:dict, +Input:list) is semidet.
%
%   Elements out of the known range would tell apart expressions that are equal for the task.

has_usual_elements(Model, Input) :-
    get_dict(invariants, Model, Invariants),
    violated_invariants(Invariants, Input, Violated),
    \+ memberchk(argument(_, max_element(_)), Violated),
    get_dict(arguments, Model, Arguments),
    (   member(argument(_, _, Least, _), Arguments), Least < 0
    ->  true
    ;   integer_leaves(Input, Integers), \+ ( member(Integer, Integers), Integer < 0 )
    ).

%!  run_jobs(+Search:dict, +IsRelational:integer, +Jobs:list, -Accepted:list) is det.
%
%   Each job is a list of Key-Value for job_predicate.c. Accepted is as for merge_accepted/2.

run_jobs(Search, IsRelational, Jobs, Accepted) :-
    _{signature:Signature, options:Options, task:Task, model:Model, seed:Seed} :< Search,
    target_goal(Signature, Inputs, Outputs, Goal),
    get_dict(invariants, Model, Invariants),
    include(is_order_invariant, Invariants, Orders),
    describe_language(Signature, metaphi_bottom_up:call_reference(IsRelational, Orders, t(Inputs, Outputs, Goal)),
                      Language),
    get_dict(examples, Task, Examples),
    findall(Cells, ( member(example(_, Example, _, _), Examples), term_size(Example, Cells) ), Sizes),
    max_list([500|Sizes], MaxCells),
    (   memberchk(timeout(Timeout), Options)
    ->  get_elapsed_seconds(Search, Elapsed), Seconds is Timeout - Elapsed
    ;   Seconds = inf
    ),
    ( memberchk(memory(Memory), Options) -> true ; Memory is 1 << 30 ),
    (   thread_self(Self), thread_property(Other, status(running)), Other \== Self
    ->  Workers = 1, CanFork = 0
    ;   ( memberchk(jobs(Workers), Options) -> true ; Workers = 0 ), CanFork = 1
    ),
    Description = [jobs-Jobs, seconds-Seconds, seed-Seed, workers-Workers, can_fork-CanFork, memory-Memory,
                   max_value_cells-MaxCells|Language],
    Run = metaphi_foreign:run_bottom_up_jobs(Description, Results),
    with_small_stacks(restoring_inference_limit(with_findall_cleanup(Run))),
    (   Results = error(Message) -> user_error("~w", [Message])
    ;   memberchk(exception(Exception), Results) -> throw(Exception)
    ;   merge_accepted(Results, Accepted)
    ).

% No inference limit stops a candidate that squares a number at each step. The stack limit does.
with_small_stacks(Goal) :-
    current_prolog_flag(stack_limit, Usual),
    statistics(stack, Used),
    Small is min(Usual, 3 * Used + (1 << 25)),
    setup_call_cleanup(set_prolog_flag(stack_limit, Small), once(Goal), set_prolog_flag(stack_limit, Usual)).

:- public call_reference/5.

% The new program will be right only on ordered inputs, so it must not call itself on others.
call_reference(IsRelational, Orders, t(Inputs, Outputs, Goal), Inputs, Outputs) :-
    violated_invariants(Orders, Inputs, []),
    ( IsRelational =:= 1 -> metaphi_reference:Goal ; once(metaphi_reference:Goal) ).

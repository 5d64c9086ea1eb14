:- module(metaphi_first_stage, [find_first_program/5]).

/** <module> The first stage of the bottom-up strategy

It finds the simplest program that fits the examples, whatever its cost.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2, nth1/3, nth1/4]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(metaphi_bottom_up).
:- use_module(metaphi_bottom_up_options).
:- use_module(metaphi_inputs).
:- use_module(metaphi_invariants).
:- use_module(metaphi_operators).
:- use_module(metaphi_selection).
:- use_module(metaphi_shapes).

%!  find_first_program(+Search:dict, +Effort:atom, +Known:list, -Found:list, -IsDoubtful:boolean) is det.
%
%   Found has the simplest of the Known programs and of those that a search finds, or is empty. Effort is `none`,
%   `short` or `long`. IsDoubtful is true if there is none, or if it fails on a sample or loops on a typical input.

find_first_program(Search, Effort, Known, Found, IsDoubtful) :-
    _{task:Task, signature:Signature, model:Model, limits:Limits} :< Search,
    _{samples:Samples, known:[Smallest|_], invariants:Invariants} :< Model,
    findall(Input,
            ( nth1(Index, Smallest, Value, Others), empty_value(Model, Index, Value, Empty),
              nth1(Index, Input, Empty, Others) ),
            Boundaries),
    get_dict(inputs, Search, Inputs),
    findall(Input,
            ( nth1(Number, Inputs, Input), Number mod 4 =:= 0, input_size(Input, Size), Size =< 12,
              violated_invariants(Invariants, Input, []) ),
            Typical),
    start_selection(_{goal:simplest, task:Task, signature:Signature, limits:Limits, samples:Samples,
                      boundaries:Boundaries, typical:Typical}),
    offer_found_programs(Search, Known, Offered),
    ( first_stage_ticks(Effort, Ticks) -> search_examples(Search, Ticks, Searched) ; Searched = [] ),
    merge_accepted([Offered, Searched], Accepted),
    (   Accepted = [Best|_]
    ->  accepted_found(Search, Best, First),
        Found = [First],
        arg(3, Best, Details),
        get_dict(is_doubtful, Details, IsDoubtful)
    ;   Found = [], IsDoubtful = true
    ).

search_examples(Search, Ticks, Accepted) :-
    _{task:Task, signature:Signature} :< Search,
    get_dict(examples, Task, Examples),
    maplist(example_input(Signature), Examples, Unordered),
    sort_engine_inputs(Unordered, Labelled),
    make_pool(Search, Pool, Labelled),
    ( has_single_answers(Signature) -> IsRelational = 0 ; IsRelational = 1 ),
    run_jobs(Search, IsRelational,
             [[ search-sketches, ticks-Ticks, inputs-Labelled, pool_inputs-Pool, probes-[], probe_inferences-0,
                is_relational-IsRelational ]],
             Accepted).

% The values of these inputs tell expressions apart.
make_pool(Search, Pool, Rest) :-
    _{model:Model, inputs:Inputs} :< Search,
    findall(input(Input, 0, [], 0), ( member(Input, Inputs), has_usual_elements(Model, Input) ), Pool, Rest).

has_single_answers(Signature) :-
    ( get_dict(is_functional, Signature, true) -> true ; target_goal(Signature, _, [], _) ).

empty_value(Model, Index, Value, Empty) :-
    get_dict(arguments, Model, Arguments),
    memberchk(argument(Index, Shape, _, _), Arguments),
    get_dict(signature, Model, Signature),
    \+ target_goal(Signature, _, [], _),
    ( Shape = choice(_) -> Empty = Value ; random_skeleton(Shape, 0, Empty) ).

% The numbers are those of Expectation in candidate.h.
example_input(Signature, example(Sign, Goal, _, _), input(Input, Expectation, [Outputs], 0)) :-
    target_goal(Signature, Input, Outputs, Goal),
    ( Sign == neg -> Expectation = 2 ; Expectation = 1 ).

sort_engine_inputs(Inputs, Sorted) :-
    map_list_to_pairs(engine_input_size, Inputs, Pairs),
    keysort(Pairs, Ordered),
    pairs_values(Ordered, Sorted).

engine_input_size(input(Input, _, _, _), Size) :-
    input_size(Input, Size).

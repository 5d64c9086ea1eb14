:- module(metaphi_compare, [inspect_task/2, run_learner/2]).

/** <module> The Prolog requests of `metaphi compare`

Each request loads the task, so each needs a separate process. A request has the keys of learn_request/2, and more.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, last/2, member/2, sum_list/2]).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(metaphi_post_analysis).
:- use_module(metaphi_declarations).
:- use_module(metaphi_learn).
:- use_module(metaphi_execution).
:- use_module(metaphi_program).
:- use_module(metaphi_score, [runtime_costs/3]).
:- use_module(metaphi_search).
:- use_module(metaphi_session).
:- use_module(metaphi_task).
:- use_module(metaphi_trials).
:- use_module(metaphi_wrappers).

%!  inspect_task(+Request:dict, -Json:dict) is det.
%
%   Json's `priced` is true if the task defines resource costs. This is the only request that shows the task's output
%   while it loads.

inspect_task(Request, _{priced:Priced}) :-
    load_task_without_search(Request, Result),
    get_dict(objective, Result, Objective),
    ( ( resource_cost_predicate(_) ; Objective == resource ) -> Priced = true ; Priced = false ).

% A script reveals its task only by calling the learner, so it runs with max_clauses 0.
load_task_without_search(Request, Result) :-
    put_dict(max_clauses, Request, 0, NoSearchRequest),
    run_task(NoSearchRequest, Result).

%!  run_learner(+Request:dict, -Json:dict) is det.
%
%   Learns with Request's `cost`. With a `trial` seed, learns from a resampled task with `examples` examples. Json is
%   the result of learn_request/2 without the Pareto front. If `priced`, its costs are resource costs, whichever cost
%   was minimised: `costs` for each positive example, and `test_cost` as the mean over the held-out ones. `program_text`
%   is as in measurable_texts/2.

run_learner(Request, Json) :-
    open_null_stream(NullStream),
    forall(member(Alias, [user_error, user_output]), set_stream(NullStream, alias(Alias))),
    set_output(NullStream),
    learn_for_request(Request, TrialFields),
    get_session_result(Result),
    learned_json(Result, FullResult),
    findall(Key-Value,
            ( member(Key, [ status, reason, program, clauses, seconds, test, objective, aggregate, cost,
                            searched_up_to, gap, notes ]),
              get_dict(Key, FullResult, Value)
            ),
            Pairs),
    dict_pairs(Selected, _, Pairs),
    put_dict(TrialFields, Selected, Json0),
    (   get_dict(program, Result, _)
    ->  measurable_texts(Result, Texts),
        last(Texts, Text),
        without_halt(program_costs(Request, Result, Costs)),
        put_dict(_{program_text:Text, measured:Costs}, Json0, Json)
    ;   Json = Json0
    ).

learn_for_request(Request, _{examples:Count, source:Source}) :-
    get_dict(trial, Request, Seed),
    !,
    del_dict(cost, Request, _, DefaultCostRequest),
    load_task_without_search(DefaultCostRequest, Loaded),
    (   session_results([_]) -> true
    ;   error_at(here, "the script learns several times, but --trials needs one task; choose it with --goal", [])
    ),
    _{task:Original, aggregate:Aggregate} :< Loaded,
    set_random(seed(Seed)),
    get_dict(examples, Request, RequestedCount),
    without_halt(resample_task(Original, RequestedCount, Task, Source)),
    get_dict(examples, Task, Examples),
    length(Examples, Count),
    request_options(Request, Options),
    append(Options, [aggregate(Aggregate)], All),
    search_again(Task, All, _).
learn_for_request(Request, _{}) :-
    run_task(Request, _).

program_costs(Request, FullResult,
              _{cost:Cost, tree:Tree, runtime:Runtime, resource:Resource, costs:Costs, test_cost:TestCost}) :-
    get_dict(priced, Request, Priced),
    session_results(Results),
    findall(CallCosts, ( member(Result, Results), call_costs(Priced, Result, CallCosts) ), AllCosts),
    get_dict(aggregate, FullResult, Aggregate),
    total_cost(Aggregate, 1, AllCosts, Tree),
    total_cost(Aggregate, 5, AllCosts, Runtime),
    ( Priced == true -> total_cost(Aggregate, 2, AllCosts, Resource), Cost = Resource ; Resource = null, Cost = Tree ),
    findall(ExampleCost, ( member(call_costs(_, _, ExampleCosts, _, _), AllCosts), member(ExampleCost, ExampleCosts) ),
            Costs),
    findall(ExampleCost, ( member(call_costs(_, _, _, ExampleCosts, _), AllCosts), member(ExampleCost, ExampleCosts) ),
            HeldOut),
    length(HeldOut, Count),
    ( Count > 0 -> sum_list(HeldOut, Sum), TestCost is Sum / Count ; TestCost = null ).

total_cost(Aggregate, Field, AllCosts, Total) :-
    maplist(arg(Field), AllCosts, Lists),
    (   memberchk(null, Lists)
    ->  Total = null
    ;   maplist(aggregate_costs(Aggregate), Lists, Parts), sum_list(Parts, Total)
    ).

% call_costs(Trees, Resources, Positives, HeldOut, Runtimes) lists the costs of one call of the learner; null where
% there are none.
call_costs(Priced, Result, call_costs(Trees, Resources, Positives, HeldOut, Runtimes)) :-
    _{program:Program, task:Task, max_inferences:SearchLimit} :< Result,
    _{examples:Examples, tests:Tests, body:Actions} :< Task,
    held_out_inference_limit(Task, SearchLimit, Limit),
    unloaded_clauses(Program, Missing),
    with_program(Missing,
                 ( maplist(test_example(Limit), Examples, _),     % warm-up: indexing at the first call is not counted
                   ( maplist(tree_cost(Limit), Examples, Trees) -> true ; Trees = null ),
                   ( runtime_costs(Examples, Limit, Runtimes) -> true ; Runtimes = null ),
                   (   Priced == false
                   ->  maplist(convlist(proof_cost(tree, Limit)), [Examples, Tests], [Positives, HeldOut])
                   ;   memberchk((:- table(_)), Program)
                   ->  Resources = null, Positives = [], HeldOut = []
                   ;   ( resource_cost_predicate(Price) -> true ; Price = pos_cost ),
                       with_cost_accounting(Price, Actions,
                                            maplist(convlist(proof_cost(resource, Limit)), [Examples, Tests],
                                                    [Positives, HeldOut])),
                       Resources = Positives
                   )
                 )).

tree_cost(Limit, Example, Cost) :-
    test_example(Limit, Example, correct(Cost)).

proof_cost(tree, Limit, example(pos, _, Query, _), Cost) :-
    measure_tree_cost(Query, first, Limit, true, Cost).
proof_cost(resource, Limit, example(pos, _, Query, _), Cost) :-
    measure_resource_cost(Query, Limit, true, Cost).

:- module(metaphi_execution,
          [ run_limited/3,             % +Goal, +Limit, -Outcome
            measure_tree_cost/5,       % +Goal, +Answers, +Limit, -Outcome, -Inferences
            measure_tree_cost/6,       % +Goal, +Answers, +Limit, -Outcome, -Cost, -BuiltinWork
            test_example/3,            % +Limit, +Example, -Result
            with_cost_accounting/3,    % +CostPredicate, +Actions, :Goal
            measure_resource_cost/4,   % +Goal, +Limit, -Outcome, -Cost
            action_cost_lower_bound/3, % +CostPredicate, +Action, -Cost
            restoring_inference_limit/1,
            aggregate_costs/3          % +Aggregate, +Costs, -Cost
          ]).

/** <module> Running goals as plain Prolog does, and measuring them

Goals run in user, under an inference limit, and leave no bindings. An outcome is true, false,
limit, raised(Error), or stopped (by Ctrl-C or the deadline). Where a cost is called the tree cost, it is the runtime cost
within with_builtin_accounting/2.
*/

:- set_module(base(system)).
:- use_module(library(lists), [max_list/2, member/2, sum_list/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(metaphi_builtin_work).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_declarations).
:- use_module(metaphi_request).
:- use_module(metaphi_wrappers).

:- public count_goal/3, find_wrong_answer/3.
:- meta_predicate with_cost_accounting(+, +, 0), restoring_inference_limit(0).

%!  run_limited(+Goal, +Limit:integer, -Outcome) is det.

run_limited(Goal, Limit, Outcome) :-
    call_limited(user:Goal, Limit, Outcome).

% A goal that catches the exception of its limit may still end, but not as it would without a limit.
% The wrapper of an instrumented built-in makes up to 4 inferences of 1, and those 3 do not count against Limit.
call_limited(Goal, Limit, Outcome) :-
    Start = start(0),
    ( has_instrumented_builtins -> HardLimit is 4 * Limit ; HardLimit = Limit ),
    with_findall_cleanup(( metaphi_foreign:builtin_counters(_, OverheadBefore),
                           metaphi_foreign:limited(metaphi_execution:call_recording_start(Start, Goal), HardLimit, Status),
                           statistics(inferences, After),
                           metaphi_foreign:builtin_counters(_, OverheadAfter)
                         )),
    arg(1, Start, Before),
    ( After - Before - (OverheadAfter - OverheadBefore) > Limit + 16, Status \== stopped -> Outcome = limit ; Outcome = Status ).

call_recording_start(Start, Goal) :-
    statistics(inferences, Before),
    nb_setarg(1, Start, Before),
    call(Goal).

%!  restoring_inference_limit(:Goal) is semidet.
%
%   Runs Goal once. A call that the deadline aborts leaves its inference limit in force, to be hit by whatever runs
%   later. The end of an enclosing limit removes it.

restoring_inference_limit(Goal) :-
    Unreachable is 1 << 60,
    call_with_inference_limit(once(Goal), Unreachable, Result),
    ( Result == inference_limit_exceeded -> throw(Result) ; true ).

%!  measure_tree_cost(+Goal, +Answers, +Limit:integer, -Outcome, -Inferences:integer) is det.
%!  measure_tree_cost(+Goal, +Answers, +Limit:integer, -Outcome, -Cost:integer, -BuiltinWork:integer) is det.
%
%   Inferences is the tree cost of Goal's first answer (Answers = first) or of all of them
%   (Answers = all, where the outcome is then false). BuiltinWork is the part of Cost that instrumented built-ins add.

measure_tree_cost(Goal, Answers, Limit, Outcome, Inferences) :-
    measure_tree_cost(Goal, Answers, Limit, Outcome, Inferences, _).

measure_tree_cost(Goal, Answers, Limit, Outcome, Cost, BuiltinWork) :-
    Counters = counters(0, 0),
    run_counter(count_goal(Goal, Answers), Counters, Limit, Outcome, Cost),
    arg(2, Counters, BuiltinWork).

run_counter(Counter, Counters, Limit, Outcome, Inferences) :-
    ( current_table(_:_, _) -> abolish_all_tables ; true ),
    RaisedLimit is Limit + 16,
    call_limited(metaphi_execution:call(Counter, Counters), RaisedLimit, Outcome),
    arg(1, Counters, Inferences).

% The second reading is itself an inference. So is a unification under the flag occurs_check, so none comes before it.
count_goal(Goal, Answers, Counters) :-
    metaphi_foreign:builtin_counters(Work0, Overhead0),
    statistics(inferences, Before),
    (   user:Goal, Answers == first
    ->  statistics(inferences, After), Proved = true
    ;   statistics(inferences, After), Proved = false
    ),
    metaphi_foreign:builtin_counters(Work, Overhead),
    BuiltinWork is Work - Work0,
    Inferences is After - Before - 1 + BuiltinWork - (Overhead - Overhead0),
    nb_setarg(1, Counters, Inferences),
    nb_setarg(2, Counters, BuiltinWork),
    Proved == true.

%!  test_example(+Limit:integer, +Example, -Result) is det.
%
%   Result is correct(TreeCost), or incorrect(Reason) with Reason one of failed, proved, other_answer, limit,
%   raised(Error) and stopped.

test_example(Limit, example(Sign, Goal, Query, Check), Result) :-
    (   Goal == Query
    ->  measure_tree_cost(Goal, first, Limit, Outcome, Cost),
        classify_outcome(Sign, Outcome, Cost, Result)
    ;   run_limited(Goal, Limit, GoalOutcome),
        classify_outcome(Sign, GoalOutcome, _, Given),
        ( Given = correct(_) -> test_query(Sign, Query, Check, Limit, Result) ; Result = Given )
    ).

test_query(neg, Query, _, Limit, Result) :-
    measure_tree_cost(Query, all, Limit, Outcome, Cost),
    classify_outcome(neg, Outcome, Cost, Result).
test_query(pos, Query, Check, Limit, Result) :-
    run_counter(find_wrong_answer(Query, Check), counters(none), Limit, Outcome, Cost),
    (   Outcome == true -> Result = incorrect(other_answer)
    ;   Outcome \== false -> Result = incorrect(Outcome)
    ;   Cost == none -> Result = incorrect(failed)
    ;   Result = correct(Cost)
    ).

% One run measures the first answer and checks all answers.
find_wrong_answer(Query, Check, Counters) :-
    metaphi_foreign:builtin_counters(Work0, Overhead0),
    statistics(inferences, Before),
    user:Query,
    statistics(inferences, After),
    (   Counters = counters(none)
    ->  metaphi_foreign:builtin_counters(Work, Overhead),
        Inferences is After - Before - 1 + Work - Work0 - (Overhead - Overhead0),
        nb_setarg(1, Counters, Inferences)
    ;   true
    ),
    \+ user:Check.

classify_outcome(Sign, Outcome, Cost, Result) :-
    (   Outcome == true -> ( Sign == pos -> Result = correct(Cost) ; Result = incorrect(proved) )
    ;   Outcome == false -> ( Sign == neg -> Result = correct(Cost) ; Result = incorrect(failed) )
    ;   Result = incorrect(Outcome)
    ).

%!  with_cost_accounting(+CostPredicate:atom, +Actions:list, :Goal) is semidet.
%
%   Runs Goal once, with each outermost call of an action (Name/Arity) charged for measure_resource_cost/4.

with_cost_accounting(CostPredicate, Actions, Goal) :-
    setup_call_cleanup(( nb_setval(metaphi_resource_cost, off), maplist(wrap_action(CostPredicate), Actions, Wrapped) ),
                       once(Goal),
                       forall(member(Head, Wrapped), unwrap(Head, metaphi))).

wrap_action(CostPredicate, Name/Arity, Module:Action) :-
    functor(Action, Name, Arity),
    predicate_property(user:Action, implementation_module(Module)),
    wrap(Module:Action, metaphi, Call, metaphi_execution:charge_action(CostPredicate, Action, Call)).

% The total is backtrackable, so only the calls along a proof stay charged.
charge_action(CostPredicate, Action, Call) :-
    b_getval(metaphi_resource_cost, Before),
    (   Before == off
    ->  call(Call)
    ;   b_setval(metaphi_resource_cost, off),
        call(Call),
        action_cost(CostPredicate, Action, Cost),
        After is Before + Cost,
        b_setval(metaphi_resource_cost, After)
    ).

%!  action_cost(+CostPredicate:atom, +Action, -Cost:number) is det.

action_cost(CostPredicate, Action, Cost) :-
    (   catch_background(call(user:CostPredicate, Action, Given), Exception,
                         ( record_cost_exception(CostPredicate, Exception), throw(Exception) ))
    ->  (   catch(( Cost is Given, Cost >= 0 ), error(_, _), fail)
        ->  true
        ;   functor(Head, CostPredicate, 2),
            once(declared_rule(Head, _, Location)),
            error_at(Location, "~w/2 gives ~p for ~W; a cost must be a number of 0 or more",
                     [CostPredicate, Given, Action, [max_depth(8), quoted(true), numbervars(true)]])
        )
    ;   Cost = 0
    ).

%!  action_cost_lower_bound(+CostPredicate:atom, +Action, -Cost:number) is det.
%
%   As action_cost/3, but Cost is 0 if CostPredicate raises an error: a search also tries actions on states that no
%   consistent program reaches.

action_cost_lower_bound(CostPredicate, Action, Cost) :-
    (   catch(call(user:CostPredicate, Action, Given), error(_, _), fail)
    ->  ( number(Given), Given >= 0 -> Cost = Given ; action_cost(CostPredicate, Action, Cost) )
    ;   Cost = 0
    ).

%!  measure_resource_cost(+Goal, +Limit:integer, -Outcome, -Cost:number) is det.
%
%   Cost is the resource cost of Goal's first proof. Call it within with_cost_accounting/3.

measure_resource_cost(Goal, Limit, Outcome, Cost) :-
    Counters = counters(0),
    RaisedLimit is 1000 * Limit,               % the accounting's own inferences must not count against the goal
    call_limited(metaphi_execution:accumulate_cost(Goal, Counters), RaisedLimit, Outcome),
    arg(1, Counters, Cost).

accumulate_cost(Goal, Counters) :-
    b_setval(metaphi_resource_cost, 0),
    user:Goal,
    b_getval(metaphi_resource_cost, Cost),
    nb_setarg(1, Counters, Cost).

%!  aggregate_costs(+Aggregate, +Costs:list(number), -Cost:number) is det.

aggregate_costs(sum, Costs, Cost) :-
    sum_list(Costs, Cost).
aggregate_costs(max, Costs, Cost) :-
    max_list([0|Costs], Cost).

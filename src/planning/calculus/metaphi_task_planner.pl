:- module(metaphi_task_planner, []).

/** <module> The examples of a task with resource costs, for `metaphi plan`
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(metaphi_calculus, []).
:- use_module(metaphi_declarations, [error_at/3]).
:- use_module(metaphi_learn, [run_task/2]).
:- use_module(metaphi_problem, [current_problem/2]).

:- public run_until_search/2, get_positive_examples/2, split_example/2.

%!  run_until_search(+Request:dict, -Unused) is det.
%
%   Runs the task up to its search, which C has replaced. Always fails or throws; that
%   result matters only if the search was not reached.

run_until_search(Request, _) :-
    run_task(Request, Result),
    get_dict(reason, Result, Reason),
    error_at(here, "~w", [Reason]).

%!  get_positive_examples(+Unused, -Positives:list) is det.

get_positive_examples(_, Positives) :-
    current_problem(task, Task),
    (   metaphi_problem:action_cost_predicate(Task, _{cost:resource}, none)
    ->  error_at(here, "a body predicate is a target or is interpreted, so it is not an action; remove it to plan", [])
    ;   get_dict(examples, Task, Examples),
        findall(Goal, member(example(pos, Goal, _, _), Examples), Positives)
    ).

%!  split_example(+Positive, -Example) is det.
%
%   Example is example(Start, Goal, Count, Positive), where Count is the number of variables in Goal.

split_example(Positive, example(Start, Goal, Count, Positive)) :-
    (   Positive =.. [_, Start, Goal],
        ground(Start)
    ->  term_variables(Goal, Variables),
        length(Variables, Count)
    ;   error_at(here, "~q cannot be planned; an example must be f(Start, Goal), with no variable in Start", [Positive])
    ).

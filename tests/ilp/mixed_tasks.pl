:- module(mixed_tasks, [generate_mixed_task/2, summarize_search/3]).

/** <module> Tasks from every generator, for tests that compare two runs of the learner */

:- use_module(random_bias_tasks).
:- use_module(planted_tasks).
:- use_module(random_tasks).
:- use_module(task_checks).

:- dynamic user:type/2, user:direction/2, user:max_vars/1, user:max_body/1.

%!  generate_mixed_task(+Seed:integer, -Task:list) is det.

generate_mixed_task(Seed, Task) :-
    (   Seed mod 11 =:= 0 -> generate_planted_task(0, Task)
    ;   Seed mod 3 =:= 0 -> generate_metarule_task(Seed, Task)
    ;   generate_bias_task(Seed, Task)
    ).

%!  summarize_search(+Task:list, +Options:list, -Summary) is det.
%
%   Summary is result(Status, Size, Cost) or `none`. The Cost of a tabled program is `tabled`, since it competes on size alone.

summarize_search(Task, Options, Summary) :-
    with_task(Task, run_learner(Task, Options, Result)),
    (   Result = learned(Statistics, Program)
    ->  _{status:Status, size:Size, cost:Measured} :< Statistics,
        ( memberchk((:- table(_)), Program) -> Cost = tabled ; Cost = Measured ),
        Summary = result(Status, Size, Cost)
    ;   Summary = none
    ).

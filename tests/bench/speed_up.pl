/*  Usage: swipl speed_up.pl -- WORKERS < report.json

    Prints the speed-up that WORKERS workers would give on the subproblems of a `learn --json --stats` report. Each
    subproblem is ready when its parent ends, and goes to the worker that is idle first. Communication is not counted.
*/

:- use_module(library(heaps), [add_to_heap/4, get_from_heap/4, list_to_heap/2, heap_to_list/2]).
:- use_module(library(http/json), [json_read_dict/2]).
:- initialization(main, main).

:- dynamic subproblem/3.

main([Argument]) :-
    atom_number(Argument, WorkerCount),
    json_read_dict(user_input, Report),
    (   Report.stats.units == null
    ->  writeln(-)
    ;   forall(nth0(Index, Report.stats.units.times, [Seconds, Parent]), assertz(subproblem(Parent, Index, Seconds))),
        findall(0-worker, between(1, WorkerCount, _), Workers),
        list_to_heap(Workers, Idle),
        list_to_heap([], Empty),
        add_children(-1, 0, Empty, Ready),
        compute_makespan(Ready, Idle, Makespan),
        aggregate_all(sum(Seconds), subproblem(_, _, Seconds), Total),
        SpeedUp is Total / Makespan,
        format("~1f~n", [SpeedUp])
    ).

add_children(Parent, Time, Ready0, Ready) :-
    findall(Index-Seconds, subproblem(Parent, Index, Seconds), Children),
    foldl([Child, Heap0, Heap]>>add_to_heap(Heap0, Time, Child, Heap), Children, Ready0, Ready).

compute_makespan(Ready0, Idle0, Makespan) :-
    (   get_from_heap(Ready0, ReadyTime, Index-Seconds, Ready1)
    ->  get_from_heap(Idle0, IdleTime, Worker, Idle1),
        End is max(ReadyTime, IdleTime) + Seconds,
        add_to_heap(Idle1, End, Worker, Idle),
        add_children(Index, End, Ready1, Ready),
        compute_makespan(Ready, Idle, Makespan)
    ;   heap_to_list(Idle0, Ends),
        last(Ends, Makespan-_)
    ).

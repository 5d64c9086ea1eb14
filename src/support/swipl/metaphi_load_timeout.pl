:- module(metaphi_load_timeout,
          [ set_load_timeout/1,         % +Seconds
            load_interruptibly/1,       % :Goal
            end_load_timeout/1          % -ElapsedSeconds
          ]).

/** <module> Ctrl-C and the timeout while a task loads

The search polls for both itself. Until the first search starts, Prolog's heartbeat does; unlike a signal, it is also
delivered while a file is consulted by name.
*/

:- set_module(base(system)).

:- meta_predicate load_interruptibly(0).
:- dynamic load_timeout/2, heartbeat_clause/1, stop_cause/1.
:- multifile prolog:heartbeat/0, prolog:message//1.
:- dynamic prolog:heartbeat/0.

heartbeat_period_inferences(200000).

prolog:message(metaphi_load_stopped(Text)) --> ['~w'-[Text]].

%!  set_load_timeout(+Seconds:number) is det.
%
%   Loading stops Seconds from now.

set_load_timeout(Seconds) :-
    get_time(Start),
    retractall(load_timeout(_, _)),
    assertz(load_timeout(Start, Seconds)).

%!  load_interruptibly(:Goal) is semidet.
%
%   Runs Goal, which must end its load on the exception metaphi_halt. Throws metaphi_load_stopped(Text) if Ctrl-C or
%   the timeout stopped it, in preference to any error that the partial load caused.

load_interruptibly(Goal) :-
    setup_call_cleanup(start_heartbeat, catch(Goal, Error, true), stop_heartbeat),
    (   retract(stop_cause(Cause))
    ->  format(string(Text), "the search was stopped before it found a program, while the task was loading; ~w", [Cause]),
        throw(metaphi_load_stopped(Text))
    ;   nonvar(Error)
    ->  throw(Error)
    ;   true
    ).

%!  end_load_timeout(-ElapsedSeconds:number) is det.
%
%   Must precede each search, whose inference counts a heartbeat would change. ElapsedSeconds is the part of the
%   timeout that loading used; it is 0 after the first call. Throws metaphi_halt if the load is incomplete.

end_load_timeout(ElapsedSeconds) :-
    stop_heartbeat,
    (   stop_cause(_)
    ->  throw(metaphi_halt)
    ;   retract(load_timeout(Start, _))
    ->  get_time(Now),
        ElapsedSeconds is Now - Start
    ;   ElapsedSeconds = 0
    ).

start_heartbeat :-
    asserta(( prolog:heartbeat :- metaphi_load_timeout:halt_if_stopped ), Reference),
    assertz(heartbeat_clause(Reference)),
    heartbeat_period_inferences(Period),
    set_prolog_flag(heartbeat, Period).

stop_heartbeat :-
    forall(retract(heartbeat_clause(Reference)), ( set_prolog_flag(heartbeat, 0), erase(Reference) )).

:- public halt_if_stopped/0.

halt_if_stopped :-
    (   find_stop_cause(Cause)
    ->  retractall(stop_cause(_)),
        assertz(stop_cause(Cause)),
        throw(metaphi_halt)
    ;   true
    ).

find_stop_cause("it was interrupted") :-
    metaphi_foreign:interrupted.
find_stop_cause("raise --timeout") :-
    load_timeout(Start, Seconds),
    get_time(Now),
    Now > Start + Seconds.

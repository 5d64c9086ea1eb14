:- module(metaphi_session,
          [ start_session/1,        % +Options
            session_results/1,      % -Results
            capture_examples/1,     % +Tasks
            captured_examples/1,    % -Tasks
            command_line_options/1, % -Options
            new_call_id/1,          % -CallId
            report_result/2,        % +CallId, +Result
            store_result/2,         % +CallId, +Result
            print_program/1         % +Program
          ]).

/** <module> Collecting the results of a script

In plain Prolog, results are printed. Under the command they are collected, and the command-line options override those
of the script.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(metaphi_load).
:- use_module(metaphi_problem).
:- use_module(metaphi_program).

% Results are recorded rather than asserted, which is quicker and takes terms of any depth.
:- dynamic session/1, result_reference/2, captured_examples/1.

%!  start_session(+Options:list) is det.

start_session(Options) :-
    retractall(session(_)),
    erase_result(_),
    assertz(session(Options)).

%!  session_results(-Results:list(dict)) is det.
%
%   Results has one element for each call of the learner, in order.

session_results(Results) :-
    findall(Pair, recorded(metaphi_result, Pair), Pairs),
    keysort(Pairs, Sorted),
    findall(Result, member(_-Result, Sorted), Results).

%!  capture_examples(+Tasks:list) is det.
%!  captured_examples(-Tasks:list) is semidet.
%
%   A session with the option `dry_run` only needs a script's examples, so the script ends at its first call of the
%   learner. Each of Tasks is Positives/Negatives.

capture_examples(Tasks) :-
    (   session([dry_run])
    ->  assertz(captured_examples(Tasks)),
        throw(metaphi_halt)
    ;   true
    ).

%!  command_line_options(-Options:list) is det.

command_line_options(Options) :-
    ( session(Stored) -> Options = Stored ; Options = [] ).

%!  new_call_id(-CallId:integer) is det.

new_call_id(CallId) :-
    flag(metaphi_calls, CallId, CallId + 1).

%!  report_result(+CallId:integer, +Result:dict) is det.

report_result(CallId, Result) :-
    session(_),
    !,
    store_result(CallId, Result),
    (   get_dict(substitutions, Result, Substitutions)
    ->  findall(Name, member(sub(_, Name, _, _), Substitutions), Names),
        reserve_names(Names)
    ;   true
    ),
    demote_errors,
    ( get_dict(interrupted, Result, true) -> throw(metaphi_halt) ; true ).
report_result(_, Result) :-
    get_dict(notes, Result, Notes),
    forall(member(Note, Notes), print_message(warning, metaphi_error(Note))),
    (   get_dict(reason, Result, Reason)
    ->  format("% unable to learn a solution: ~w~n", [Reason])
    ;   true
    ).

%!  store_result(+CallId:integer, +Result:dict) is det.
%
%   Stores Result for CallId, replacing any earlier result of that call.

store_result(CallId, Result) :-
    (   session(_) -> erase_result(CallId), recordz(metaphi_result, CallId-Result, Reference),
        assertz(result_reference(CallId, Reference)) ; true ).

erase_result(CallId) :-
    forall(retract(result_reference(CallId, Reference)), erase(Reference)).

%!  print_program(+Program:list) is det.

print_program(Program) :-
    (   session(_) -> true ; program_text(Program, Text), write(Text) ).

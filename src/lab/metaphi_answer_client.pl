:- module(metaphi_answer_client,
          [ call_submission/1,          % +Request
            with_private_server/3,      % +Mounts, -Server, :Goal
            with_server/4,              % +Directory, +Mounts, -Server, :Goal
            with_private_directory/2,   % -Directory, :Goal
            load_submission/1,          % +Server
            call_server/2,              % +Server, +Request
            prove_on_server/4,          % +Server, +Goal, +InferenceLimit, -Status
            server_exception/2,         % +Exception, -Text
            redact_exception/1          % +Exception
          ]).

/** <module> The checker's end of metaphi_answer_server

A reply is untrusted data: it is never called, nor translated as a message. The main server lasts from check to check
and writes to the working directory. A private server receives hidden data, so nothing that it does outlasts it.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2, subset/2, union/3]).
:- use_module(library(process), [process_kill/2, process_wait/2]).
:- use_module(metaphi_answer_server, [receive_term/2, send_term/2]).
:- use_module(metaphi_disclosure).
:- use_module(metaphi_request).
:- use_module(metaphi_sandbox).

:- meta_predicate with_private_server(+, -, 0), with_server(+, +, -, 0), with_private_directory(-, 0).

:- dynamic main_server/1, main_mounts/1, setup_request/1, running_process/1, exception_message/2.

%!  server_exception(+Exception, -Text:string) is semidet.
%
%   A server raised Exception, and Text is the message for it.

server_exception(Exception, Text) :-
    exception_message(Raised, Text),
    Raised =@= Exception,
    !.

%!  redact_exception(+Exception) is det.
%
%   If a server raised Exception, its message becomes one that names only its ISO class.

redact_exception(Exception) :-
    (   server_exception(Exception, _)
    ->  (   Exception = error(Formal, _), callable(Formal), functor(Formal, Class, _),
            memberchk(Class, [instantiation_error, type_error, domain_error, existence_error, permission_error,
                              representation_error, evaluation_error, syntax_error])
        ->  true
        ;   Class = exception
        ),
        format(string(Text), "the answer ends with an uncaught ~w; run it in swipl to see the message", [Class]),
        asserta(exception_message(Exception, Text))
    ;   true
    ).

%!  call_submission(+Request) is semidet.
%
%   As call_server/2 on the main server, which is started if necessary. A lab file that Request names is disclosed.

call_submission(Request) :-
    find_private_files(Request, Files),
    ( Files == [] -> true ; mount_in_main_server(Files) ),
    get_main_server(Server),
    call_server(Server, Request),
    ( is_setup_request(Request) -> assertz(setup_request(Request)) ; true ).

% These requests are repeated on each new server, so that it has the state that the checker expects.
is_setup_request(load(_)).
is_setup_request(call(_:Goal, _, _)) :-
    callable(Goal),
    functor(Goal, Name, _),
    memberchk(Name, [assert, asserta, assertz, retract, retractall, dynamic, consult, use_module, ensure_loaded,
                     nb_setval, set_prolog_flag]).

mount_in_main_server(Files) :-
    record_disclosure(submission),
    findall(File-File, member(File, Files), Required),
    get_main_mounts(Mounts),
    (   subset(Required, Mounts)
    ->  true
    ;   stop_main_server,
        union(Mounts, Required, All),
        asserta(main_mounts(All))
    ).

get_main_mounts(Mounts) :-
    ( main_mounts(Mounts) -> true ; Mounts = [] ).

get_main_server(Server) :-
    main_server(Server),
    is_running(Server),
    !.
get_main_server(Server) :-
    stop_main_server,
    get_lab(working_directory, Directory),
    get_main_mounts(Mounts),
    start_server(Directory, Mounts, Server),
    assertz(main_server(Server)),
    load_submission(Server).

stop_main_server :-
    forall(retract(main_server(Server)), stop_server(Server, killed)).

%!  load_submission(+Server) is det.
%
%   Loads the files that the checker has loaded so far.

load_submission(Server) :-
    forall(setup_request(Request), ignore(call_server(Server, Request))).

%!  with_private_directory(-Directory:atom, :Goal) is semidet.
%
%   Runs Goal once with a copy of the working directory, and with no process of the submission alive to signal to.

with_private_directory(Directory, Goal) :-
    stop_main_server,
    with_directory_copy(Directory, Goal).

%!  with_private_server(+Mounts:list, -Server, :Goal) is semidet.
%!  with_server(+Directory:atom, +Mounts:list, -Server, :Goal) is semidet.

with_private_server(Mounts, Server, Goal) :-
    get_main_mounts(MainMounts),
    findall(Source-Target, ( member(Source-Target, MainMounts), \+ memberchk(_-Target, Mounts) ), All, Mounts),
    with_private_directory(Directory, with_server(Directory, All, Server, Goal)).

with_server(Directory, Mounts, Server, Goal) :-
    setup_call_cleanup(start_server(Directory, Mounts, Server), once(Goal), stop_server(Server, killed)).

start_server(Directory, Mounts, server(Process, Requests, Replies)) :-
    start_metaphi([lab, serve], Directory, Mounts, [stdin(pipe(Requests)), stdout(pipe(Replies)), stderr(null)], Process),
    forall(member(Stream, [Requests, Replies]), set_stream(Stream, encoding(utf8))),
    assertz(running_process(Process)).

is_running(server(Process, _, _)) :-
    running_process(Process).

stop_server(server(Process, Requests, Replies), Status) :-
    (   retract(running_process(Process))
    ->  close(Requests, [force(true)]),
        close(Replies, [force(true)]),
        ( Status == killed -> process_kill(Process, kill) ; true ),
        process_wait(Process, Exit),
        ignore(Status = exited(Exit))
    ;   true
    ).

%!  call_server(+Server, +Request) is semidet.
%
%   Succeeds, fails or throws as Request does there, and prints its output. Throws metaphi_error/1 if the server ends.

call_server(Server, Request) :-
    Server = server(_, Requests, Replies),
    catch(( send_term(Requests, Request), receive_term(Replies, Reply) ), error(Formal, _), Reply = error(Formal)),
    (   nonvar(Reply), Reply = reply(Result, Output), nonvar(Result), string(Output)
    ->  write(Output),
        apply_result(Result, Request)
    ;   is_running(Server), ( Reply == end_of_file ; subsumes_term(error(io_error(_, _)), Reply) )
    ->  stop_server(Server, exited(Exit)),
        throw_exit_hint(Exit)
    ;   stop_server(Server, killed),
        user_error("the answer's result cannot be read; return no stream, and do not write to descriptor 1", [])
    ).

apply_result(true(Request), Request).
apply_result(raised(Exception, Text), _) :-
    string(Text),
    (   ( var(Exception) ; Exception = unwind(_) ; Exception == '$aborted' ; Exception = metaphi_error(_) )
    ->  Thrown = answer_error(Text)
    ;   Thrown = Exception
    ),
    asserta(exception_message(Thrown, Text)),
    ( has_disclosure -> redact_exception(Thrown) ; true ),
    throw(Thrown).

% Bubblewrap reports a signal as an exit status above 128.
throw_exit_hint(Exit) :-
    (   Exit = exit(Status), Status =< 128
    ->  user_error("the check was ended early; remove any call of halt", [])
    ;   user_error("the check crashed; it may have run out of memory", [])
    ).

%!  prove_on_server(+Server, +Goal:qualified, +InferenceLimit:integer, -Status:atom) is det.
%
%   Status is true, false, or error if Goal raises an exception, exceeds the limit or ends the server. Its output and
%   the exception's text are discarded.

prove_on_server(Server, Goal, InferenceLimit, Status) :-
    catch(with_output_to(string(_),
                         (   call_server(Server, call(Goal, InferenceLimit, Result))
                         ->  ( Result == inference_limit_exceeded -> Status = error ; Status = true )
                         ;   Status = false
                         )),
          _,
          ( retractall(exception_message(_, _)), Status = error )).

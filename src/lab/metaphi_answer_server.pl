:- module(metaphi_answer_server, [serve_requests/2, send_term/2, receive_term/2]).

/** <module> The process that runs a submission's Prolog

`metaphi lab serve` reads one request term at a time from standard input, and writes reply(Result, Output) to standard
output. Result is true(Request) with the request's bindings, false, or raised(Exception, Text). Output is the text that
the request printed.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_examples, [declared_examples/2, build_labelled_examples/3]).
:- use_module(metaphi_learn, [load_without_learning/1]).
:- use_module(metaphi_load, [load_into_module/2]).
:- use_module(metaphi_execution, [with_findall_cleanup/1]).
:- use_module(metaphi_program, [add_program/1, read_program/4]).
:- use_module(metaphi_request).
:- use_module(metaphi_examples).
:- use_module(metaphi_task, [default_inference_limit/2]).

%!  send_term(+Out:stream, +Term) is det.
%!  receive_term(+In:stream, -Term) is det.
%
%   Attributes are not sent. Reading runs no code, whatever the sender wrote.

send_term(Out, Term) :-
    copy_term(Term, Plain, _),
    write_term(Out, Plain, [quoted(true), ignore_ops(true), cycles(true), module(system), fullstop(true), nl(true)]),
    flush_output(Out).

receive_term(In, Term) :-
    read_term(In, Term, [module(metaphi_answer_server), quasi_quotations(_)]).

%!  serve_requests(+Unused, -Unused) is det.

serve_requests(_, null) :-
    stream_property(In, file_no(0)),
    stream_property(Out, file_no(1)),
    !,
    forall(member(Stream, [In, Out]), set_stream(Stream, encoding(utf8))),
    prompt(_, ''),
    open_string("", Empty),
    set_stream(Empty, alias(user_input)),
    set_input(Empty),
    set_random(seed(1)),
    repeat,
    receive_term(In, Request),
    (   Request == end_of_file
    ->  !
    ;   with_output_to(string(Output), run_request(Request, Result)),
        send_term(Out, reply(Result, Output)),
        fail
    ).

run_request(Request, Result) :-
    catch(( handle_request(Request) -> Result = true(Request) ; Result = false ),
          Exception,
          ( message_text(Exception, Text), simplify_exception(Exception, Simple), Result = raised(Simple, Text) )).

% A stream or a stack frame cannot be read back.
simplify_exception(Exception, Simple) :-
    ( Exception = error(Formal, _) -> Bare = error(Formal, _) ; Bare = Exception ),
    (   acyclic_term(Bare), \+ ( sub_term(Blob, Bare), blob(Blob, Type), \+ memberchk(Type, [text, ucs_text, reserved_symbol]) )
    ->  Simple = Bare
    ;   Simple = unreadable_exception
    ).

handle_request(load(File)) :-
    load_into_module(lab_answer, File).
handle_request(call(Goal, InferenceLimit, Status)) :-
    with_findall_cleanup(call_with_inference_limit(Goal, InferenceLimit, Status)).
handle_request(count_inferences(Goal, Inferences)) :-
    statistics(inferences, Before),
    once(lab_answer:Goal),
    statistics(inferences, After),
    Inferences is After - Before.
handle_request(load_task(Files, Seed)) :-
    load_without_learning(_{files:Files, seed:Seed}).
handle_request(load_program(file(File))) :-
    read_file_to_string(File, Text, [encoding(utf8), bom(true)]),
    handle_request(load_program(text(Text))).
handle_request(load_program(text(Text))) :-
    read_program(program, Text, Program, _),
    add_program(Program).
handle_request(get_held_out_examples(Examples, InferenceLimit)) :-
    declared_examples(test_pos, Positives),
    declared_examples(test_neg, Negatives),
    build_labelled_examples(Positives, Negatives, Examples),
    default_inference_limit(Examples, InferenceLimit).

:- module(metaphi_request, [request/5, message_text/2, user_error/2, exception_text/2, catch_background/3, has_expired_alarm/0]).

/** <module> Answering requests from C

Every request goes through request/5, which turns an exception into text for the user.
*/

:- set_module(base(system)).

:- meta_predicate catch_background(0, -, 0).

%!  request(+Module:atom, +Name:atom, +Argument, -Result, -Error:string) is det.
%
%   Calls Module:Name(Argument, Result) once. Error stays unbound if that succeeds.

request(Module, Name, Argument, Result, Error) :-
    (   catch(call_request(Module, Name, Argument, Result), Exception, exception_text(Exception, Error))
    ->  true
    ;   format(string(Error), "~w:~w/2 failed unexpectedly", [Module, Name])
    ).

call_request(Module, Name, Argument, Result) :-
    (   current_predicate(Module:Name/2)
    ->  true
    ;   use_module(metaphi_prolog(Module), [])
    ),
    call(Module:Name, Argument, Result).

%!  user_error(+Format, +Arguments:list) is det.
%
%   Ends the request with a message for the user.

user_error(Format, Arguments) :-
    format(string(Text), Format, Arguments),
    throw(metaphi_error(Text)).

%!  message_text(+Message, -Text:string) is det.
%
%   Text is what print_message/2 would print for Message, on one line.

message_text(metaphi_error(Text), String) :-
    !,
    text_to_string(Text, String).
message_text(Message, Text) :-
    prolog:translate_message(Message, Lines, []),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    normalize_space(string(Text), Printed).

%!  exception_text(+Exception, -Text:string) is det.
%
%   As message_text/2, for any term that the user's code may throw.

exception_text(Exception, Text) :-
    (   subsumes_term(error(resource_error(_), _), Exception), arg(2, Exception, Context), is_dict(Context)
    ->  Text = "stack overflow"
    ;   acyclic_term(Exception),
        ( Exception = error(Formal, _) -> nonvar(Formal) ; Exception = metaphi_error(_) ; Exception == metaphi_halt )
    ->  message_text(Exception, Text)
    ;   format(string(Text), "it throws ~W", [Exception, [quoted(true), max_depth(10)]])
    ).

%!  catch_background(:Goal, -Exception, :Recovery) is nondet.
%
%   As catch/3 for every exception but those that control the search: a limit, an abort, or an error message for the user.

catch_background(Goal, Exception, Recovery) :-
    catch(Goal, Exception, ( is_control_exception(Exception) -> throw(Exception) ; Recovery )).

is_control_exception(Exception) :-
    functor(Exception, Name, _, _),
    ( Name == time_limit_exceeded -> has_expired_alarm
    ; memberchk(Name, [inference_limit_exceeded, '$aborted', unwind, metaphi_error]) ).

%!  has_expired_alarm is semidet.
%
%   An enclosing call_with_time_limit/2 has timed out. The alarm of a call that has already exited is gone.

has_expired_alarm :-
    current_predicate(time:current_alarm/4),
    once(time:current_alarm(_, _:_, _, done)).

:- multifile prolog:message//1.

prolog:message(metaphi_halt) --> ['it calls halt or abort'].
prolog:message(metaphi_error(Text)) --> ['~w'-[Text]].

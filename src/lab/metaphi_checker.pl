:- module(metaphi_checker, [load_checker/2, run_check/2]).

/** <module> Running a lab's check.pl

Each clause of check/1 is one check. The checker is loaded into a module of its own, with metaphi_lab.
*/

:- set_module(base(system)).
:- use_module(library(lists), [nth1/3]).
:- use_module(metaphi_answer_client, [server_exception/2]).
:- use_module(metaphi_disclosure).
:- use_module(metaphi_load, [load_into_module/2]).
:- use_module(metaphi_request).
:- use_module(metaphi_sandbox).
:- use_module(metaphi_lab, []).

%!  load_checker(+Request:dict, -Titles:list(string)) is det.
%
%   Request is the argument of set_lab/1.

load_checker(Request, Titles) :-
    set_lab(Request),
    module_property(metaphi_lab, file(Library)),
    lab_checker:use_module(Library),
    get_lab(directory, Directory),
    atom_concat(Directory, '/check.pl', File),
    load_into_module(lab_checker, File),
    findall(Title, ( clause(lab_checker:check(Text), _), text_to_string(Text, Title) ), Titles),
    (   Titles == []
    ->  user_error("~w: there is no check; write one as check(\"Title\") :- Goal.", [File])
    ;   true
    ).

%!  run_check(+Index:integer, -Outcome) is det.
%
%   Outcome is `true`, or a hint as a string.

run_check(Index, Outcome) :-
    end_check_disclosure,
    findall(Body, clause(lab_checker:check(_), Body), Bodies),
    nth1(Index, Bodies, Goal),
    catch(( \+ \+ lab_checker:Goal -> Outcome = true ; Outcome = "this does not hold yet; see README.md" ),
          Error,
          exception_to_hint(Error, Outcome)).

exception_to_hint(error(resource_error(_), _), "it ran out of memory; look for a recursion that never ends") :-
    !.
exception_to_hint(Error, Hint) :-
    (   server_exception(Error, Text) -> true
    ;   has_disclosure, Error \= metaphi_error(_) -> Text = "the answer's result is not of the expected form"
    ;   message_text(Error, Text)
    ),
    (   sub_string(Text, 0, 1000, _, Start)
    ->  string_concat(Start, "...", Hint)
    ;   Hint = Text
    ).

:- multifile user:prolog_load_file/2.
:- dynamic user:prolog_load_file/2.

% A student's file that check.pl consulted would run outside the sandbox.
user:prolog_load_file(_:Spec, _) :-
    get_lab(sandbox, [_|_]),
    \+ subsumes_term(library(_), Spec),
    get_lab(working_directory, Directory),
    absolute_file_name(Spec, Path, [file_type(prolog), access(read), file_errors(fail)]),
    atom_concat(Directory, Name, Path),
    user_error("check.pl loads .~w outside the sandbox; use load_answer/1 and answer/1", [Name]).

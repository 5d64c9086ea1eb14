:- module(metaphi_input, [open_input/2, with_input/3, input_text/2]).

/** <module> Opening the user's Prolog text

A source is file(Path) or text(Name, Text).
*/

:- set_module(base(system)).
:- use_module(metaphi_declarations).

:- meta_predicate with_input(+, -, 0).

%!  with_input(+Source, -In:stream, :Goal) is semidet.

with_input(Source, In, Goal) :-
    setup_call_cleanup(open_input(Source, In), once(Goal), close(In)).

%!  open_input(+Source, -In:stream) is det.
%
%   Throws metaphi_error/1 if a line ends in a carriage return alone: Prolog's comments run on past it.

open_input(Source, In) :-
    arg(1, Source, File),
    open_source(Source, In),
    catch(check_source(Source, In, File), Error, ( close(In), throw(Error) )),
    monitor_stream(In, File).

%!  input_text(+Path:atom, -Text:string) is det.
%
%   Text is the content of a file that Prolog's reader does not parse, so any line ending is accepted.

input_text(Path, Text) :-
    setup_call_cleanup(open_source(file(Path), In), ( monitor_stream(In, Path), read_string(In, _, Text) ), close(In)).

monitor_stream(In, File) :-
    file_display_name(File, Name),
    metaphi_foreign:reading(In, Name).

% A pipe can be read only once, so only its first 64 KiB are checked.
check_source(file(Path), In, File) :-
    \+ exists_file(Path),
    !,
    peek_string(In, 65536, Start),
    check_source(text(File, Start), In, File).
check_source(Source, _, File) :-
    setup_call_cleanup(open_source(Source, Raw), ( set_binary_encoding(Raw), check_line_ends(Raw, File) ), close(Raw)).

open_source(file(Path), In) :-
    open(Path, read, In, [encoding(utf8), bom(true)]).
open_source(text(_, Text), In) :-
    open_string(Text, In).

% Only the reader should warn of a byte that is not UTF-8.
set_binary_encoding(In) :-
    ( stream_property(In, file_name(_)), stream_property(In, encoding(utf8)) -> set_stream(In, encoding(octet)) ; true ).

check_line_ends(In, File) :-
    skip(In, 0'\r),
    check_after_cr(In, File).

check_after_cr(In, File) :-
    get_code(In, Next),
    (   Next == -1
    ->  true
    ;   Next == 0'\n
    ->  check_line_ends(In, File)
    ;   Next == 0'\r
    ->  check_after_cr(In, File)
    ;   line_count(In, Line),
        error_at(File:Line, "a line ends in CR alone, which Prolog does not take for a line end; \c
                             save the file with LF or CRLF", [])
    ).

:- module(metaphi_gringo, [ground_program/4, resolve_path/3]).

/** <module> Grounding a clingo program with gringo */

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(metaphi_asp).
:- use_module(metaphi_request).

max_output_bytes(4 000 000).
timeout_seconds(20).

%!  ground_program(+File:atom, +Text:string, -Statements:list, -Warnings:list(string)) is det.
%
%   Statements (see split_statements/2) are the ground program of Text. Messages call Text by the name File, and
%   `#include` is relative to the directory of File. Throws metaphi_error/1 if gringo is missing or rejects Text.

ground_program(File, Text, Statements, Warnings) :-
    file_directory_name(File, Directory),
    max_output_bytes(MaxBytes),
    timeout_seconds(Seconds),
    atom_concat('--time-limit=', Seconds, TimeLimit),
    metaphi_foreign:run_process([gringo, '--text', '--warn=no-atom-undefined', TimeLimit], Directory, Text, MaxBytes, Result),
    (   Result = not_started(Cause)
    ->  user_error("~w: reading a bias needs the program gringo; install it (on Debian: apt-get install gringo). ~w", [File, Cause])
    ;   Result = finished(exit(0), Output, Errors)
    ->  split_statements(Output, Statements),
        findall(Warning, located_message(File, Text, Errors, _, Warning), Warnings)
    ;   Result = finished(_, _, Errors), located_message(File, Text, Errors, "error", Message)
    ->  user_error("~w; correct that statement, or the end of the one before", [Message])
    ;   Result = finished(Status, _, Errors),
        ( Status == output_limit -> format(string(Cause), "more than ~D bytes of output", [MaxBytes])
        ; Errors == "" -> term_string(Status, Cause)
        ; normalize_space(string(Cause), Errors)
        ),
        user_error("~w: gringo did not finish grounding (~w); bound any rule that derives facts without end", [File, Cause])
    ).

% gringo writes "SOURCE:LINE:COLUMNS: SEVERITY: text", with an empty line after each message. Standard input is "-".
located_message(File, Text, Errors, Severity, Message) :-
    atomic_list_concat(Blocks, '\n\n', Errors),
    member(Block, Blocks),
    once(( member(Kind, ["error", "warning", "info"]),
           atomic_list_concat([': ', Kind, ': '], Separator),
           sub_atom(Block, Before, _, After, Separator)
         )),
    Severity = Kind,
    sub_atom(Block, 0, Before, _, Location),
    sub_atom(Block, _, After, 0, Detail),
    split_string(Location, ":", "", [Source, Digits|_]),
    number_string(Reported, Digits),
    (   Source == "-"
    ->  Name = File,
        count_lines(Text, LineCount),
        Line is min(Reported, LineCount)
    ;   resolve_path(File, Source, Name),
        Line = Reported
    ),
    normalize_space(string(Cause), Detail),
    format(string(Message), "~w:~d: ~w", [Name, Line, Cause]).

% An unexpected end of file is reported after the last line.
count_lines(Text, Count) :-
    split_string(Text, "\n", "", Lines),
    ( append(Terminated, [""], Lines) -> length(Terminated, Count) ; length(Lines, Count) ).

%!  resolve_path(+File:atom, +Name:text, -Path:text) is det.
%
%   Path is Name, taken relative to the directory of File.

resolve_path(File, Name, Path) :-
    ( is_absolute_file_name(Name) -> Path = Name ; file_directory_name(File, Directory),
      atomic_list_concat([Directory, Name], /, Path) ).

:- module(metaphi_reader,
          [ open_source/3,   % +Input, -Format, -Files
            loaded_format/1, % ?Format
            finish_source/2, % +Format, +Input
            source_fact/3,   % +Format, ?Fact, -Location
            source_note/2,   % +Format, -Note
            extend_result/4  % +Format, +Result, +Json0, -Json
          ]).

/** <module> The hooks through which a task format is read

An input is a file name, or a dict for a table. To add a format, add a clause of reader/3, and define the other
multifile predicates for that format in the reader's module, which is loaded on first use. Each hook is optional.
*/

:- set_module(base(system)).

%!  reader(+Input, -Format:atom, -Module:atom) is semidet.
%!  source_files(+Format:atom, +Input, -Files:list(atom)) is semidet.
%!  finish_source(+Format:atom, +Input) is semidet.
%!  source_fact(+Format:atom, ?Fact, -Location) is nondet.
%!  source_note(+Format:atom, -Note:string) is nondet.
%!  extend_result(+Format:atom, +Result:dict, +Json0:dict, -Json:dict) is semidet.
%
%   Module reads Input, which is in Format. Files are the Prolog files to consult for Input, and finish_source/2 runs
%   after the files of all inputs are consulted. Fact is a bias declaration and Note a warning of the reader. Json is the
%   output of `metaphi learn` with the keys that the format adds.

:- multifile reader/3, source_files/3, finish_source/2, source_fact/3, source_note/2, extend_result/4.

reader(Input, table, metaphi_fill) :-
    is_dict(Input).
reader(Input, popper, metaphi_popper) :-
    \+ is_dict(Input),
    exists_directory(Input).

%!  loaded_format(?Format:atom) is nondet.
%
%   An input in Format, other than plain Prolog, has been opened.

:- dynamic loaded_format/1.

%!  open_source(+Input, -Format:atom, -Files:list(atom)) is det.
%
%   Files are the Prolog files to consult for Input. Format is `prolog` if no reader accepts Input.

open_source(Input, Format, Files) :-
    (   reader(Input, Format, Module)
    ->  use_module(metaphi_prolog(Module), []),
        assertz(loaded_format(Format)),
        ( source_files(Format, Input, Files) -> true ; Files = [] )
    ;   Format = prolog,
        atom_string(File, Input),
        Files = [File]
    ).

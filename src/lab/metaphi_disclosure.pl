:- module(metaphi_disclosure,
          [ resolve_lab_file/2,         % +Name, -Path
            find_private_files/2,       % +Term, -Files
            is_starter_file/1,          % +Path
            read_source_terms/2,        % +File, -Terms
            record_disclosure/1,        % +Scope
            end_check_disclosure/0,
            has_disclosure/0,
            redact_value/2              % +Value, -Shown
          ]).

/** <module> Which of the lab's files a submission has seen

A private file is one that lab_file/2 named and that is not under starter/. A process of the submission sees it only if
the checker passes its path. That is a disclosure: whatever the submission returns may then contain the file's text, so
hints redact it.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(metaphi_sandbox).

:- dynamic issued_path/1, disclosure/1.

%!  resolve_lab_file(+Name, -Path:atom) is det.

resolve_lab_file(Name, Path) :-
    get_lab(directory, Directory),
    atomic_list_concat([Directory, Name], /, Relative),
    absolute_file_name(Relative, Path),
    ( issued_path(Path) -> true ; assertz(issued_path(Path)) ).

%!  is_starter_file(+Path:atom) is semidet.

is_starter_file(Path) :-
    get_lab(starter, Starter),
    is_within(Starter, Path).

is_within(Directory, Path) :-
    ( Path == Directory -> true ; atom_concat(Directory, /, Prefix), sub_atom(Path, 0, _, _, Prefix) ).

%!  find_private_files(+Term, -Files:list(atom)) is det.
%
%   Files are the private files whose paths occur in Term, alone or as in `--with=A,B`, and those that they load. No
%   other path counts, because the submission may have supplied parts of Term.

find_private_files(Term, Files) :-
    findall(File, ( is_sandboxed, issued_path(Issued), \+ is_starter_file(Issued), mentions_path(Term, Issued, File) ), Named),
    add_loaded_files(Named, [], Files).

mentions_path(Term, Issued, Path) :-
    sub_term(Text, Term),
    ( atom(Text) ; string(Text) ),
    sub_atom(Text, Start, _, _, Issued),
    sub_atom(Text, Start, _, 0, Suffix),
    ( Spelled = Suffix ; sub_atom(Suffix, Length, _, _, ','), sub_atom(Suffix, 0, Length, _, Spelled) ),
    absolute_file_name(Spelled, Path),
    is_within(Issued, Path),
    access_file(Path, exist).

add_loaded_files([], Files, Files).
add_loaded_files([File|Pending], Found, Files) :-
    (   ( memberchk(File, Found) ; is_starter_file(File) )
    ->  add_loaded_files(Pending, Found, Files)
    ;   findall(Loaded, loads_file(File, Loaded), Next, Pending),
        add_loaded_files(Next, [File|Found], Files)
    ).

loads_file(File, Loaded) :-
    catch(read_source_terms(File, Terms), error(syntax_error(_), _), fail),
    member((:- Directive), Terms),
    (   is_list(Directive)
    ->  Specs = Directive
    ;   compound(Directive),
        compound_name_arguments(Directive, Name, [Specs|_]),
        memberchk(Name, [include, consult, ensure_loaded, use_module, load_files])
    ),
    ( is_list(Specs) -> member(Spec, Specs) ; Spec = Specs ),
    \+ subsumes_term(library(_), Spec),
    absolute_file_name(Spec, Loaded, [relative_to(File), file_type(prolog), access(read), file_errors(fail)]).

%!  read_source_terms(+File:atom, -Terms:list) is det.
%
%   Terms is empty unless File is a .pl file. Only its op/3 directives are run.

read_source_terms(File, Terms) :-
    (   exists_file(File), file_name_extension(_, Extension, File), downcase_atom(Extension, pl)
    ->  op(950, fx, lab_syntax:(@)),
        setup_call_cleanup(open(File, read, In, [encoding(utf8), bom(true)]), read_terms(In, Terms), close(In))
    ;   Terms = []
    ).

read_terms(In, Terms) :-
    read_term(In, Term, [module(lab_syntax)]),
    (   Term == end_of_file
    ->  Terms = []
    ;   forall(Term = (:- op(Priority, Type, Name)), op(Priority, Type, lab_syntax:Name)),
        Terms = [Term|Rest],
        read_terms(In, Rest)
    ).

%!  record_disclosure(+Scope:atom) is det.
%!  end_check_disclosure is det.
%!  has_disclosure is semidet.
%
%   Scope is `check` if only the current check has a result that may hold private text, and `submission` if that text
%   may have reached the working directory or the main server.

record_disclosure(Scope) :-
    ( disclosure(Scope) -> true ; assertz(disclosure(Scope)) ).

end_check_disclosure :-
    retractall(disclosure(check)).

has_disclosure :-
    disclosure(_),
    !.

%!  redact_value(+Value, -Shown) is det.
%
%   Shown is Value, or a placeholder if there is a disclosure and Value can carry text. A machine number, a complexity
%   class and a term that is written in check.pl cannot.

redact_value(Value, Shown) :-
    ( has_disclosure, \+ is_harmless(Value) -> Shown = '(withheld)' ; Shown = Value ).

is_harmless(Value) :-
    ( float(Value) ; integer(Value), abs(Value) < 10^12 ).
is_harmless(Value) :-
    string(Value),
    string_length(Value, Length),
    Length =< 16,
    split_string(Value, " ^+!", "", Tokens),
    forall(member(Token, Tokens), ( memberchk(Token, ["log", "sqrt", "unknown"]) ; string_length(Token, Size), Size =< 1 )).
is_harmless(Value) :-
    ground(Value),
    current_predicate(lab_checker:Name/Arity),
    functor(Head, Name, Arity),
    \+ predicate_property(lab_checker:Head, imported_from(_)),
    clause(lab_checker:Head, Body, Reference),
    clause_property(Reference, file(_)),
    sub_term(Written, Head-Body),
    Written == Value.

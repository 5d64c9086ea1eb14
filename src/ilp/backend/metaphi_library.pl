:- module(metaphi_library,
          [ metarules/1,         % +Names
            background/1,        % +Names
            install_libraries/0,
            standard_metarule/1, % -Metarule
            library_source/2     % ?Indicator, -Text
          ]).

/** <module> The shipped metarules and background libraries

A library's clauses go into the module user, beside the task's own, because a printed program must
 include them verbatim. A definition in the task overrides that of a library.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(apply), [exclude/3, maplist/2]).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_declarations).

:- dynamic requested_library/1, pending_clause/2.

%!  library_source(?Indicator, -Text:string) is nondet.
%
%   Text is a clause that a library gave the predicate, as the library spells it.

:- dynamic library_source/2.

%!  metarules(+Names:list(atom)) is det.
%
%   Declares shipped metarules. Each name is that of one metarule, an alias of one, or that of a whole set.

metarules(Names) :-
    findall(Set-Term, shipped_term(metarules, Set, Term, _), Terms),
    findall(Set-Metarule, ( member(Set-Metarule, Terms), metarule_name(Metarule, _) ), Shipped),
    forall(member_name(Names, Given),
           ( ( memberchk(_-alias(Given, Name), Terms) -> true ; Name = Given ), declare_metarules(Name, Shipped) )).

member_name(Names, Name) :-
    (   is_list(Names) -> member(Name, Names) ; Name = Names ),
    (   atom(Name) -> true ; error_at(here, "~p is not a name; write a list such as [chain]", [Name]) ).

declare_metarules(Name, Shipped) :-
    findall(Metarule, ( member(Set-Metarule, Shipped), ( Set == Name -> true ; metarule_name(Metarule, Name) ) ), Selected),
    (   Selected == []
    ->  findall(Known, ( member(Set-Metarule, Shipped), ( Known = Set ; metarule_name(Metarule, Known) ) ), All),
        throw_unknown_name("metarule", Name, All)
    ;   forall(member(Metarule, Selected), assertz(user:Metarule))
    ).

metarule_name((Metarule :- _), Name) :-
    !,
    metarule_name(Metarule, Name).
metarule_name(metarule(Name, _, _, _), Name).

throw_unknown_name(Kind, Name, All) :-
    sort(All, Sorted),
    atomic_list_concat(Sorted, ', ', Known),
    error_at(here, "there is no ~w called ~q; choose from ~w", [Kind, Name, Known]).

%!  standard_metarule(-Metarule) is nondet.
%
%   The metarules from which a task that declares none gets those that fit its arities.

standard_metarule(Metarule) :-
    findall(Term, shipped_term(metarules, _, Term, _), Terms),
    member(standard(Names), Terms),
    member(Name, Names),
    Metarule = metarule(Name, _, _, _),
    memberchk(Metarule, Terms).

%!  background(+Names) is det.
%
%   Requests one library or a list of them. They are installed when the task is complete, or when
%   one of their predicates is first called.

background(Names) :-
    forall(( member_name(Names, Name), \+ requested_library(Name) ), request_library(Name)).

request_library(Name) :-
    (   shipped_file(background, Name, _)
    ->  assertz(requested_library(Name)),
        forall(shipped_term(background, Name, Term, Text),
               (   Term = (:- Directive) -> call(metaphi_library:Directive) ; assertz(pending_clause(Term, Text)) ))
    ;   findall(Known, shipped_file(background, Known, _), All),
        throw_unknown_name("background library", Name, All)
    ).

%!  install_libraries is det.

install_libraries :-
    findall(Term-Text, retract(pending_clause(Term, Text)), Pending),
    exclude(is_defined_by_task, Pending, Needed),
    maplist(install_clause, Needed).

clause_head((Head :- _), Head) :-
    !.
clause_head(Head, Head).

is_defined_by_task(Clause-_) :-
    clause_head(Clause, Head),
    declares(Head),
    functor(Head, Name, Arity),
    \+ memberchk(Name/Arity, [body_pred/1, metarule/4, ibk/2, resource_cost/2]).

install_clause(Clause-Text) :-
    clause_head(Clause, Head),
    functor(Head, Name, Arity),
    dynamic(user:Name/Arity),
    assertz(user:Clause),
    assertz(library_source(Name/Arity, Text)).

:- multifile user:exception/3.
:- dynamic user:exception/3.

user:exception(undefined_predicate, Name/Arity, retry) :-
    functor(Head, Name, Arity),
    ( pending_clause(Head, _) ; pending_clause((Head :- _), _) ),
    !,
    install_libraries.

shipped_file(Subdirectory, Name, Path) :-
    absolute_file_name(metaphi(Subdirectory), Directory, [file_type(directory)]),
    directory_files(Directory, Entries),
    msort(Entries, Sorted),
    member(Entry, Sorted),
    file_name_extension(Base, pl, Entry),
    Name = Base,
    atomic_list_concat([Directory, Entry], /, Path).

shipped_term(Subdirectory, Name, Term, Text) :-
    shipped_file(Subdirectory, Name, Path),
    setup_call_cleanup(open(Path, read, File, [encoding(utf8)]), read_string(File, _, Source), close(File)),
    setup_call_cleanup(open_string(Source, In), with_input_context(source_terms(In, Source, Terms)), close(In)),
    member(Term-Text, Terms).

source_terms(In, Source, Terms) :-
    read_term(In, Term, [term_position(Start), module(metaphi_library)]),
    (   Term == end_of_file
    ->  Terms = []
    ;   stream_position_data(char_count, Start, From),
        character_count(In, To),
        Length is To - From,
        sub_string(Source, From, Length, _, Text),
        Terms = [Term-Text|Rest],
        source_terms(In, Source, Rest)
    ).

:- module(metaphi_declarations,
          [ make_declarations_multifile/0,
            declared/2,                % ?Declaration, -Location
            declared_rule/3,           % ?Head, -Body, -Location
            declares/1,                % +Head
            declare_background_file/2, % +File, +NextFile
            separate_background/0,
            background_clause/2,       % ?Indicator, -Location
            learner_module/1,          % ?Module
            get_setting/2,             % +Name, -Value
            register_file_name/2,      % +Name, +Path
            set_clause_location/2,     % +Clause, +Location
            file_display_name/2,       % +File, -Name
            format_location/2,         % +Location, -Text
            throw_syntax_error/2,      % +Location, +Detail
            record_exception/4,        % +Location, +Source, +Exception, +Consequence
            record_cost_exception/2,   % +Hook, +Exception
            take_exception_notes/1,    % -Notes
            format_at/4,               % +Location, +Format, +Arguments, -Text
            error_at/3                 % +Location, +Format, +Arguments
          ]).

/** <module> The declarations of a task, and their source locations

A location is a clause reference, File:Line, `here` for the directive or task that is running, or deferred(Goal) if
call(Goal, Location) computes it.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(metaphi_clause).
:- use_module(metaphi_request).

:- dynamic named_file/2, recorded_location/2, background_file/2, exception_note/2.

%!  learner_module(?Module:atom) is nondet.
%
%   A script may qualify its settings by Module.

:- dynamic learner_module/1.

learner_module(metagol).

%!  make_declarations_multifile is det.
%
%   Allows declarations at any position, in any number of files.

make_declarations_multifile :-
    forall(( multifile_declaration(Indicator), \+ current_predicate(user:Indicator) ),
           ( multifile(user:Indicator), dynamic(user:Indicator) )).

multifile_declaration(Indicator) :-
    member(Indicator, [body_pred/1, prim/1, head_pred/1, metarule/2, metarule/3, metarule/4, metarule/5,
                       ibk/2, interpreted/1, interpreted_bk/2, func_test/3, sample/2]).

%!  declare_background_file(+File:atom, +NextFile:atom) is det.
%
%   No clause of File, or of a file that it loads, is a declaration. NextFile is loaded after File. Call
%   separate_background/0 after loading.

declare_background_file(File, NextFile) :-
    absolute_file_name(File, Path),
    absolute_file_name(NextFile, NextPath),
    assertz(background_file(Path, NextPath)).

% These are called in the module user, where the two meanings of a name cannot be separated.
hook_declaration(Indicator) :-
    member(Indicator, [func_test/3, sample/2, resource_cost/2, program_cost/2, pos_cost/2, neg_cost/2, random_pos/1, random_neg/1]).

any_declaration(Indicator) :-
    (   multifile_declaration(Indicator)
    ;   hook_declaration(Indicator)
    ;   member(Indicator, [ pos/1, neg/1, test_pos/1, test_neg/1, body_pred/2, metarule/1, metarule/6, background/1,
                            functional/0, max_clauses/1, max_inv_preds/1, max_inferences/1 ])
    ).

%!  background_clause(?Indicator, -Location) is nondet.
%
%   A background file defines a predicate with a declaration's name, first at Location.

:- dynamic background_clause/2.
:- set_module(metaphi_declared:base(system)).

%!  separate_background is det.
%
%   Where a background file defines a predicate with a declaration's name, moves the clauses that other files give it
%   to the module metaphi_declared.

separate_background :-
    forall(( background_file(_, NextPath), any_declaration(Name/Arity), functor(Head, Name, Arity),
             \+ background_clause(Name/Arity, _), has_clauses(user, Head),
             % Clauses are in load order, so the scan can stop before the examples.
             once(( nth_clause(user:Head, _, First), ( clause_property(First, file(NextPath)) ; is_background_clause(First) ) )),
             is_background_clause(First)
           ),
           ( assertz(background_clause(Name/Arity, First)),
             forall(( unqualified_clause(user:Head, Body, Clause), \+ is_background_clause(Clause) ),
                    move_declaration(Head, Body, Clause))
           )).

is_background_clause(Clause) :-
    clause_property(Clause, file(File)),
    is_background_file(File, []).

is_background_file(File, Descendants) :-
    (   background_file(File, _)
    ->  true
    ;   \+ named_file(File, _),
        \+ memberchk(File, Descendants),
        ( source_file_property(File, included_in(Parent, _)) ; source_file_property(File, load_context(_, Parent:_, _)) ),
        is_background_file(Parent, [File|Descendants])
    ->  true
    ).

move_declaration(Head, Body, Clause) :-
    functor(Head, Name, Arity),
    (   hook_declaration(Name/Arity)
    ->  error_at(Clause, "~q is both a declaration and a predicate of the background; rename the latter", [Name/Arity])
    ;   assertz(metaphi_declared:(Head :- Body), Copy),
        ( clause_location(Clause, Location) -> set_clause_location(Copy, Location) ; true ),
        dynamic(user:Name/Arity),
        erase(Clause)
    ).

%!  declares(+Head) is semidet.
%
%   The task itself has a clause for Head's predicate.

declares(Head) :-
    declaring_module(Head, _).

declaring_module(Head, Module) :-
    functor(Head, Name, Arity),
    ( background_clause(Name/Arity, _) -> Module = metaphi_declared ; Module = user ),
    has_clauses(Module, Head).

has_clauses(Module, Head) :-
    functor(Head, Name, Arity),
    current_predicate(Module:Name/Arity),
    \+ predicate_property(Module:Head, imported_from(_)),
    predicate_property(Module:Head, number_of_clauses(Count)),
    Count > 0.

%!  declared_rule(+Head, -Body, -Location) is nondet.

declared_rule(Head, Body, Location) :-
    declaring_module(Head, Module),
    unqualified_clause(Module:Head, Body, Location).

%!  declared(+Declaration, -Location) is nondet.
%
%   Declaration is a fact of the task, or follows from the rule at Location.

declared(Declaration, Location) :-
    declared_rule(Declaration, Body, Location),
    (   Body == true
    ->  true
    ;   catch_background(user:Body, Exception, handle_rule_exception(Declaration, Location, Exception))
    ).

% The search does not depend on held-out examples.
handle_rule_exception(Declaration, Location, Exception) :-
    (   functor(Declaration, Name, 1), memberchk(Name, [test_pos, test_neg])
    ->  record_exception(Location, "this rule", Exception, "its further held-out examples are left out"),
        fail
    ;   exception_text(Exception, Cause),
        error_at(Location, "this rule raises an error: ~w", [Cause])
    ).

%!  record_exception(+Location, +Source:text, +Exception, +Consequence:text) is det.
%
%   Records a warning that Source, the user's code at Location, raised Exception. Only the first for each Location and
%   Consequence is kept.

record_exception(Location, Source, Exception, Consequence) :-
    (   exception_note(Location-Consequence, _)
    ->  true
    ;   exception_text(Exception, Cause),
        format_at(Location, "~w raises an error, so ~w: ~w", [Source, Consequence, Cause], Note),
        assertz(exception_note(Location-Consequence, Note))
    ).

%!  record_cost_exception(+Hook:atom, +Exception) is det.
%
%   As record_exception/4 for the cost predicate Hook/2. Throws metaphi_error/1 if it calls an undefined predicate, as then
%   the search could reject every program.

record_cost_exception(Hook, Exception) :-
    functor(Head, Hook, 2),
    once(declared_rule(Head, _, Location)),
    (   subsumes_term(error(existence_error(procedure, _), _), Exception)
    ->  exception_text(Exception, Cause),
        error_at(Location, "~w/2 raises an error: ~w", [Hook, Cause])
    ;   record_exception(Location, Hook/2, Exception, "a program has no cost and is rejected")
    ).

%!  take_exception_notes(-Notes:list(string)) is det.
%
%   Removes the warnings of record_exception/4.

take_exception_notes(Notes) :-
    findall(Note, retract(exception_note(_, Note)), Notes).

%!  get_setting(+Name:atom, -Value:number) is semidet.
%
%   The task gives the setting as Name(Value) or as metagol:Name(Value).

get_setting(Name, Value) :-
    Setting =.. [Name, Value],
    (   learner_module(Module), clause(Module:Setting, Body, Location), call(Module:Body)
    ;   Name \== timeout, declared(Setting, Location)
    ),
    !,
    (   ( integer(Value) ; Name == timeout, number(Value) ), Value >= 0
    ->  true
    ;   error_at(Location, "~q needs a non-negative integer", [Setting])
    ).

%!  register_file_name(+Name:atom, +Path:atom) is det.
%
%   Messages refer to the file at Path as Name, which the user gave.

register_file_name(Name, Path) :-
    assertz(named_file(Path, Name)).

%!  file_display_name(+File, -Name) is det.

file_display_name(File, Name) :-
    ( named_file(File, Name) -> true ; Name = File ).

%!  set_clause_location(+Clause, +Location) is det.
%
%   Messages about the asserted Clause refer to Location.

set_clause_location(Clause, Location) :-
    assertz(recorded_location(Clause, Location)).

%!  format_location(+Location, -Text:string) is det.

format_location(File:Line, Text) :-
    !,
    file_display_name(File, Name),
    format(string(Text), "~w:~w", [Name, Line]).
format_location(Location, Text) :-
    (   Location = deferred(Goal), call(Goal, Resolved)
    ;   clause_location(Location, Resolved)
    ;   source_location(File, Line), Resolved = File:Line
    ),
    !,
    format_location(Resolved, Text).
format_location(_, Text) :-
    ( named_file(_, Name) -> true ; Name = task ),
    atom_string(Name, Text).

clause_location(Clause, Location) :-
    (   recorded_location(Clause, Location)
    ->  true
    ;   blob(Clause, clause), clause_property(Clause, file(File)), clause_property(Clause, line_count(Line)), Location = File:Line
    ).

%!  format_at(+Location, +Format, +Arguments:list, -Text:string) is det.
%
%   Text is the formatted message, prefixed by Location.

format_at(Location, Format, Arguments, Text) :-
    format_location(Location, LocationText),
    copy_term(Arguments, Named, _),
    numbervars(Named, 0, _),
    format(string(Cause), Format, Named),
    format(string(Text), "~w: ~w", [LocationText, Cause]).

%!  error_at(+Location, +Format, +Arguments:list) is det.
%
%   Throws metaphi_error/1 with the formatted message, prefixed by Location.

error_at(Location, Format, Arguments) :-
    format_at(Location, Format, Arguments, Text),
    throw(metaphi_error(Text)).

%!  throw_syntax_error(+Location, +Detail) is det.
%
%   Throws metaphi_error/1 for syntax_error(Detail) at File:Line.

throw_syntax_error(File:Line, Detail) :-
    message_text(error(syntax_error(Detail), _), Cause),
    file_base_name(File, Name),
    error_at(File:Line, "~w; correct that clause of ~w, or the end of the one before", [Cause, Name]).

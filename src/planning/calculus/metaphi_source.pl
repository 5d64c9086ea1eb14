:- module(metaphi_source,
          [ load_source/1,
            source_kind/2,
            source_clause/3,
            declared/3,
            throw_source_error/3,
            format_source_error/4,
            throw_user_exception/2,
            name_variables/2
          ]).

/** <module> A user's file of $-expressions

Loads the file's clauses into the module user, and finds the source location for an error message.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(metaphi_clause).
:- use_module(metaphi_declarations, [error_at/3, register_file_name/2]).
:- use_module(metaphi_input, [open_input/2, with_input/3]).
:- use_module(metaphi_load, [load_task/2]).
:- use_module(metaphi_request, [message_text/2]).

:- autoload(library(occurs), [sub_term/2]).
:- autoload(metaphi_prolog(metaphi_prefix), [prefix_clauses/2]).

:- dynamic prefix_location/2, declared/3.

%!  source_kind(+Source:dict, -Kind:atom) is det.
%
%   Kind is `task` if the text and the files that it loads have a task's declarations and no main/1, and
%   otherwise `expressions`. No directive is executed.

source_kind(Source, Kind) :-
    _{path:Path, text:Text} :< Source,
    Seen = seen(expressions),
    (   with_input(text(Path, Text), Stream, ( source_head(Stream, [Path], Head), stops_scan(Head, Seen) ))
    ->  Kind = expressions
    ;   Seen = seen(Kind)
    ).

stops_scan(main(_), _).
stops_scan(Head, Seen) :-
    memberchk(Head, [resource_cost(_,_), pos_cost(_,_), pos(_), body_pred(_), prim(_), (:- background(_))]),
    nb_setarg(1, Seen, task),
    fail.

source_head(Stream, Ancestors, Head) :-
    repeat,
    read_term(Stream, Clause, [syntax_errors(quiet)]),
    nonvar(Clause),
    (   Clause == end_of_file
    ->  !, fail
    ;   ( Clause = (Head :- _) -> nonvar(Head) ; Head = Clause )
    ;   loaded_file(Clause, Ancestors, Path),
        setup_call_cleanup(open_input(file(Path), Inner), source_head(Inner, [Path|Ancestors], Head), close(Inner))
    ).

loaded_file((:- Directive), [Parent|Ancestors], Path) :-
    nonvar(Directive),
    ( memberchk(Directive, [include(Given), consult(Given), ensure_loaded(Given)]) -> true ; Given = Directive, is_list(Given) ),
    ( is_list(Given) -> member(Name, Given) ; Name = Given ),
    ground(Name),
    ( atomic(Name) ; Name = _/_ ),
    file_directory_name(Parent, Relative),
    absolute_file_name(Relative, Directory),
    absolute_file_name(Name, Path, [relative_to(Directory), file_type(prolog), access(read), file_errors(fail)]),
    \+ memberchk(Path, [Parent|Ancestors]).

%!  load_source(+Source:dict) is det.
%
%   Loads `text`, which is from `path` and in the paper's notation if `prefix` is true.

load_source(Source) :-
    _{path:Path, text:Text, prefix:Prefix, seed:Seed} :< Source,
    (   Prefix == true
    ->  load_prefix(Path, Text)
    ;   set_prolog_flag(optimise, true),
        style_check(-discontiguous),
        load_task([Path], Seed)
    ),
    forall(( member(Name/Arity, [def/2, action/2, estimate/2, main/1, search/1, observed/2, cost_rule/3]),
             \+ current_predicate(user:Name/Arity)
           ),
           dynamic(user:Name/Arity)),
    forall(source_clause(def(Call, _), _, _), declare_call(Call, def)),
    forall(source_clause(action(Call, _), _, _), declare_call(Call, action)).

load_prefix(Path, Text) :-
    atom_string(File, Path),
    register_file_name(File, File),
    catch(prefix_clauses(Text, Clauses), prefix_error(Line, Problem), error_at(File:Line, "~w", [Problem])),
    forall(member(Line-Clause, Clauses),
           ( assertz(user:Clause, Reference),
             assertz(prefix_location(Reference, File:Line))
           )),
    forall(( member(Name, [def, action, estimate]), current_predicate(user:Name/2) ),
           compile_predicates([user:Name/2])).

%!  declared(?Name, ?Arity, ?Kind) is nondet.
%
%   Some clause of def/2 or action/2, as Kind says, is for Name/Arity. A clause with a variable call has the
%   arity `any`.

declare_call(Call, Kind) :-
    (   callable(Call) -> functor(Call, Name, Arity, _) ; Name = [], Arity = any ),
    (   declared(Name, Arity, Kind) -> true ; assertz(declared(Name, Arity, Kind)) ).

%!  source_clause(?Head, ?Body, -Reference) is nondet.

source_clause(Head, Body, Reference) :-
    (   var(Head)
    ->  current_predicate(_, user:Head),
        \+ predicate_property(user:Head, imported_from(_)),
        \+ predicate_property(user:Head, multifile),
        predicate_property(user:Head, number_of_clauses(_))
    ;   true
    ),
    unqualified_clause(user:Head, Body, Reference).

%!  throw_source_error(+Location, +Format, +Arguments:list) is det.
%
%   Aborts the request with a message that starts with FILE:LINE. Location is clause(Reference); head(Head), the first
%   clause that matches Head; or term(Term), the clause whose subterm matches Term most closely.

throw_source_error(Location, Format, Arguments) :-
    findall(Found, once(( find_clause(Location, Found) ; Found = nowhere )), [Clause]),
    ( prefix_location(Clause, Where) -> true ; Where = Clause ),
    name_variables(Arguments, Printable),
    error_at(Where, Format, Printable).

%!  format_source_error(+Location, +Format, +Arguments:list, -Text:string) is det.
%
%   Text is the message that throw_source_error/3 would give.

format_source_error(Location, Format, Arguments, Text) :-
    catch(throw_source_error(Location, Format, Arguments), metaphi_error(Text), true).

find_clause(clause(Reference), Reference).
find_clause(head(Head), Reference) :-
    source_clause(Head, _, Reference).
find_clause(term(Term), Reference) :-
    member(Test, [=@=(Term), =(Term), same_functor(Term)]),
    member(Head, [def(_,_), main(_), _]),
    source_clause(Head, Body, Reference),
    (   Head = def(_, Process) -> Uses = Process-Body ; Uses = Head-Body ),
    sub_term(Operand, Uses),
    nonvar(Operand),
    call(Test, Operand).
find_clause(term(_), Reference) :-
    member(Head, [def(_, _), main(_)]),
    source_clause(Head, _, Reference).

same_functor(One, Other) :-
    callable(One),
    functor(One, Name, Arity),
    functor(Other, Name, Arity).

%!  throw_user_exception(+Goal, +Exception) is det.
%
%   Reports an exception from the user's Goal at the clause that raises it.

throw_user_exception(Goal, Exception) :-
    (   Exception \= error(resource_error(_), _),
        source_clause(Goal, Body, Reference),
        catch((user:Body, fail), _, true)
    ->  Location = clause(Reference)
    ;   Location = head(Goal)
    ),
    (   Exception = error(resource_error(_), _)
    ->  Text = "it ran out of memory; it may not terminate, or may have infinitely many answers"
    ;   Exception == metaphi_halt
    ->  Text = "it calls halt; remove that"
    ;   Exception = error(existence_error(procedure, Missing), _)
    ->  format(string(Text), "~q is not defined; define it, or correct its name", [Missing])
    ;   message_text(Exception, Text)
    ),
    functor(Goal, Name, Arity),
    arg(1, Goal, Subject),
    (   Arity =:= 1
    ->  throw_source_error(Location, "in ~w/1: ~w", [Name, Text])
    ;   throw_source_error(Location, "in ~w/~w for ~W: ~w",
                           [Name, Arity, Subject, [quoted(true), numbervars(true), max_depth(8)], Text])
    ).

%!  name_variables(+Term, -Copy) is det.
%
%   Copy prints with letters for the variables of Term.

name_variables(Term, Copy) :-
    copy_term(Term, Copy, _),
    numbervars(Copy, 0, _, [singletons(true)]).

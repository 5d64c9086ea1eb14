:- module(metaphi_load,
          [ load_task/2,        % +Inputs, +Seed
            load_into_module/2, % +Module, +File
            run_script_goal/1,  % :Goal
            learner_loaded/0,
            demote_errors/0
          ]).

/** <module> Loading task files into the module user

consult/1 continues after an error and executes halt/0. Here the first error ends the load with its location, and halt/0
ends only the file.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, member/2, subset/2]).
:- use_module(library(apply), [exclude/3, maplist/3, maplist/4]).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_request).
:- use_module(metaphi_declarations).
:- use_module(metaphi_fact_loader).
:- use_module(metaphi_expansion).
:- use_module(metaphi_input).
:- use_module(metaphi_load_timeout).
:- use_module(metaphi_reader).
:- use_module(metaphi_declaration_warnings).
:- use_module(metaphi_wrappers).

:- meta_predicate run_script_goal(0).

%!  learner_loaded is nondet.
%
%   The task asked for Metagol, Metaopt or library(metaphi), as a script does.

:- dynamic learner_loaded/0, is_running_script/0, load_error/1, are_errors_demoted/0, end_of_file_hook/1.

%!  load_task(+Inputs:list, +Seed:integer) is det.
%
%   Consults the Prolog files of all Inputs (see metaphi_reader) as one source. Throws metaphi_error/1 at the first error.

load_task(Inputs, Seed) :-
    make_declarations_multifile,
    maplist(open_source, Inputs, Formats, Groups),
    append(Groups, Names),
    maplist(resolve_readable_file, Names, GivenPaths),
    ( exclude(==([]), Groups, [_]) -> Paths = GivenPaths ; exclude(replace_learner_copy, GivenPaths, Paths) ),
    set_random(seed(Seed)),
    op(950, fx, user:(@)),
    patch_expansion,
    load_interruptibly(run_script_goal(load_as_one_source(Paths))),
    separate_background,
    maplist(finish_input, Formats, Inputs).

finish_input(Format, Input) :-
    ignore(finish_source(Format, Input)).

resolve_readable_file(Name, Path) :-
    (   access_file(Name, read)
    ->  catch(absolute_file_name(Name, Path), error(syntax_error(illegal_multibyte_sequence), _),
              user_error("~w: the path of the current directory is not UTF-8, so Prolog cannot open this; rename it", [Name])),
        register_file_name(Name, Path)
    ;   user_error("~w: no such file, or it cannot be read; check the path", [Name])
    ).

% Signals are blocked while a file is consulted by name, but not while a stream is.
load_as_one_source([Path]) :-
    !,
    with_input(file(Path), In, load_with_fact_runs(Path, In, [Path])).
% An included file is read in the encoding of the stream that includes it. A string's is UTF-8 only if it has a wide character.
load_as_one_source(Paths) :-
    with_output_to(string(Text), ( forall(member(Path, Paths), format(":- include(~q).~n", [Path])), write("% \u220E") )),
    setup_call_cleanup(open_string(Text, In), load_with_fact_runs(metaphi_task, In, Paths), close(In)).

%!  load_into_module(+Module:atom, +File) is det.
%
%   Loads File into Module. Throws metaphi_error/1 at the first error.

load_into_module(Module, File) :-
    absolute_file_name(File, Path),
    register_file_name(File, Path),
    run_script_goal(load_files(Module:Path, [encoding(utf8)])).

%!  run_script_goal(:Goal) is det.
%
%   Runs the user's code for its effects. Throws metaphi_error/1 if that prints or raises an error.

run_script_goal(Goal) :-
    setup_call_cleanup(asserta(is_running_script, Reference),
                       without_halt(ignore(catch(Goal, Error, print_message(error, unhandled(Error))))),
                       ( erase(Reference), forall(retract(end_of_file_hook(Hook)), erase(Hook)) )),
    (   retract(load_error(Text))
    ->  throw(metaphi_error(Text))
    ;   true
    ).

%!  demote_errors is det.
%
%   From now on, errors other than syntax errors and metaphi_error/1 are warnings, so that a learned program is not lost
%   when a later directive uses an unsupported feature of the learner.

demote_errors :-
    assertz(are_errors_demoted).

:- multifile user:message_hook/3, user:prolog_load_file/2.
:- dynamic user:message_hook/3, user:prolog_load_file/2.

user:message_hook(Message, Kind, _) :-
    is_running_script,
    ( Kind == error ; Kind == warning ),
    \+ metaphi_foreign:in_limited_call,    % what the background prints is not an error in the file
    !,
    handle_message(Message, Kind).

handle_message(io_warning(_, Text), _) :-
    sub_atom(Text, _, _, _, 'UTF-8'),
    source_location(File, Line),
    !,
    catch(error_at(File:Line, "this is not UTF-8 text; save the file as UTF-8", []), Error, handle_error(Error)).
handle_message(Message, _) :-
    message_exception(Message, Exception),
    !,
    handle_error(Exception).
handle_message(Message, error) :-
    !,
    handle_error(Message).
handle_message(Message, _) :-
    compound(Message),
    compound_name_arity(Message, discontiguous, _).
handle_message(_, _) :-
    load_error(_).
handle_message(goal_failed(_, _), _) :-
    are_errors_demoted.
handle_message(init_goal(failed, _, _), _) :-
    are_errors_demoted.

message_exception(unhandled(Exception), Exception).
message_exception(unhandled_exception(Exception), Exception).
message_exception(initialization_error(_, Exception, _), Exception).
message_exception(error(Formal, Context), error(Formal, Context)).

handle_error(metaphi_halt) :-
    !,
    end_loading.
% Data that was saved from a top level starts with its `true.`, which means nothing.
handle_error(error(permission_error(modify, static_procedure, true/0), _)) :-
    !.
handle_error(Error) :-
    error_text(Error, Text),
    (   are_errors_demoted, Error \= error(syntax_error(_), _), Error \= metaphi_error(_)
    ->  format(user_error, "warning: ~w~n", [Text])
    ;   ( load_error(_) -> true ; assertz(load_error(Text)) ),
        end_loading
    ).

end_loading :-
    asserta(user:term_expansion(_, end_of_file), Hook),
    assertz(end_of_file_hook(Hook)).

error_text(metaphi_error(Text), Text) :-
    !.
error_text(error(syntax_error(Detail), Context), Text) :-
    syntax_error_location(Context, File, Line),
    !,
    catch(throw_syntax_error(File:Line, Detail), metaphi_error(Text), true).
error_text(error(existence_error(procedure, Missing), _), Text) :-
    strip_module(Missing, _, Name/Arity),
    is_declaration(Name/Arity),
    !,
    format_location(here, Location),
    format(string(Text), "~w: ~q is not defined; to declare it, write a fact without `:-`", [Location, Name/Arity]).
error_text(Error, Text) :-
    ( Error = error(Formal, context(_, Detail)) -> Bare = error(Formal, context(_, Detail)) ; Bare = Error ),
    ( subsumes_term(error(_, _), Bare) -> exception_text(Bare, Cause) ; message_text(Bare, Cause) ),
    format_location(here, Location),
    format(string(Text), "~w: ~w", [Location, Cause]).

syntax_error_location(file(File, Line, _, _), File, Line).
syntax_error_location(stream(_, Line, _, _), File, Line) :-
    source_location(File, _).

% For the files that a task includes or consults.
:- multifile prolog:open_source_hook/3.

prolog:open_source_hook(Path, In, _) :-
    is_running_script,
    \+ is_system_file(Path),
    open_input(file(Path), In).

is_system_file(Path) :-
    current_prolog_flag(home, Home),
    sub_atom(Path, 0, _, _, Home).

% The learner is already loaded, whatever path a script gives for it.
user:prolog_load_file(_:Spec, _) :-
    is_running_script,
    names_learner(Spec),
    assertz(learner_loaded).

user:prolog_load_file(_:Spec, _) :-
    is_running_script,
    Spec \= library(_),
    \+ ( source_location(Loader, _), is_system_file(Loader) ),
    absolute_file_name(Spec, Path, [file_type(source), access(read), file_errors(fail)]),
    \+ is_system_file(Path),
    replace_learner_copy(Path).

% Scripts written for YAP limit their time with this library.
user:prolog_load_file(Module:library(timeout), _) :-
    is_running_script,
    use_module(Module:library(dialect/sicstus/timeout)).

% Succeeds if the file at Path is a copy of Metagol or Metaopt, going by its module declaration. Metaphi's predicates
% are then visible in that module.
replace_learner_copy(Path) :-
    read_module_declaration(Path, Module, Exports),
    (   Module == metagol
    ->  true
    ;   member(Interface, [[learn/2, learn/3, learn_seq/2, pprint/1], [metagol/2, metaopt/2, metagolo/2]]),
        subset(Interface, Exports)
    ->  add_import_module(Module, metagol, start),
        assertz(learner_module(Module))
    ),
    assertz(learner_loaded).

read_module_declaration(Path, Module, Exports) :-
    exists_file(Path),
    setup_call_cleanup(open(Path, read, In, [encoding(octet), bom(true)]),
                       with_input_context(read_first_term(In, Term)),
                       close(In)),
    subsumes_term((:- module(_, _)), Term),
    Term = (:- module(Module, Exports)),
    atom(Module),
    is_list(Exports).

read_first_term(In, Term) :-
    read_term(In, First, [syntax_errors(quiet)]),
    ( subsumes_term((:- encoding(_)), First) -> read_first_term(In, Term) ; Term = First ).

names_learner(Spec) :-
    last_segment(Spec, Segment),
    file_base_name(Segment, Base),
    file_name_extension(Name, _, Base),
    member(Learner, [metagol, metaopt, metaphi]),
    (   Name == Learner
    ;   Learner \== metaphi,
        sub_atom(Name, 0, _, _, Learner),
        \+ absolute_file_name(Spec, _, [file_type(prolog), access(read), file_errors(fail)])
    ),
    !.

last_segment(Spec, Spec) :-
    atomic(Spec),
    !.
last_segment(Spec, Segment) :-
    compound(Spec),
    compound_name_arity(Spec, _, Arity),
    arg(Arity, Spec, Last),
    last_segment(Last, Segment).

:- module(metaphi_state, []).

/** <module> The saved states that the command starts from

Compiling the common libraries at every start would take longer than most searches do. Every module in a state
adds to its start-up time, so the planner has one without the learner.
*/

:- set_module(base(system)).

:- create_prolog_flag(metaphi_embedded, true, []).

:- use_module(library(lists), []).
:- use_module(library(apply), []).
:- use_module(library(pairs), []).
:- use_module(library(error), []).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_request, []).

state_modules(learner, [metaphi_learn, metaphi_metagol, metaphi_growth, metaphi_post_analysis]).
state_modules(planner, [metaphi_calculus]).

%!  save(+State:atom, +File) is det.

save(State, File) :-
    state_modules(State, Modules),
    forall(lists:member(Module, Modules), use_module(metaphi_prolog(Module), [])),
    retractall(user:file_search_path(metaphi_prolog, _)),
    atom_concat(File, '.packed', Packed),
    omit_unused_definitions,
    qsave_program(Packed, [autoload(false), goal(true), toplevel(halt), class(development)]),
    setup_call_cleanup(( zip_open(Packed, read, From, []), zip_open(File, write, To, []) ),
                       forall(( zipper_members(From, Names), lists:member(Name, Names) ), copy_uncompressed(From, Name, To)),
                       ( zip_close(From), zip_close(To) )),
    delete_file(Packed).

% Each of these would be a directive to run at every start: what only the tracer reads, the built-ins that the engine
% has already, and the code that writes states.
omit_unused_definitions :-
    use_module(library(qsave), []),
    wrap(qsave:save_attribute(_, Attribute), metaphi, Attributed,
         ( memberchk(Attribute, [nodebug, notrace]) -> true ; Attributed )),
    wrap(qsave:save_predicate(Head, _), metaphi, Saved, ( metaphi_state:is_unused(Head) -> true ; Saved )).

:- public is_unused/1.

is_unused(system:Head) :-
    predicate_property(system:Head, foreign).
is_unused(qsave:Head) :-
    functor(Head, Name, _),
    \+ sub_atom(Name, 0, _, _, restore_),
    \+ predicate_property(qsave:Head, multifile).

% Inflating the state would be a tenth of the start-up.
copy_uncompressed(From, Name, To) :-
    zipper_goto(From, file(Name)),
    setup_call_cleanup(( zipper_open_current(From, In, [type(binary)]),
                         zipper_open_new_file_in_zip(To, Name, Out, [method(store)])
                       ),
                       copy_stream_data(In, Out),
                       ( close(In), close(Out) )).

%!  restore is det.
%
%   Initialises a process that has just started from the state. Its last argument is the resource directory.

restore :-
    current_prolog_flag(argv, Arguments),
    lists:last(Arguments, Resources),
    assertz(user:file_search_path(metaphi, Resources)),
    assertz(user:file_search_path(metaphi_prolog, metaphi(prolog))),
    set_prolog_gc_thread(false),
    set_prolog_flag(on_warning, print),
    set_prolog_flag(on_error, print),
    set_prolog_flag(encoding, utf8),
    set_stream(user_error, encoding(utf8)),
    set_stream(user_error, alias(user_output)),
    set_output(user_error).

% A module in the state was compiled from another directory than the installed one. Without this, a module that is
% loaded later would load it a second time.

:- multifile user:prolog_load_file/2.
:- dynamic user:prolog_load_file/2.

user:prolog_load_file(Importer:Module, Options) :-
    atom(Module),
    sub_atom(Module, 0, _, _, metaphi_),
    sub_atom(Importer, 0, _, _, metaphi),
    module_property(Module, file(_)),
    import_loaded_module(Module, Importer, Options).

% The autoloader names a module by its source file, which would be compiled again.
user:prolog_load_file(Importer:Source, Options) :-
    atom(Source),
    sub_atom(Importer, 0, _, _, metaphi),
    file_name_extension(Module, pl, Source),
    file_base_name(Module, Name),
    sub_atom(Name, 0, _, _, metaphi_),
    load_files(Importer:Module, Options).

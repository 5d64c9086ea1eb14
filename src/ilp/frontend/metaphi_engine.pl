:- module(metaphi_engine, []).

/** <module> Loading the engine into plain SWI-Prolog

The command is linked with the engine, so this module does nothing in its saved state.
*/

:- set_module(base(system)).
:- use_module(metaphi_declarations).

% The flag is tested at load time, not compile time, because the command and the library share the compiled modules.
load_engine :-
    current_prolog_flag(metaphi_embedded, true),
    !.
load_engine :-
    module_property(metaphi_engine, file(File)),
    file_directory_name(File, Modules),
    file_directory_name(Modules, Resources),
    assertz(user:file_search_path(metaphi, Resources)),
    assertz(user:file_search_path(metaphi_prolog, Modules)),
    use_foreign_library(metaphi('engine.so'), install_engine),
    make_declarations_multifile.

:- load_engine.

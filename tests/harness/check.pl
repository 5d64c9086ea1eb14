/* SWI-Prolog's check/0 on all of our modules

Run in the build directory. First loads or declares what is otherwise defined at run time: the background libraries
that the modules call, the predicates of a user's file, and the foreign predicates that only the command registers.
*/

:- use_module(library(check)).

:- dynamic user:(pos/1, def/2, action/2, estimate/2, main/1, search/1, observed/2, cost_rule/3).
:- dynamic metaphi_foreign:(native/3, run_process/5, calculus_cost/2, calculus_timed_out/2, calculus_plan/2).

check_modules :-
    expand_file_name('share/metaphi/prolog/*.pl', All),
    select('share/metaphi/prolog/metaphi_state.pl', All, Files),
    load_files(Files, [if(not_loaded), imports([])]),
    metaphi_table_task:load_operators,
    metaphi_heuristic:import_primitives(checked_heuristic),
    forall(( current_module(Module), sub_atom(Module, 0, _, _, metaphi), module_property(Module, file(File)),
             import_module(Module, user)
           ),
           print_message(warning, format("~w inherits from the user's module; set its base to system", [File]))),
    check.

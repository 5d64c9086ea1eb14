:- module(metaphi_heuristic, [load_heuristic/2, run_heuristic/2, import_primitives/1]).

/** <module> Heuristics written in Prolog

Each is loaded into a module of its own, which sees the primitives of background/graphs.pl.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(apply), [foldl/4]).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_declarations, [register_file_name/2]).
:- use_module(metaphi_input, [with_input/3]).
:- use_module(metaphi_load, [run_script_goal/1]).
:- use_module(metaphi_execution, [with_findall_cleanup/1]).
:- use_module(metaphi_request).
:- use_module(metaphi_wrappers).

%!  import_primitives(+Module:atom) is det.
%
%   Makes the primitives visible in Module. Predicates defined in Module override them.

import_primitives(Module) :-
    (   current_predicate(metaphi_graphs:covered/1)
    ->  true
    ;   load_files(metaphi_graphs:metaphi(background/graphs), [encoding(utf8)]),
        assertz(metaphi_graphs:background(graphs))
    ),
    set_module(Module:base(metaphi_graphs)).

%!  load_heuristic(+Request:dict, -Result:dict) is det.
%
%   Loads Request.text. Result has the module and the predicate to call there, or else the composition
%   that the text names.

load_heuristic(Request, Result) :-
    gensym(metaphi_heuristic_, Module),
    import_primitives(Module),
    atom_string(Name, Request.name),
    register_file_name(Name, Module),
    with_input(text(Module, Request.text), In, run_script_goal(load_files(Module:Module, [stream(In)]))),
    (   source_file_property(Module, module(DefiningModule))
    ->  import_primitives(DefiningModule)
    ;   DefiningModule = Module
    ),
    atom_string(ProblemPredicate, Request.predicate),
    (   member(Entry, [heuristic, ProblemPredicate]), defines_predicate(DefiningModule, Entry/2)
    ->  Result = _{module: DefiningModule, entry: Entry}
    ;   defines_predicate(DefiningModule, composition/1),
        DefiningModule:composition(Composition), atomic(Composition)
    ->  atom_string(Composition, Text),
        Result = _{composition: Text}
    ;   user_error("~w: the file defines none of heuristic/2, ~w/2 and composition/1; add one",
                   [Name, ProblemPredicate])
    ).

defines_predicate(Module, Name/Arity) :-
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, implementation_module(Module)).

%!  run_heuristic(+Request:dict, -Inferences:integer) is det.
%
%   Runs a loaded heuristic on the current graph, and passes its answer to C.

run_heuristic(Request, Inferences) :-
    atom_string(Module, Request.module),
    atom_string(Entry, Request.entry),
    Limit = Request.limit,
    Counter = counter(0),
    CountedGoal = metaphi_heuristic:call_counting_inferences(Entry, Module, Counter),
    Goal = with_findall_cleanup(metaphi_foreign:limited(CountedGoal, Limit, Outcome)),
    ( Module == metaphi_candidate -> call(Goal) ; reset_run_state(Module, Request.seed), without_halt(Goal) ),
    arg(1, Counter, Inferences),
    check_outcome(Outcome, Entry, Limit).

% Resetting takes longer than a run on a small graph, and the learner's candidates do not need it.
reset_run_state(Module, Seed) :-
    set_random(seed(Seed)),
    ( current_table(Module:_, _) -> abolish_all_tables ; true ).

call_counting_inferences(Entry, Module, Counter) :-
    statistics(inferences, Before),
    call_entry_point(Entry, Module),
    statistics(inferences, After),
    Inferences is After - Before,
    nb_setarg(1, Counter, Inferences).

call_entry_point(heuristic, Module) :-
    !,
    Module:heuristic(state(0), Cover),
    (   nonvar(Cover), Cover = state(State), metaphi_foreign:native(answer, [State], _)
    ->  true
    ;   user_error("heuristic/2 gave ~W; it must give a state", [Cover, [quoted(true), max_depth(8)]])
    ).
call_entry_point(Entry, Module) :-
    metaphi_foreign:native(edges, [], Endpoints),
    pair_endpoints(Endpoints, Edges),
    call(Module:Entry, Edges, Solution),
    (   is_list(Solution), foldl(element_vertices, Solution, Vertices, []),
        catch(metaphi_foreign:native(choose, Vertices, _), error(_, _), fail)
    ->  true
    ;   user_error("~w/2 gave ~W; it must give a list of the graph's vertices, or of its edges as U-V",
                   [Entry, Solution, [quoted(true), max_depth(8)]])
    ).

pair_endpoints([], []).
pair_endpoints([From, To|Endpoints], [From-To|Edges]) :-
    pair_endpoints(Endpoints, Edges).

element_vertices(Item, Vertices, Rest) :-
    ( nonvar(Item), Item = From-To -> Vertices = [From, To|Rest] ; Vertices = [Item|Rest] ).

check_outcome(true, _, _).
check_outcome(false, Entry, _) :-
    user_error("~w/2 failed; it must give an answer on every graph", [Entry]).
check_outcome(limit, Entry, Limit) :-
    user_error("~w/2 ran out of stack or of its ~D inferences; does it loop?", [Entry, Limit]).
check_outcome(stopped, Entry, _) :-
    user_error("~w/2 gave no answer in time", [Entry]).
check_outcome(raised(error(existence_error(procedure, _:Indicator), _)), _, _) :-
    !,
    user_error("the heuristic calls ~q, which is not defined; define it or correct the name", [Indicator]).
check_outcome(raised(Error), Entry, _) :-
    ( Error = error(Formal, _) -> message_text(error(Formal, _), Cause) ; term_string(Error, Cause) ),
    user_error("~w/2 raised an error: ~w", [Entry, Cause]).

:- module(metaphi_compose, [compose/2]).

/** <module> The learning tasks from which `metaphi evolve` composes heuristics

A heuristic has two parts: heuristic/2 builds a cover step by step and passes it to improve/2. The
learner searches for each in turn, with the other held fixed, until neither gets better.

The search uses an abstraction of the primitives, in which a state is the number of steps left to a
cover. That cheaply rejects the programs that are not heuristics. Each remaining program is raced with
the real primitives in compose.c, which returns its cost.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, is_set/1, member/2, select/3]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_keys_values/3]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_examples).
:- use_module(metaphi_heuristic).
:- use_module(metaphi_program).
:- use_module(metaphi_search).
:- use_module(metaphi_task).

:- dynamic leader/2, cached_cost/2.

%!  compose(+Request:dict, -Program:string) is det.
%
%   Program is the text of the best heuristic found, with up to Request.max_clauses clauses in each
%   part.

compose(Request, Program) :-
    import_primitives(metaphi_candidate),
    make_declarations_multifile,
    retractall(cached_cost(_, _)),
    retractall(leader(_, _)),
    assertz(leader(improve, [(improve(A, B) :- prune(A, B))])),
    search_alternately(heuristic, improve, Request.max_clauses),
    findall(Line,
            ( member(Part, [heuristic, improve]), leader(Part, PartClauses),
              member(Clause, PartClauses), clause_text(Clause, Line) ),
            Lines),
    with_output_to(string(Program), forall(member(Line, Lines), format("~w~n", [Line]))).

search_alternately(Part, Other, MaxClauses) :-
    set_initial_covers(Part),
    !,
    findall(Clauses, leader(Part, Clauses), Before),
    findall(Declaration, part_declaration(Part, Other, Declaration), Declarations),
    with_clauses(user, Declarations, search_part(Part, MaxClauses, Result)),
    findall(Clauses, leader(Part, Clauses), After),
    (   ( Before =@= After ; get_dict(interrupted, Result, true) )
    ->  true
    ;   search_alternately(Other, Part, MaxClauses)
    ).
search_alternately(_, _, _).

% All improvements start from the same covers, so those are built once. Fails after SIGINT.
set_initial_covers(heuristic) :-
    metaphi_foreign:native(start_empty, [], []).
set_initial_covers(improve) :-
    leader(heuristic, Clauses),
    with_clauses(metaphi_candidate, [improve(A, A)|Clauses], metaphi_foreign:native(start_built, [], [])).

search_part(Part, MaxClauses, Result) :-
    part_example(Part, Example),
    parse_examples(here, [Example], Positives),
    make_task(Positives, [], Task),
    search_task(Task, [cost(user), max_clauses(MaxClauses), jobs(1), timeout(1.0e9)], Result).

:- meta_predicate with_clauses(+, +, 0).

with_clauses(Module, Clauses, Goal) :-
    setup_call_cleanup(maplist(add_clause(Module), Clauses, References), once(Goal), maplist(erase, References)).

add_clause(Module, Clause, Reference) :-
    assertz(Module:Clause, Reference).

part_example(heuristic, heuristic(2, 0)).
part_example(improve, improve(0, 0)).

part_declaration(heuristic, _,
                 (metarule(step, [Q], [heuristic,A,B], [[Q,A,C],[heuristic,C,B]]) :- dif(Q, improve), body_pred(Q/2))).
part_declaration(heuristic, _, (metarule(finish, [Q], [heuristic,A,B], [[Q,A,B]]) :- Q = improve)).
part_declaration(improve, _, metarule(ident, [Q], [improve,A,B], [[Q,A,B]])).
part_declaration(improve, _, metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]])).
part_declaration(improve, _, metarule(persist, [P,Q], [P,A,B], [[persist,A,B,Q]])).
part_declaration(improve, _, ibk([persist,A,B,Q], [[Q,A,B]])).
part_declaration(Part, Other,
                 (program_cost(Clauses, Cost) :- metaphi_compose:evaluate_program(Part, Other, Clauses, Cost))).
part_declaration(Part, _, Declaration) :-
    setof(Fact, abstract_fact(Part, Name, Fact), Facts),
    member(Declaration, [body_pred(Name/2)|Facts]).

abstract_fact(heuristic, improve, improve(0, 0)).
abstract_fact(Part, Name, Fact) :-
    metaphi_graphs:role(Name, Role),
    abstract_transition(Role, Part, Before, After),
    Fact =.. [Name, Before, After].

% A reduction alone never completes a cover.
abstract_transition(pick, heuristic, 2, 1).
abstract_transition(pick, heuristic, 1, 0).
abstract_transition(reduce, heuristic, 2, 1).
abstract_transition(improve, improve, 0, 0).

:- public evaluate_program/4.

% The order of the clauses is canonicalised here, so that each program is raced once.
evaluate_program(Part, Other, Unordered, Cost) :-
    map_list_to_pairs(clause_sort_key, Unordered, Pairs),
    keysort(Pairs, Sorted),
    pairs_keys_values(Sorted, SortKeys, PartClauses),
    is_irredundant(SortKeys, PartClauses),
    leader(Other, Fixed),
    (   Part == heuristic
    ->  append(PartClauses, Fixed, Clauses), RacedClauses = Clauses
    ;   append(Fixed, PartClauses, Clauses), RacedClauses = [(heuristic(A, B) :- improve(A, B))|PartClauses]
    ),
    maplist(clause_text, Clauses, Lines),
    term_hash(Lines, Key),
    (   cached_cost(Key, Lines-Cost)
    ->  true
    ;   with_clauses(metaphi_candidate, RacedClauses, metaphi_foreign:native(race, [], [Cost, IsLeader])),
        assertz(cached_cost(Key, Lines-Cost)),
        ( IsLeader == 1 -> retractall(leader(Part, _)), assertz(leader(Part, PartClauses)) ; true )
    ).

clause_sort_key((Head :- Body), Name-Rank) :-
    functor(Head, Name, _),
    (   Body = (Step, heuristic(_, _)), functor(Step, Primitive, _), metaphi_graphs:role(Primitive, Role)
    ->  ( Role == reduce -> Rank = 1-Primitive ; Rank = 2-pick )
    ;   Rank = 3-rest
    ).

% Picks and improvements always succeed, so a second such clause is unreachable. Each further use of
% persist/3 would multiply the running time.
is_irredundant(SortKeys, Clauses) :-
    is_set(SortKeys),
    \+ ( select((_ :- persist(_, _, _)), Clauses, Others), memberchk((_ :- persist(_, _, _)), Others) ).

:- module(metaphi_fact_loader, [load_with_fact_runs/3]).

/** <module> Loading long runs of facts

The loader spends two thirds of its time on looking for something to expand in each clause, and a ground fact has
nothing to expand. Storing such facts directly takes a task with 300,000 of them from 3.1 s to 1.2 s.
*/

:- set_module(base(system)).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_expansion, [has_no_dict_function/1]).

%!  load_with_fact_runs(+Source:atom, +In:stream, +Paths:list(atom)) is det.
%
%   Loads the stream into the module user under the name Source. It is, or includes, the files at Paths.

load_with_fact_runs(Source, In, Paths) :-
    count_system_expansions(Expansions),
    setup_call_cleanup(assertz((user:term_expansion(Fact, []) :- metaphi_fact_loader:store_fact_run(Fact, Source, Paths,
                                                                                                    Expansions)), Hook),
                       load_files(user:Source, [stream(In)]),
                       erase(Hook)).

count_system_expansions(Count2-Count4) :-
    predicate_property(system:term_expansion(_, _), number_of_clauses(Count2)),
    ( predicate_property(system:term_expansion(_, _, _, _), number_of_clauses(Count)) -> Count4 = Count ; Count4 = 0 ).

:- public store_fact_run/4.

% While a term is expanded, prolog_load_context/2 does not name the source of an included file in every release.
store_fact_run(First, Source, Paths, Expansions) :-
    continues_fact_run(First),
    prolog_load_context(term, Term),
    Term == First,
    predicate_property(user:term_expansion(_, _), number_of_clauses(1)),
    \+ clause(user:term_expansion(_, _, _, _), _),
    count_system_expansions(Expansions),
    prolog_load_context(module, user),
    prolog_load_context(file, Path),
    memberchk(Path, Paths),
    prolog_load_context(stream, In),
    stream_property(In, reposition(true)),
    store_clause(First, Source),
    repeat,
    stream_property(In, position(Before)),
    (   read_term(In, Fact, [module(user), syntax_errors(quiet)]),
        continues_fact_run(Fact)
    ->  store_clause(Fact, Source),
        fail
    ;   !,
        set_stream_position(In, Before)
    ).

% The first fact of each predicate goes through the standard loader.
continues_fact_run(Fact) :-
    compound(Fact),
    ground(Fact),
    Fact \= _:_,
    Fact \= [_|_],
    has_local_attribute(user:Fact, number_of_clauses, _),
    has_no_dict_function(Fact).

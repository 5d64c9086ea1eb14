:- module(metaphi_post_analysis,
          [analyse_result/2, unloaded_clauses/2, measurable_texts/2, reported_disagreement/1, search_again/3]).

/** <module> Post-analysis of a learning result: disagreements within the Pareto front, and programs to profile */

:- set_module(base(system)).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(metaphi_clause).
:- use_module(metaphi_disagreement).
:- use_module(metaphi_learn).
:- use_module(metaphi_measurement).
:- use_module(metaphi_program).
:- use_module(metaphi_search).
:- use_module(metaphi_session).
:- use_module(metaphi_wrappers).

%!  reported_disagreement(?Difference) is nondet.
%
%   The disagreements that analyse_result/2 has reported (see find_disagreement/3), the latest first. None is reported
%   twice.

:- dynamic reported_disagreement/1.

%!  analyse_result(+Request:dict, -Json:dict) is det.
%
%   Analyses the session's result, drawing samples with Request's `seed`. Json has the `disagreement` or null, and the
%   `program_texts` of measurable_texts/2. If Request is `interactive`, a row on which a table's two best formulas
%   differ is also a disagreement.

analyse_result(Request, _{disagreement:Disagreement, program_texts:Texts}) :-
    get_session_result(Result),
    findall(Probe, reported_disagreement(disagreement(_, Probe, _)), Skipped),
    (   next_disagreement(Request, Result, Skipped, Difference)
    ->  asserta(reported_disagreement(Difference)),
        disagreement_to_json(Difference, Disagreement)
    ;   Disagreement = null
    ),
    measurable_texts(Result, Texts).

next_disagreement(Request, Result, Skipped, Difference) :-
    _{program:Program, iterations:[_, _|_]} :< Result,
    unloaded_clauses(Program, Program),
    get_dict(seed, Request, Seed),
    set_random(seed(Seed)),
    without_halt(find_disagreement(Result, Skipped, Difference)).
next_disagreement(Request, _, Skipped, disagreement(row, answers(Query), [[Chosen], [Alternative]])) :-
    get_dict(interactive, Request, true),
    current_predicate(metaphi_fill:ambiguous_row/3),
    metaphi_fill:ambiguous_row(Query, Chosen, Alternative),
    \+ memberchk(answers(Query), Skipped).

%!  search_again(+Task:dict, +Options:list, -Result:dict) is det.
%
%   As search_task/3, and Result becomes the session's only one.

search_again(Task, Options, Result) :-
    search_task(Task, Options, Result),
    ( get_dict(exception, Result, [Exception]) -> throw(Exception) ; true ),
    start_session(Options),
    new_call_id(Call),
    store_result(Call, Result).

%!  measurable_texts(+Result:dict, -Texts:list) is det.
%
%   Texts has, for each solution of the Pareto front, the program text to pass to growth.h, or null if its growth cannot
%   be measured.

measurable_texts(Result, Texts) :-
    _{task:Task, iterations:Solutions} :< Result,
    _{examples:Examples, tests:Tests} :< Task,
    append(Examples, Tests, All),
    (   ( has_samples ; choose_examples(All) )
    ->  foldl(measurable_text, Solutions, Texts, Solutions, _)
    ;   findall(null, member(_, Solutions), Texts)
    ).

% An earlier solution cannot be loaded if a script has already defined the final one.
measurable_text(Solution, Text, [_|Later], Later) :-
    get_dict(program, Solution, Program),
    (   last(Later, Best), get_dict(program, Best, BestProgram), \+ unloaded_clauses(BestProgram, BestProgram)
    ->  Text = null
    ;   unloaded_clauses(Program, Missing),
        maplist(clause_text, Missing, Lines),
        atomic_list_concat(Lines, '\n', Joined),
        atom_string(Joined, Text)
    ).

%!  unloaded_clauses(+Program:list, ?Missing:list) is semidet.
%
%   Missing is Program, or [] if a script has already defined Program, as learn_seq/2 does.

unloaded_clauses(Program, Missing) :-
    (   forall(( member(Clause, Program), Clause \= (:- _) ), is_loaded(Clause)) -> Missing = [] ; Missing = Program ).

is_loaded(Clause) :-
    ( Clause = (Head :- Body) -> true ; Head = Clause, Body = true ),
    functor(Head, Name, Arity),
    current_predicate(user:Name/Arity),
    functor(Pattern, Name, Arity),
    predicate_property(user:Pattern, dynamic),
    unqualified_clause(user:Pattern, Defined),
    Pattern-Defined =@= Head-Body,
    !.

:- module(metaphi,
          [ learn/2,            % +Positives, +Negatives
            learn/3,            % +Positives, +Negatives, -Program
            learn/4,            % +Positives, +Negatives, -Program, +Options
            learn_seq/2,        % +Tasks, -Program
            pprint/1,           % +Program
            metagol/2,          % +Positives, +Negatives
            metaopt/2,
            metagolo/2,
            get_best_program/1, % -Program
            metarules/1,        % +Names
            background/1,       % +Names
            op(950, fx, @)
          ]).

/** <module> Learning efficient logic programs from examples

The predicates of Metagol and Metaopt, on Metaphi's engine. The task's declarations and background
are those of the module user.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(error), [domain_error/2, must_be/2, type_error/2]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_engine).
:- use_module(metaphi_examples).
:- use_module(metaphi_hypothesis).
:- use_module(metaphi_library).
:- use_module(metaphi_metagol, []).
:- use_module(metaphi_program).
:- use_module(metaphi_search).
:- use_module(metaphi_session).
:- use_module(metaphi_task).

:- dynamic best_program/1, known_metarules/1.

%!  learn(+Positives:list, +Negatives:list) is nondet.
%
%   Prints a smallest program that proves the positives and none of the negatives.

learn(Positives, Negatives) :-
    learn(Positives, Negatives, Program),
    pprint(Program).

%!  learn(+Positives:list, +Negatives:list, -Program:list) is nondet.
%
%   Program is a smallest program, as a list of sub(Metarule, Predicate, Arity, Values) with the
%   last clause first. Backtracking gives further programs, the smaller ones first.

learn(Positives, Negatives, Program) :-
    learn(Positives, Negatives, Program, []).

%!  learn(+Positives:list, +Negatives:list, -Program:list, +Options:list) is nondet.
%
%   As learn/3, cheapest programs first. Options:
%
%     - cost(+Cost): size (the default), tree, runtime, resource or user
%     - aggregate(+Function): sum (the default) or max
%     - max_clauses(+N), max_inferences(+N), timeout(+Seconds), jobs(+N), memory(+Bytes)
%     - disable(+Rules): a list of pruning rules to switch off
%     - validate(+Switch): off (the default) or on, to compare each cheaper program with the one before on sample/2
%     - clauses(-Clauses): the program as Prolog terms
%     - noise(Boolean): minimise size plus wrong examples first
%     - statistics(-Dict): status, cost, clauses, size, description_length (with noise), seconds, searched_up_to, notes and stats

learn(Positives, Negatives, Program, Given) :-
    must_be(list, Given),
    maplist(check_option, Given),
    maplist(parse_examples(here), [Positives, Negatives], [PositiveGoals, NegativeGoals]),
    capture_examples([Positives/Negatives]),
    make_task(PositiveGoals, NegativeGoals, Task),
    get_dict(metarules, Task, Metarules),
    replace_fact(known_metarules(Metarules)),
    command_line_options(CommandLineOptions),
    append([CommandLineOptions, Given, [cost(size)]], Options),
    new_call_id(CallId),
    run_search(CallId, Task, Options, First),
    (   Result = First
    ;   get_dict(status, First, optimal),
        next_result(CallId, Task, Options, First, Result)
    ),
    get_dict(substitutions, Result, Program),
    maplist(unify_output_option(Result), Given).

check_option(Option) :-
    must_be(compound, Option),
    (   Option =.. [Name, Value],
        memberchk(Name-Type, [ cost-atom, aggregate-oneof([sum, max]),
                               max_clauses-nonneg, max_inferences-positive_integer, timeout-number,
                               jobs-positive_integer, memory-positive_integer, noise-boolean, clauses-any,
                               disable-list(atom),
                               validate-oneof([on, off]), statistics-any ])
    ->  must_be(Type, Value)
    ;   domain_error(learn_option, Option)
    ).

unify_output_option(Result, Option) :-
    (   Option = clauses(Clauses)
    ->  get_dict(program, Result, Clauses)
    ;   Option = statistics(Statistics)
    ->  findall(Key-Value,
                ( member(Key, [status, cost, clauses, size, description_length, seconds, searched_up_to, notes, stats, validation]),
                  get_dict(Key, Result, Value)
                ),
                Pairs),
        dict_pairs(Statistics, statistics, Pairs)
    ;   true
    ).

replace_fact(Fact) :-
    functor(Fact, Name, Arity),
    functor(Old, Name, Arity),
    retractall(Old),
    assertz(Fact).

run_search(CallId, Task, Options, Result) :-
    search_task(Task, Options, Result),
    ( get_dict(substitutions, Result, Program) -> replace_fact(best_program(Program)) ; retractall(best_program(_)) ),
    report_result(CallId, Result),
    rethrow_exception(Result),
    \+ get_dict(status, Result, none).

rethrow_exception(Result) :-
    ( get_dict(exception, Result, [Exception]) -> throw(Exception) ; true ).

% The engine keeps no state between calls, so it is asked for four times as many programs each time.
next_result(CallId, Task, Options, First, Result) :-
    trie_new(Seen),
    register_program(Seen, First),
    (   enumerate_solution(Task, Options, 4, Solution),
        register_program(Seen, Solution),
        put_dict(Solution, First, Result),
        store_result(CallId, Result)
    ;   store_result(CallId, First),
        fail
    ).

enumerate_solution(Task, Options, Count, Solution) :-
    search_task(Task, [programs(Count)|Options], Batch),
    rethrow_exception(Batch),
    get_dict(top, Batch, Solutions),
    (   member(Solution, Solutions)
    ;   length(Solutions, Count),
        get_dict(status, Batch, optimal),
        NextCount is 4 * Count,
        enumerate_solution(Task, Options, NextCount, Solution)
    ).

register_program(Seen, Solution) :-
    get_dict(program, Solution, Program),
    maplist(clause_text, Program, Texts),
    msort(Texts, Sorted),
    trie_insert(Seen, Sorted).

%!  learn_seq(+Tasks:list, -Program:list) is det.
%
%   Learns each Positives/Negatives in Tasks in turn. Each learned program is defined, and becomes background for the
%   later tasks. A task without a program is skipped.

learn_seq(Tasks, Program) :-
    must_be(list, Tasks),
    forall(member(Task, Tasks),
           ( subsumes_term(_/_, Task) -> true ; type_error('Positives/Negatives', Task) )),
    capture_examples(Tasks),
    foldl(learn_and_define, Tasks, [], Program).

learn_and_define(Positives/Negatives, Previous, Program) :-
    (   learn(Positives, Negatives, Substitutions, [clauses(Clauses)])
    ->  add_program(Clauses),
        dynamic(user:body_pred/1),
        forall(( member(sub(_, Name, Arity, _), Substitutions), \+ user:body_pred(Name/Arity) ),
               assertz(user:body_pred(Name/Arity))),
        append(Substitutions, Previous, Program)
    ;   Program = Previous
    ).

%!  pprint(+Program:list) is det.
%
%   Prints the program's clauses, and the interpreted or library background that they need.

pprint(Substitutions) :-
    must_be(list, Substitutions),
    (   known_metarules(Metarules), substitutions_program(Metarules, Substitutions, Program)
    ->  print_program(Program)
    ;   domain_error(learned_program, Substitutions)
    ).

%!  metagol(+Positives:list, +Negatives:list) is semidet.
%!  metaopt(+Positives:list, +Negatives:list) is semidet.
%!  metagolo(+Positives:list, +Negatives:list) is semidet.
%
%   metagol/2 prints a smallest program. metaopt/2 prints the program that minimises the maximum cost of an example, by
%   pos_cost/2 and neg_cost/2 or else by tree cost. metagolo/2 does the same for the resource cost that pos_cost/2
%   assigns to each action. As in Metaopt, max_clauses is 6 by default.

metagol(Positives, Negatives) :-
    learn_best(Positives, Negatives, []).

metaopt(Positives, Negatives) :-
    ( declares(pos_cost(_, _)) -> Cost = user ; Cost = tree ),
    learn_best(Positives, Negatives, [cost(Cost), aggregate(max)]).

metagolo(Positives, Negatives) :-
    learn_best(Positives, Negatives, [cost(resource), aggregate(max)]).

learn_best(Positives, Negatives, Options) :-
    ( get_setting(max_clauses, MaxClauses) -> true ; MaxClauses = 6 ),
    once(learn(Positives, Negatives, Program, [max_clauses(MaxClauses)|Options])),
    pprint(Program).

%!  get_best_program(-Program:list) is semidet.
%
%   Program is the best program of the latest search, even if a time limit ended that search.

get_best_program(Program) :-
    best_program(Program).

% Scripts also call the exports qualified, as in metagol:learn/2.
:- module_property(metaphi, exports(Exports)),
   forall(member(Export, Exports), @(import(metaphi:Export), metagol)).

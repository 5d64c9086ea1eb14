:- module(metaphi_noise, [noisy_verdict/5, noisy_solution/4]).

/** <module> Learning from examples of which some are wrong

A program's description length is its size plus the number of examples that it misclassifies. The engine
minimises that length, and then the cost of the correctly classified examples.
*/

:- set_module(base(system)).
:- use_module(library(lists), [max_list/2, member/2]).
:- use_module(library(apply), [exclude/3, foldl/5, maplist/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(metaphi_hypothesis).
:- use_module(metaphi_execution).
:- use_module(metaphi_problem).
:- use_module(metaphi_score).

:- meta_predicate noisy_verdict(7, +, +, +, -).

% The results of each verified program, which cannot be run again after Ctrl-C.
:- dynamic verified_result/2.

%!  noisy_verdict(:Evaluate, +EncodedClauses:list, +Program:list, +Limit:integer, -Verdict) is semidet.
%
%   As verify/2 gives it, for the loaded program. Evaluate computes the cost of the correct examples, as evaluate_cost/7 does.

noisy_verdict(Evaluate, EncodedClauses, Program, Limit, measured(Length, Score, [], MaxInferences, BehaviourHash)) :-
    current_problem(examples, Examples),
    maplist(test_example(Limit), Examples, Results),
    \+ memberchk(incorrect(stopped), Results),
    pairs_keys_values(Pairs, Examples, Results),
    findall(Example-Cost, member(Example-correct(Cost), Pairs), Correct),
    pairs_keys_values(Correct, CorrectExamples, Costs),
    call(Evaluate, Program, CorrectExamples, Limit, Costs, Cost, _, BehaviourHash),
    max_list([0|Costs], MaxInferences),
    description_length(Program, Results, Length),
    ( is_size_objective -> Score = Length ; Score = Cost ),
    variant_sha1(EncodedClauses, Key),
    asserta(verified_result(Key, Results)).

% The engine's cost is then the description length, and the reported cost is the size.
is_size_objective :-
    current_problem(options, Options),
    get_dict(objective, Options, size).

description_length(Program, Results, Length) :-
    hypothesis_size(Program, Size),
    exclude(subsumes_term(correct(_)), Results, Misclassified),
    length(Misclassified, Errors),
    Length is Size + Errors.

%!  noisy_solution(+EncodedClauses:list, +Program:list, +Solution0:dict, -Solution:dict) is det.
%
%   Solution is Solution0 with its actual cost, its confusion matrix, its description_length and, under given_up, its
%   misclassified examples.

noisy_solution(EncodedClauses, Program, Solution0, Solution) :-
    variant_sha1(EncodedClauses, Key),
    once(verified_result(Key, Results)),
    ( is_size_objective -> get_dict(size, Solution0, Cost) ; get_dict(cost, Solution0, Cost) ),
    current_problem(examples, Examples),
    description_length(Program, Results, Length),
    foldl(collect_misclassified(training), Examples, Results, Misclassified, []),
    confusion_matrix(Examples, Results, Counts),
    put_dict(Counts, Solution0, Counted),
    put_dict(_{cost:Cost, description_length:Length, given_up:Misclassified}, Counted, Solution).

% Runs a task file under Metagol or Metaopt, and prints "clauses N" or "cost N" for the program that it ends with.
%
%     swipl peer.pl -- size|tree|resource LEARNER.pl TASK.pl
%
% Metaopt's costs are those of the dearest example.

:- initialization(compete, main).
:- dynamic measure/1, functional/0, neg/1.

compete :-
    current_prolog_flag(argv, [Measure, Learner, Task]),
    assertz(measure(Measure)),
    use_module(Learner),
    style_check(-discontiguous),
    setup_call_cleanup(asserta((term_expansion(Term, Older) :- for_metaopt(Term, Older)), Hook), consult(Task), erase(Hook)),
    forall(( member(Setting, [max_clauses(_), functional]), Setting ), assertz(metagol:Setting)),
    findall(Goal, pos(Goal), Positives),
    findall(Goal, neg(Goal), Negatives),
    compete(Measure, Positives, Negatives).

% Metaopt expands its own dialect, so the translation is handed to it again.
for_metaopt(Term, Expanded) :-
    \+ measure(size),
    (   Term = body_pred(Indicator) -> Older = prim(Indicator)
    ;   Term = metarule(Name, Kept, Head, Body) -> Older = metarule(Name, Kept, (Head :- Body))
    ),
    expand_term(Older, Expanded).

compete(size, Positives, Negatives) :-
    !,
    metagol:learn(Positives, Negatives, Program),
    length(Program, Size),
    format("clauses ~d~n", [Size]).
compete(Measure, Positives, Negatives) :-
    ( Measure == tree -> metagol:metaopt(Positives, Negatives) ; metagol:metagolo(Positives, Negatives) ),
    metagol:get_best_cost(Cost),
    format("cost ~w~n", [Cost]).

func_test(Example, Probe, Found == Expected) :-
    append(Inputs, [Expected], Example),
    append(Inputs, [Found], Probe).

pos_cost(Goal, Cost) :-
    (   measure(tree) -> work(Goal, Cost) ; resource_cost(Goal, Price) -> Cost = Price ; Cost = 0 ).

neg_cost(Goal, Cost) :-
    (   measure(tree) -> work(\+ Goal, Cost) ; Cost = 0 ).

work(Goal, Inferences) :-
    statistics(inferences, Start),
    once(Goal),
    statistics(inferences, End),
    Inferences is End - Start.

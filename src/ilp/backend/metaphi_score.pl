:- module(metaphi_score, [score_program/4, confusion_matrix/3, classification_metrics/2, collect_misclassified/5,
                          resource_costs/4, runtime_costs/3, held_out_score/3,
                          goal_text/2, term_text/3, example_text/2, misclassification_text/2]).

/** <module> Evaluating the loaded program on a task's examples */

:- set_module(base(system)).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(metaphi_builtin_work).
:- use_module(metaphi_declarations).
:- use_module(metaphi_execution).
:- use_module(metaphi_call_graph).
:- use_module(metaphi_request).

%!  score_program(+Task:dict, +Limit:integer, +Tabled:boolean, -Score:dict) is det.
%
%   Score has the keys consistent, train, test, tree, runtime, resource and wrong, and those of confusion_matrix/3, as
%   `metaphi test` prints them.

score_program(Task, Limit, Tabled, Score) :-
    get_dict(examples, Task, Examples),
    get_dict(tests, Task, Tests),
    maplist(test_example(Limit), Examples, _),     % whatever is loaded or indexed at a first call is not a cost
    maplist(test_example(Limit), Examples, Results),
    maplist(test_example(Limit), Tests, TestResults),
    count_correct(Examples, Results, Train),
    count_correct(Tests, TestResults, Test),
    (   maplist(correct_cost, Results, Costs)
    ->  Consistent = true,
        sum_and_max(Costs, Tree),
        ( runtime_costs(Examples, Limit, RuntimeCosts) -> sum_and_max(RuntimeCosts, Runtime) ; Runtime = null ),
        (   Tabled == false, \+ get_dict(cost_predicate, Task, none), resource_costs(Task, Examples, Limit, ResourceCosts)
        ->  sum_and_max(ResourceCosts, Resource)
        ;   Resource = null
        )
    ;   Consistent = false, Tree = null, Runtime = null, Resource = null
    ),
    foldl(collect_misclassified(training), Examples, Results, Wrong, Rest),
    foldl(collect_misclassified('held-out'), Tests, TestResults, Rest, []),
    confusion_matrix(Examples, Results, Counts),
    put_dict(Counts, score{consistent:Consistent, train:Train, test:Test, tree:Tree, runtime:Runtime,
                           resource:Resource, wrong:Wrong}, Score).

%!  confusion_matrix(+Examples:list, +Results:list, -Counts:dict) is det.
%
%   The counts tp, fn, tn and fp for the results of test_example/3, with precision and recall (null for 0 of 0). A negative
%   that loops or raises an error is a false positive.

confusion_matrix(Examples, Results, Metrics) :-
    foldl(count_result, Examples, Results, counts(0, 0, 0, 0), Counts),
    classification_metrics(Counts, Metrics).

%!  classification_metrics(+Counts:compound, -Metrics:dict) is det.

classification_metrics(counts(TP, FN, TN, FP), _{tp:TP, fn:FN, tn:TN, fp:FP, precision:Precision, recall:Recall}) :-
    ratio(TP, FP, Precision),
    ratio(TP, FN, Recall).

count_result(example(Sign, _, _, _), Result, counts(TP0, FN0, TN0, FP0), counts(TP, FN, TN, FP)) :-
    ( Result = correct(_) -> IsCorrect = 1 ; IsCorrect = 0 ),
    (   Sign == pos
    ->  TP is TP0 + IsCorrect, FN is FN0 + 1 - IsCorrect, TN = TN0, FP = FP0
    ;   TN is TN0 + IsCorrect, FP is FP0 + 1 - IsCorrect, TP = TP0, FN = FN0
    ).

ratio(Part, Rest, Ratio) :-
    ( Part + Rest =:= 0 -> Ratio = null ; Ratio is Part / float(Part + Rest) ).

correct_cost(correct(Cost), Cost).

sum_and_max(Costs, _{sum:Sum, max:Max}) :-
    aggregate_costs(sum, Costs, Sum),
    aggregate_costs(max, Costs, Max).

count_correct(Examples, Results, _{correct:Correct, total:Total}) :-
    findall(x, member(correct(_), Results), Matches),
    length(Matches, Correct),
    length(Examples, Total).

%!  collect_misclassified(+Set:atom, +Example, +Result, -Misclassified:list(dict), ?Rest:list) is det.

collect_misclassified(Set, example(Sign, Goal, _, _), Result, Misclassified, Rest) :-
    (   Result = incorrect(Cause)
    ->  goal_text(Goal, Text),
        misclassification_text(Cause, Reason),
        Misclassified = [_{set:Set, sign:Sign, example:Text, reason:Reason}|Rest]
    ;   Misclassified = Rest
    ).

%!  held_out_score(+Task:dict, +Limit:integer, -Accuracy:dict) is det.
%
%   Accuracy is null if Ctrl-C interrupted an example.

held_out_score(Task, Limit, Accuracy) :-
    get_dict(tests, Task, Tests),
    maplist(test_example(Limit), Tests, Results),
    forall(once(( nth1(Index, Results, incorrect(raised(Exception))), nth1(Index, Tests, example(_, Goal, _, _)) )),
           ( goal_text(Goal, Text),
             string_concat("the held-out example ", Text, Source),
             record_exception(here, Source, Exception, "it counts as wrong")
           )),
    ( memberchk(incorrect(stopped), Results) -> Accuracy = null ; count_correct(Tests, Results, Accuracy) ).

%!  runtime_costs(+Examples:list, +Limit:integer, -Costs:list(integer)) is semidet.
%
%   Costs has one cost for each example. Fails if the loaded program gets one wrong.

runtime_costs(Examples, Limit, Costs) :-
    findall(Query, member(example(_, _, Query, _), Examples), Queries),
    reachable_predicates(Queries, [], Reachable),
    reachable_builtins(Reachable, Builtins),
    with_builtin_accounting(Builtins, maplist(test_example(Limit), Examples, Results)),
    maplist(correct_cost, Results, Costs).

%!  resource_costs(+Task:dict, +Examples:list, +Limit:integer, -Costs:list(number)) is semidet.
%
%   Costs has one cost for each example, 0 for a negative. Fails if a positive's query has no proof.

resource_costs(Task, Examples, Limit, Costs) :-
    get_dict(cost_predicate, Task, CostPredicate),
    get_dict(body, Task, Actions),
    with_cost_accounting(CostPredicate, Actions, maplist(example_resource_cost(Limit), Examples, Costs)).

example_resource_cost(Limit, example(Sign, _, Query, _), Cost) :-
    (   Sign == pos -> measure_resource_cost(Query, Limit, true, Cost) ; Cost = 0 ).

%!  goal_text(+Goal, -Text:string) is det.
%
%   Text shows Goal in a message, truncated to 300 characters.

goal_text(Goal, Text) :-
    term_text(Goal, 40, FullText),
    ( sub_string(FullText, 0, 300, After, Start), After > 0 -> string_concat(Start, "...", Text) ; Text = FullText ).

%!  term_text(+Term, +Depth:integer, -Text:string) is det.
%
%   Text is Term in source syntax, truncated at Depth unless that is 0.

term_text(Term, Depth, Text) :-
    copy_term(Term, Copy, _),
    numbervars(Copy, 0, _, [singletons(true)]),
    format(string(Text), "~W", [Copy, [quoted(true), numbervars(true), max_depth(Depth), module(system)]]).

%!  example_text(+Example, -Text:string) is det.
%
%   The fact pos(Goal) or neg(Goal) in the syntax of a task file.

example_text(Example, Text) :-
    term_text(Example, 0, Bare),
    string_concat(Bare, ".", Text).

%!  misclassification_text(+Cause, -Text:string) is det.

misclassification_text(raised(Error), Text) :-
    !,
    exception_text(Error, Cause),
    string_concat("raises an error: ", Cause, Text).
misclassification_text(Cause, Text) :-
    memberchk(Cause-Text, [ failed-"is not proved", proved-"is proved", other_answer-"has a wrong answer",
                            limit-"does not end within the inference limit", stopped-"was interrupted"
                          ]).

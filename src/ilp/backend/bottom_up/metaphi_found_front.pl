:- module(metaphi_found_front, [build_pareto_front/4, build_comparison/4, announce_program/2]).

/** <module> The Pareto front of a bottom-up result

Costs are stated on the examples. Short examples often favour the slow program, and then larger inputs, labelled by the
reference program, join them until the efficient program is the cheapest.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, last/2, member/2, reverse/2]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(metaphi_bottom_up_options).
:- use_module(metaphi_bottom_up).
:- use_module(metaphi_cases).
:- use_module(metaphi_examples).
:- use_module(metaphi_execution).
:- use_module(metaphi_operators).
:- use_module(metaphi_program).
:- use_module(metaphi_score).

%!  build_pareto_front(+Search:dict, +Found:list, +Improvement:dict, -Front:dict) is det.
%
%   Front has the `iterations`, which grow in size, fall in cost and end in the last of Found, and the keys
%   added_examples, validated_inputs and assumptions. Improvement is that of improve_program/6.

build_pareto_front(Search, Found, Improvement, Front) :-
    build_comparison(Search, Found, Improvement, Comparison),
    get_dict(iterations, Comparison, Steps),
    append(Others, [Best], Steps),
    map_list_to_pairs(size_and_cost, Others, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Ordered),
    foldl(add_if_undominated(Best), Ordered, [], Reversed),
    reverse([Best|Reversed], Iterations),
    put_dict(iterations, Comparison, Iterations, Front).

size_and_cost(Step, Size-Cost) :-
    _{size:Size, cost:Cost} :< Step.

add_if_undominated(Best, Step, Kept0, Kept) :-
    maplist(size_and_cost, [Best, Step], [BestSize-BestCost, Size-Cost]),
    (   number(Cost), number(BestCost), Size < BestSize, Cost > BestCost,
        \+ ( Kept0 = [Previous|_], get_dict(cost, Previous, PreviousCost), PreviousCost =< Cost )
    ->  Kept = [Step|Kept0]
    ;   Kept = Kept0
    ).

%!  build_comparison(+Search:dict, +Found:list, +Improvement:dict, -Comparison:dict) is det.
%
%   As build_pareto_front/4, with a step for each of Found. Its cost is null if it gets an example wrong.

build_comparison(Search, Found, Improvement,
                 _{iterations:Steps, added_examples:Count, validated_inputs:Validated, assumptions:Assumptions}) :-
    _{tiers:Tiers, validated_inputs:Validated, assumptions:Assumptions} :< Improvement,
    get_dict(task, Search, Task),
    get_dict(examples, Task, Given),
    with_cost_counting(Search, extend_examples(Search, Found, Tiers, Given, Examples, Costs)),
    length(Given, GivenCount),
    length(Examples, AllCount),
    Count is AllCount - GivenCount,
    maplist(make_step(Task), Found, Costs, Steps).

extend_examples(Search, Found, Tiers, Examples0, Examples, Costs) :-
    maplist(get_cost(Search, Examples0), Found, Costs0),
    (   Tiers = [Tier|Larger],
        ( Examples0 == [] ; \+ is_last_cheapest(Costs0) ),
        last(Found, found(Best, _)),
        label_tier(Search, Tier, Labelled),
        exclude(is_wrong_for(Best), Labelled, Added)
    ->  append(Examples0, Added, Examples1),
        extend_examples(Search, Found, Larger, Examples1, Examples, Costs)
    ;   Examples = Examples0,
        Costs = Costs0
    ).

is_last_cheapest(Costs) :-
    append(Others, [Cost], Costs),
    \+ ( number(Cost), member(Other, Others), number(Other), Other < Cost ).

is_wrong_for(Program, Example) :-
    measuring_limit(Limit),
    \+ with_program(Program, test_example(Limit, Example, correct(_))).

label_tier(Search, Tier, Examples) :-
    get_dict(signature, Search, Signature),
    measuring_limit(Limit),
    findall(Example,
            ( member(_-Input, Tier),
              get_answers(reference, Signature, Input, Limit, answers(Answers, _)),
              target_goal(Signature, Input, Outputs, Goal),
              ( Answers = [Outputs|_] -> Sign = pos ; Outputs == [], Sign = neg ),
              build_examples(Sign, [Goal], [Example])
            ),
            Examples).

get_cost(Search, Examples, found(Program, _), Cost) :-
    get_dict(options, Search, Options),
    ( memberchk(aggregate(Aggregate), Options) -> true ; Aggregate = sum ),
    measuring_limit(Limit),
    (   with_program(Program, maplist(get_example_cost(Limit), Examples, Costs))
    ->  aggregate_costs(Aggregate, Costs, Cost)
    ;   Cost = null
    ).

get_example_cost(Limit, Example, Cost) :-
    test_example(Limit, Example, correct(Cost)).

make_step(Task, found(Program, Seconds), Cost, Step) :-
    exclude(subsumes_term((:- _)), Program, Clauses),
    length(Clauses, ClauseCount),
    literal_count(Program, Size),
    measuring_limit(Limit),
    with_program(Program, held_out_score(Task, Limit, Test)),
    maplist(make_substitution, Clauses, Forward),
    reverse(Forward, Substitutions),
    get_dict(examples, Task, Examples),
    findall(correct(_), member(_, Examples), Results),
    confusion_matrix(Examples, Results, Counts),
    put_dict(_{program:Program, substitutions:Substitutions, clauses:ClauseCount, size:Size, cost:Cost,
               seconds:Seconds, test:Test},
             Counts, Step).

% The form in which library(metaphi) returns a clause that comes from no metarule.
make_substitution(Clause, sub(grown, Name, Arity, Literals)) :-
    clause_indicator(Clause, Name/Arity),
    list_literals(Clause, Literals, []).

list_literals(Term, Literals, Rest) :-
    (   ( Term = (First :- Second) ; Term = (First, Second) )
    ->  list_literals(First, Literals, Middle),
        list_literals(Second, Middle, Rest)
    ;   Term =.. Literal,
        Literals = [Literal|Rest]
    ).

%!  announce_program(+Search:dict, +Program:list) is det.
%
%   Tells the command's progress display that Program has been found.

announce_program(Search, Program) :-
    _{task:Task, options:Options} :< Search,
    get_dict(examples, Task, Examples),
    with_cost_counting(Search, get_cost(Search, Examples, found(Program, _), Cost)),
    length(Program, ClauseCount),
    get_elapsed_seconds(Search, Seconds),
    (   number(Cost), \+ memberchk(quiet(true), Options)
    ->  metaphi_foreign:announce_program([ClauseCount, Cost, Seconds], _)
    ;   true
    ).

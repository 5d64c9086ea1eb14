:- module(metaphi_verify, [verify/2]).

/** <module> Verifying a candidate program by compiling, running and measuring it as plain Prolog */

:- set_module(base(system)).
:- use_module(library(lists), [append/3, max_list/2, member/2, same_length/2]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(metaphi_constants).
:- use_module(metaphi_declarations).
:- use_module(metaphi_examples).
:- use_module(metaphi_hypothesis).
:- use_module(metaphi_execution).
:- use_module(metaphi_test_queries).
:- use_module(metaphi_problem).
:- use_module(metaphi_program).
:- use_module(metaphi_request).
:- use_module(metaphi_score).
:- autoload(metaphi_prolog(metaphi_noise), [noisy_verdict/5]).

%!  verify(+Candidate, -Verdict) is det.
%
%   Candidate is candidate(EncodedClauses, Tabled, Limit). Verdict is measured(DescriptionLength, Cost, GoalCosts,
%   MaxInferences, BehaviourHash), where GoalCosts has a cost for each positive goal and MaxInferences is the maximum
%   over the examples; or limit, if an example exceeded Limit; or wrong.

verify(candidate(EncodedClauses, Tabled, Limit), Verdict) :-
    decode_program(EncodedClauses, Tabled, Program, _),
    (   is_noisy
    ->  Measure = noisy_verdict(metaphi_verify:evaluate_cost, EncodedClauses, Program, Limit, Measured)
    ;   Measure = measure_program(Program, Limit, Measured)
    ),
    (   with_program(Program, Measure) -> Verdict = Measured ; Verdict = wrong ).

measure_program(Program, Limit, Verdict) :-
    current_problem(examples, Examples),
    current_problem(task, Task),
    get_counterexamples(Task, Counterexamples),
    append(Examples, Counterexamples, All),
    tree_costs(All, Limit, FirstCosts, FirstStatus),
    (   FirstStatus == consistent, memberchk((:- table(_)), Program)   % what tabling sets up at a first call is not a cost
    ->  tree_costs(All, Limit, AllCosts, Status)
    ;   AllCosts = FirstCosts, Status = FirstStatus
    ),
    (   Status == consistent
    ->  passes_opaque_test(Examples, Limit),
        same_length(Examples, Costs),
        append(Costs, _, AllCosts),
        evaluate_cost(Program, Examples, Limit, Costs, Cost, ExampleCosts, BehaviourHash),
        goal_costs(ExampleCosts, GoalCosts),
        max_list(AllCosts, MaxInferences),
        Verdict = measured(0, Cost, GoalCosts, MaxInferences, BehaviourHash)
    ;   Status == limit
    ->  Verdict = limit
    ).

%!  evaluate_cost(+Program:list, +Examples:list, +Limit:integer, +TreeCosts:list, -Cost, -ExampleCosts:list, -BehaviourHash) is semidet.
%
%   Cost is that of the loaded Program on Examples, which it must classify correctly. ExampleCosts has one cost for
%   each.

evaluate_cost(Program, Examples, Limit, Costs, Cost, ExampleCosts, BehaviourHash) :-
    current_problem(options, Options),
    _{cost:Kind, aggregate:Aggregate, distinct:Distinct} :< Options,
    objective_cost(Kind, Aggregate, Program, Examples, Limit, Costs, Cost, ExampleCosts),
    hash_behaviour(Distinct, Program, Limit, BehaviourHash).

tree_costs([], _, [], consistent).
tree_costs([Example|Examples], Limit, Costs, Status) :-
    test_example(Limit, Example, Result),
    (   Result = correct(Cost)
    ->  Costs = [Cost|Rest],
        tree_costs(Examples, Limit, Rest, Status)
    ;   Result = incorrect(Status)
    ).

passes_opaque_test(Examples, Limit) :-
    (   has_opaque_test
    ->  forall(( member(example(pos, Goal, _, _), Examples), Goal =.. List ), run_limited(func_test(List, _, _), Limit, true))
    ;   true
    ).

objective_cost(size, _, Program, _, _, Costs, Size, Costs) :-
    hypothesis_size(Program, Size).
objective_cost(tree, Aggregate, _, _, _, Costs, Cost, Costs) :-
    aggregate_costs(Aggregate, Costs, Cost).
objective_cost(runtime, Aggregate, _, _, _, Costs, Cost, Costs) :-       % the search has instrumented the built-ins
    aggregate_costs(Aggregate, Costs, Cost).
objective_cost(resource, Aggregate, _, Examples, Limit, _, Cost, Costs) :-
    current_problem(task, Task),
    resource_costs(Task, Examples, Limit, Costs),
    aggregate_costs(Aggregate, Costs, Cost).
objective_cost(user, Aggregate, Program, Examples, _, Costs, Cost, Costs) :-
    (   declares(program_cost(_, _))
    ->  exclude(subsumes_term((:- _)), Program, Clauses),
        hook_cost(program_cost, Clauses, Cost)
    ;   maplist(example_cost, Examples, UserCosts),
        aggregate_costs(Aggregate, UserCosts, Cost)
    ).

example_cost(example(Sign, Goal, _, _), Cost) :-
    (   Sign == pos -> hook_cost(pos_cost, Goal, Cost)
    ;   declares(neg_cost(_, _)) -> hook_cost(neg_cost, Goal, Cost)
    ;   Cost = 0
    ).

% A program on which Hook fails or does not terminate has no cost, and is rejected.
hook_cost(Hook, Subject, Cost) :-
    Box = box(_),
    run_limited(metaphi_verify:call_cost_hook(Hook, Subject, Box), 10000000000, Outcome),
    arg(1, Box, Given),
    (   Outcome == true, number(Given), Given =:= Given
    ->  Cost = Given
    ;   Outcome == true,
        functor(Head, Hook, 2),
        once(declared_rule(Head, _, Location)),
        error_at(Location, "~w/2 gives ~p; a cost must be a number", [Hook, Given])
    ).

:- public call_cost_hook/3.

call_cost_hook(Hook, Subject, Box) :-
    catch_background(call(user:Hook, Subject, Cost), Exception, ( record_cost_exception(Hook, Exception), fail )),
    nb_setarg(1, Box, Cost).

goal_costs(Costs, GoalCosts) :-
    compound_name_arguments(Indexed, costs, Costs),
    current_problem(goals, Goals),
    maplist(constant, [example_positive, example_positive_query], PositiveKinds),
    findall(Cost,
            ( arg(_, Goals, goal(Part, Example, _)),
              arg(2, Part, Kind),
              memberchk(Kind, PositiveKinds),
              ( arg(Example, Indexed, Cost) -> true ; Cost = 0 )
            ),
            GoalCosts).

hash_behaviour(none, _, _, 0).
hash_behaviour(clauses, Program, _, Hash) :-
    maplist(clause_text, Program, Texts),
    msort(Texts, Sorted),
    hash_term(Sorted, Hash).
hash_behaviour(answers(Queries), _, Limit, Hash) :-
    maplist(query_answers(Limit), Queries, Answers),
    hash_term(Answers, Hash).

hash_term(Term, Hash) :-
    variant_sha1(Term, Digest),
    sub_atom(Digest, 0, 13, _, Digits),
    atom_concat('0x', Digits, Text),
    atom_number(Text, Hash).

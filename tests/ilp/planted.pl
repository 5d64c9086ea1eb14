% A script that plants a program of 4 or 5 clauses, too many for brute force, in a random task with metarules. The
% learner's program must be consistent, and no larger or costlier than the planted one.
%
%     metaphi learn planted.pl --quiet --goal 'check_seeds(First, Last)'    writes `verdict`, and `seed-N.pl` for a failure

:- use_module(library(metaphi)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(plain_prolog).
:- use_module(planted_tasks).
:- use_module(task_checks).

check_seeds(First, Last) :-
    check_seeds(generate_planted_task, check_task, First, Last).

shrink_seed(Seed, File) :-
    shrink_seed(generate_planted_task, check_task, Seed, File).

% The category is the size of the smallest program.
check_task(Task, Size, Failures) :-
    memberchk(planted(Planted), Task),
    memberchk(max_clauses(_), Task),
    with_task(Task,
              ( measure_costs(Task, Planted, Bounds),
                findall(Cost-Result, ( member(Cost-_, Bounds), run_learner(Task, [cost(Cost)], Result) ), Runs),
                findall(Kind-[Cost, planted(Bound), actual(Actual)],
                        ( member(Cost-Result, Runs), memberchk(Cost-Bound, Bounds), find_failure(Task, Cost, Bound, Result, Kind, Actual) ),
                        Failures) )),
    ( memberchk(size-learned(Statistics, _), Runs) -> get_dict(clauses, Statistics, Size) ; Size = none ).

find_failure(_, _, _, none, missed_program, none).
find_failure(Task, Cost, Bound, learned(Statistics, Program), Kind, Reported-Program) :-
    _{status:Status, cost:Reported} :< Statistics,
    (   Status \== optimal -> Kind = not_optimal
    ;   \+ ( measure_costs(Task, Program, Costs), memberchk(Cost-Reported, Costs) ) -> Kind = misreported
    ;   Reported > Bound -> Kind = suboptimal
    ),
    numbervars(Program, 0, _).

% Fails unless Program is consistent. Only the size of a tabled program counts.
measure_costs(Task, Program, [size-Size|Costs]) :-
    get_examples(Task, Positives, Negatives),
    memberchk(max_inferences(Limit), Task),
    aggregate_all(count, member((_ :- _), Program), Size),
    with_clauses(Program,
                 (   memberchk((:- table(_)), Program)
                 ->  check_examples(Positives, Negatives, 100000), Costs = []
                 ;   check_examples(Positives, Negatives, Limit),
                     append(Positives, Negatives, Goals),
                     aggregate_all(sum(Count), ( member(Goal, Goals), count_inferences(Goal, Count) ), Tree),
                     aggregate_all(sum(PathCost), ( member(Goal, Positives), once(sum_resource_costs(Goal, PathCost)) ), Resource),
                     Costs = [tree-Tree, resource-Resource]
                 )).

check_examples(Positives, Negatives, Limit) :-
    forall(member(Goal, Positives), has_outcome(Goal, Limit, true)),
    forall(member(Goal, Negatives), has_outcome(Goal, Limit, false)).

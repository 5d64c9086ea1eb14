% A script that compares the search over metarules with brute force, on random tasks:
%
%     metaphi learn oracle.pl --quiet --goal 'check_seeds(First, Last)'    writes `verdict`, and `seed-N.pl` for a failure

:- use_module(library(metaphi)).
:- use_module(library(lists)).
:- use_module(library(apply)).
:- use_module(brute_force).
:- use_module(random_tasks).
:- use_module(task_checks).

check_seeds(First, Last) :-
    check_seeds(generate_metarule_task, check_task, First, Last).

shrink_seed(Seed, File) :-
    shrink_seed(generate_metarule_task, check_task, Seed, File).

% The category is the size of the cheapest program, or `tabled`.
check_task(Task, Category, Failures) :-
    get_space(Task, Space),
    with_task(Task,
              ( optima(Space, Optima),
                findall(Options-Expected-Result,
                        ( member(Objective-Expected, Optima), get_options(Objective, Options), run_learner(Task, Options, Result) ),
                        Runs),
                findall(Kind-[Options, expected(Expected), actual(Actual)],
                        ( member(Options-Expected-Result, Runs), find_failure(Space, Options, Expected, Result, Kind, Actual) ),
                        Failures) )),
    (   member(_-_-learned(_, Program), Runs), memberchk((:- table(_)), Program) -> Category = tabled
    ;   memberchk(tree-sum-_/Size, Optima) -> Category = Size
    ;   Category = none
    ).

get_space(Task, task(Body, Metarules, Constants, Functional, Positives, Negatives, MaxClauses, Limit)) :-
    subset([oracle_space(Body, Metarules, Constants), max_clauses(MaxClauses), max_inferences(Limit)], Task),
    ( memberchk(functional, Task) -> Functional = true ; Functional = false ),
    get_examples(Task, Positives, Negatives).

get_options(size, [cost(size)]).
get_options(Cost-Aggregate, [cost(Cost), aggregate(Aggregate)]).

find_failure(_, _, Expected, none, missed_program, none) :-
    Expected \== none.
find_failure(Space, Options, Expected, learned(Statistics, Program), Kind, Cost/Size-Program) :-
    _{status:Status, cost:Cost, clauses:Size} :< Statistics,
    (   Status \== optimal -> Kind = not_optimal
    ;   memberchk((:- table(_)), Program) -> once(classify_tabled_failure(Space, Options, Expected, Program, Size, Kind))
    ;   Cost/Size \== Expected -> Kind = wrong_cost
    ),
    numbervars(Program, 0, _).

% A tabled program competes on size alone. It must be consistent, and the only program or else smaller than any plain one.
classify_tabled_failure(Space, _, _, Program, _, tabled_inconsistent) :-
    limit_tabled_space(Space, 0, Tabled),
    \+ is_consistent(Tabled, Program).
classify_tabled_failure(_, Options, _/PlainSize, _, Size, tabled_needlessly) :-
    \+ ( Options == [cost(size)], Size < PlainSize ).
classify_tabled_failure(Space, _, _, _, Size, tabled_suboptimal) :-
    Smaller is Size - 1,
    limit_tabled_space(Space, Smaller, Tabled),
    find_tabled_program(Tabled, _).

% Tabling itself takes inferences, so the limit is higher.
limit_tabled_space(task(Body, Metarules, Constants, Functional, Positives, Negatives, _, _), MaxClauses,
                   task(Body, Metarules, Constants, Functional, Positives, Negatives, MaxClauses, 20000)).

% A script that compares the search over a bias with brute force, on random tasks:
%
%     metaphi learn bias_oracle.pl --quiet --goal 'check_seeds(First, Last)'    writes `verdict`, and `seed-N.pl` for a failure
%     metaphi learn bias_oracle.pl --quiet --goal 'shrink_seed(Seed, File)'     writes a minimal failing task

:- use_module(library(metaphi)).
:- use_module(library(lists)).
:- use_module(plain_prolog).
:- use_module(task_checks).
:- use_module(every_program).
:- use_module(random_bias_tasks).

:- dynamic type/2, direction/2, max_vars/1, max_body/1, resource_cost/2.

check_seeds(First, Last) :-
    check_seeds(generate_bias_task, check_task, First, Last).

shrink_seed(Seed, File) :-
    shrink_seed(generate_bias_task, check_task, Seed, File).

% The category is the size of the smallest program.
check_task(Task, Size, Failures) :-
    with_task(Task,
              ( find_optima(Task, Optima),
                findall(Failure, ( member(Options-Expected, Optima), find_failure(Task, Options, Expected, Optima, Failure) ),
                        Failures) )),
    ( memberchk([cost(size)]-Size/_, Optima) -> true ; Size = none ).

find_failure(Task, Options, Expected, Optima, Kind-[Options, expected(Expected), actual(Actual)]) :-
    run_learner(Task, Options, Result),
    (   Result = learned(Statistics, Program)
    ->  summarize_result(Options, Statistics, Reported),
        Actual = Reported-Program,
        once(classify_failure(Task, Options, Expected, Optima, Statistics, Program, Reported, Kind)),
        numbervars(Program, 0, _)
    ;   Expected \== none, Actual = none, Kind = missed_program
    ).

summarize_result(Options, Statistics, Summary) :-
    _{cost:Cost, size:Size} :< Statistics,
    (   get_dict(description_length, Statistics, Length)
    ->  ( memberchk(cost(size), Options) -> Summary = Length/any ; Summary = Length/Cost )
    ;   Summary = Cost/Size
    ).

classify_failure(_, _, _, _, Statistics, _, _, not_optimal) :-
    \+ get_dict(status, Statistics, optimal).
classify_failure(Task, Options, Expected, Optima, _, Program, Reported, Kind) :-
    (   memberchk((:- table(_)), Program)
    ->  memberchk([cost(size)]-Plain, Optima),
        classify_tabled_failure(Task, Plain, Program, Reported, Kind)
    ;   with_clauses(Program, measure_program(Task, Program, 300, Measure)),
        \+ matches_measure(Options, Measure, Reported)
    ->  Kind = misreported(Measure)
    ;   Reported \== Expected,
        ( ( Expected == none ; Reported @< Expected ) -> Kind = outside_space ; Kind = suboptimal )
    ).

matches_measure([cost(size)], m(Size, 0, _, _), Size/Size).
matches_measure([cost(tree)], m(Size, 0, Cost, _), Cost/Size).
matches_measure([cost(resource)], m(Size, 0, _, Cost), Cost/Size).
matches_measure([cost(size), noise(true)], m(Size, Errors, _, _), Length/any) :- Length =:= Size + Errors.
matches_measure([cost(tree), noise(true)], m(Size, Errors, Cost, _), Length/Cost) :- Length =:= Size + Errors.

% A tabled program competes on size alone, and only where no plain program is as small.
classify_tabled_failure(Task, _, Program, _/Size, tabled_inconsistent) :-
    \+ with_clauses(Program, measure_program(Task, Program, 100000, m(Size, 0, _, _))).
classify_tabled_failure(_, PlainSize/_, _, _/Size, tabled_needlessly) :-
    PlainSize =< Size.
classify_tabled_failure(Task, _, _, _/Size, tabled_suboptimal) :-
    Smaller is Size - 1,
    find_tabled_size(Task, Smaller, _).

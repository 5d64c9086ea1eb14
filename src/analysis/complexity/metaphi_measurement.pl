:- module(metaphi_measurement,
          [ listed_sizes/1, prepare_sampling/0, measure_size/3, choose_examples/1,
            example_points/1
          ]).

/** <module> Measures the loaded program at one input size

A size is [N] or [N, D]. A point is a dict with the `size`, and lists `runtime`, `inferences`, `seconds` and (if the
task has resource costs) `resource` with one value for each input. `failures` counts the inputs without a proof, and
`work` is the mean number of inferences to generate and measure one input.
*/

:- set_module(base(system)).
:- use_module(library(lists), [sum_list/2]).
:- use_module(library(apply), [convlist/3, foldl/4, maplist/2, maplist/3, partition/4]).
:- use_module(metaphi_builtin_work).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_declarations).
:- use_module(metaphi_examples).
:- use_module(metaphi_execution).
:- reexport(metaphi_test_queries, [has_samples/0, size_parameters/1, size_term/2]).
:- use_module(metaphi_call_graph).
:- use_module(metaphi_request).
:- use_module(metaphi_sizes).
:- use_module(metaphi_task).

%!  listed_sizes(-Sizes:list) is semidet.
%
%   Succeeds if every clause of sample/2 has an integer as its size; Sizes are those integers.

listed_sizes(Sizes) :-
    findall(Size, declared_rule(sample(Size, _), _, _), All),
    maplist(integer, All),
    sort(All, Sizes).

%!  prepare is det.
%
%   Loads the libraries that sample/2 needs, because an inference limit must not interrupt autoloading.

prepare_sampling :-
    reachable_predicates([sample(_, _)], [], _),
    nb_setval(metaphi_prepared, []).

%!  measure_size(+Size:list, +Plan:dict, -Result) is det.
%
%   Result is point(Point), limit, stopped, or fault(Text). Inputs are drawn with Plan's `seed` until their mean cost
%   converges or they have used `size_budget` inferences; their number is from `min_samples` to `max_samples`. Each run
%   has the inference limit `limit`. After the CPU time `deadline`, `min_samples` suffice.
%
%   A `quick` plan does not reseed for each size, because seeding takes longer than most runs. If its first input uses
%   no random number, the point is `fixed` and has only that input. It leaves built-ins metered for the next size, so it
%   must run within with_builtin_accounting/2.

measure_size(Size, Plan, Result) :-
    catch(( metered_runs(Size, Plan, Metered, Fixed),
            maplist(time_run(Size, Plan), Metered, Runs),
            summarise_runs(Size, Runs, Plan, Point),
            put_dict(fixed, Point, Fixed, FullPoint),
            Result = point(FullPoint)
          ),
          measurement_ended(Result),
          true).

metered_runs(Size, Plan, Runs, Fixed) :-
    (   get_dict(quick, Plan, true)
    ->  run_inputs(Size, Plan, Runs, Fixed)
    ;   with_builtin_accounting([], run_inputs(Size, Plan, Runs, Fixed))
    ).

run_inputs(Size, Plan, [Run|Runs], Fixed) :-
    _{seed:Seed, quick:Quick, limit:Limit} :< Plan,
    ( Quick == true -> true ; foldl(mix_seed, Size, Seed, Mixed), set_random(seed(Mixed)) ),
    once(size_term(Size, Term)),
    get_query_method(ExampleMode),
    RunInput = run_random_input(Size, Term, ExampleMode, Limit),
    random_property(state(Before)),
    call(RunInput, Run),
    (   Quick == true, random_property(state(Before))
    ->  Fixed = true, Runs = []
    ;   Fixed = false, more_runs(Run, RunInput, Plan, totals(0, 0, 0, 0), Runs)
    ).

mix_seed(Number, Seed, Mixed) :-
    Mixed is Seed * 1 000 000 007 + Number.

more_runs(run(_, _, _, _, Work, Cost), RunInput, Plan, totals(Count0, Sum0, Squares0, Spent0), Runs) :-
    Count is Count0 + 1, Sum is Sum0 + Cost, Squares is Squares0 + Cost^2, Spent is Spent0 + Work,
    Totals = totals(Count, Sum, Squares, Spent),
    (   has_enough_samples(Totals, Plan)
    ->  Runs = []
    ;   call(RunInput, Run),
        Runs = [Run|More],
        more_runs(Run, RunInput, Plan, Totals, More)
    ).

% The mean has converged if its standard error is at most 0.5%, over at least 8 inputs.
has_enough_samples(totals(Count, Sum, Squares, Spent), Plan) :-
    _{min_samples:MinSamples, max_samples:MaxSamples, size_budget:SizeBudget, deadline:Deadline} :< Plan,
    Count >= MinSamples,
    (   Count >= MaxSamples
    ;   Spent >= SizeBudget
    ;   Count >= 8, (Count * Squares - Sum^2) * 200^2 =< Sum^2 * (Count - 1)
    ;   statistics(cputime, Now), Now > Deadline
    ),
    !.

run_random_input(Size, Term, ExampleMode, Limit, Run) :-
    Holder = holder(_),
    count_costs(metaphi_measurement:draw_sample(Term, Holder), Limit, Outcome, Inferences, _),
    (   Outcome == false
    ->  throw_fault("sample/2 gives no input of size ~p", [Term])
    ;   check_outcome(Outcome, "sample/2", Size)
    ),
    arg(1, Holder, Sample),
    (   callable(Sample)
    ->  true
    ;   throw_fault("sample/2 gives ~p; it must give a goal such as f(Input, _)", [Sample])
    ),
    build_example(ExampleMode, pos, Sample, example(_, _, Goal, _)),
    term_size(Goal, Words),
    GenerationWork is Inferences + Words,
    run_input(Size, Goal, Limit, GenerationWork, Run).

% Cost measurement undoes bindings, so Goal is copied into Holder.
draw_sample(Size, Holder) :-
    user:sample(Size, Goal),
    nb_setarg(1, Holder, Goal).

run_input(Size, Goal, Limit, GenerationWork, run(Goal, Outcome, Inferences, Seconds, Work, Runtime)) :-
    warm_up(Goal, Limit, Wrapper),
    run_goal(Size, Goal, Limit, Wrapper, Outcome, Inferences, Runtime, Seconds),
    % About 4 units of work inside a built-in take the time of one inference.
    ( resource_cost_predicate(_) -> BuiltinShare = 0 ; BuiltinShare is (Runtime - Inferences) // 4 ),
    Work is GenerationWork + Inferences + BuiltinShare + 200.

run_goal(Size, Goal, Limit, Wrapper, Outcome, Inferences, Runtime, Seconds) :-
    statistics(cputime, Before),
    call(Wrapper, count_costs(Goal, Limit, Outcome, Inferences, Runtime)),
    statistics(cputime, After),
    check_outcome(Outcome, "the goal", Size),
    Seconds is After - Before.

count_costs(Goal, Limit, Outcome, Inferences, Runtime) :-
    measure_tree_cost(Goal, first, Limit, Outcome, Runtime, BuiltinWork),
    Inferences is Runtime - BuiltinWork.

% The wrappers of metered built-ins take time, so a run that used any is timed again without them. A quick plan reports
% no times.
time_run(Size, Plan, Run0, Run) :-
    Run0 = run(Goal, Outcome, Inferences, _, Work, Runtime),
    _{quick:Quick, limit:Limit} :< Plan,
    (   Quick == false, prepared_goal(Goal, Wrapper, [_|_])
    ->  run_goal(Size, Goal, Limit, Wrapper, _, _, _, Seconds),
        Run = run(Goal, Outcome, Inferences, Seconds, Work, Runtime)
    ;   Run = Run0
    ).

% A first call loads and indexes code, which is not counted. A goal with side effects runs in snapshot/1, so that one
% run cannot affect the next.
warm_up(Goal, Limit, Wrapper) :-
    (   prepared_goal(Goal, Wrapper, Builtins)
    ->  instrument_builtins(Builtins)
    ;   reachable_predicates([Goal], [], Reached),
        ( member(Indicator, Reached), has_side_effects(Indicator) -> Wrapper = snapshot ; Wrapper = once ),
        reachable_builtins(Reached, Builtins),
        functor(Goal, Name, Arity),
        nb_getval(metaphi_prepared, Prepared),
        nb_setval(metaphi_prepared, [prepared(Name/Arity, Wrapper, Builtins)|Prepared]),
        call(Wrapper, run_limited(Goal, Limit, _)),
        instrument_builtins(Builtins)
    ).

prepared_goal(Goal, Wrapper, Builtins) :-
    functor(Goal, Name, Arity),
    nb_getval(metaphi_prepared, Prepared),
    memberchk(prepared(Name/Arity, Wrapper, Builtins), Prepared).

check_outcome(raised(Error), Subject, Size) :-
    !,
    (   Error = error(existence_error(procedure, Missing), _)
    ->  strip_module(Missing, _, Indicator),
        throw_fault("~w calls ~q, which is not defined; define it, or name the file of the program",
                    [Subject, Indicator])
    ;   exception_text(Error, Cause),
        atomic_list_concat(Size, -, SizeText),
        throw_fault("~w raises an error at size ~w: ~w", [Subject, SizeText, Cause])
    ).
check_outcome(Outcome, _, _) :-
    ( memberchk(Outcome, [true, false]) -> true ; throw(measurement_ended(Outcome)) ).

throw_fault(Format, Arguments) :-
    ( declared_rule(sample(_, _), _, Location) -> true ; Location = here ),
    catch(error_at(Location, Format, Arguments), metaphi_error(Text), throw(measurement_ended(fault(Text)))).

summarise_runs(Size, Runs, Plan, Point) :-
    maplist(arg(3), Runs, Inferences),
    maplist(arg(4), Runs, Seconds),
    maplist(arg(5), Runs, Works),
    maplist(arg(6), Runs, Runtimes),
    partition(is_proved, Runs, Proved, Failed),
    length(Failed, Failures),
    length(Runs, Count),
    sum_list(Works, Spent),
    get_dict(limit, Plan, Limit),
    metaphi_foreign:builtin_counters(_, OverheadBefore),
    statistics(inferences, Before),
    resource_costs(Proved, Size, Limit, Resource),
    statistics(inferences, After),
    metaphi_foreign:builtin_counters(_, OverheadAfter),
    Work is (Spent + After - Before - (OverheadAfter - OverheadBefore)) / Count,
    Point = _{size:Size, runtime:Runtimes, inferences:Inferences, seconds:Seconds, resource:Resource,
              failures:Failures, work:Work}.

is_proved(run(_, true, _, _, _, _)).

% Only a proof has a resource cost, and tabling hides the actions of every call but the first.
resource_costs(Runs, Size, Limit, Costs) :-
    (   resource_cost_predicate(Price), \+ current_table(user:_, _), body_predicates(Actions), Actions \== []
    ->  with_cost_accounting(Price, Actions, maplist(run_resource_cost(Size, Limit), Runs, Costs))
    ;   Costs = []
    ).

run_resource_cost(Size, Limit, run(Goal, _, _, _, _, _), Cost) :-
    measure_resource_cost(Goal, Limit, Outcome, Cost),
    check_outcome(Outcome, "the goal", Size).

%!  choose_examples(+Examples:list) is semidet.
%
%   Makes example_points/1 measure the first 200 positives of Examples instead of the declared ones. Fails if their
%   sizes are unsuitable for a growth curve.

choose_examples(Examples) :-
    forall(recorded(metaphi_chosen, _, Earlier), erase(Earlier)),
    sized_queries(Examples, Sorted),
    default_inference_limit(Examples, Limit),
    recordz(metaphi_chosen, Limit-Sorted).

%!  example_points(-Points:list) is det.
%
%   Points has one point for each chosen example, or is [] if their sizes are unsuitable for a growth curve.

example_points(Points) :-
    (   (   recorded(metaphi_chosen, _) -> true
        ;   declared_examples(pos, Goals), build_examples(pos, Goals, Examples), choose_examples(Examples)
        ),
        recorded(metaphi_chosen, Limit-Sorted)
    ->  nb_setval(metaphi_prepared, []),
        with_builtin_accounting([], convlist(example_point(Limit), Sorted, Points))
    ;   Points = []
    ).

example_point(Limit, Size-Query, Point) :-
    catch(( run_input([Size], Query, Limit, 0, Run), summarise_runs([Size], [Run], _{limit:Limit}, Point) ),
          measurement_ended(_), fail).

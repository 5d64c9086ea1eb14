:- module(metaphi_growth, [load_profiled_task/2, measure_curve/2]).

/** <module> Measures a program on inputs of increasing size, within a budget of inferences

Sizes grow in rounds: one size a round or, with two parameters, one more row and column of a grid. The budget counts
inferences, so a curve is reproducible. CPU time stops the measurement only if it is far out of proportion to the
inferences, as in big-number arithmetic.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, last/2, member/2, nth1/3, sum_list/2]).
:- use_module(library(apply), [foldl/4]).
:- use_module(metaphi_builtin_work).
:- use_module(metaphi_declarations).
:- use_module(metaphi_learn, [load_without_learning/1]).
:- use_module(metaphi_measurement).
:- use_module(metaphi_program).
:- use_module(metaphi_task).
:- use_module(metaphi_wrappers).

%!  load_profiled_task(+Request:dict, -Done) is det.
%
%   Loads the task in Request's `files`, with its `seed`.

load_profiled_task(Request, true) :-
    load_without_learning(Request),
    ( current_predicate(metaphi_table_task:declare_samples/0) -> metaphi_table_task:declare_samples ; true ).

%!  measure_curve(+Request:dict, -Curve:dict) is det.
%
%   Request has the fields of GrowthOptions in growth.h. Curve has the `points` (see metaphi_measurement), whether they
%   come `from_examples`, the stop reason `ended_by`, and the first `fault` (an error that excluded a size) or null.
%
%   With `pause` above 0, measurement is quick and stops with `ended_by` pause before that many inferences. The next
%   request may `resume` it.

measure_curve(Request, Curve) :-
    _{name:Name, text:Text} :< Request,
    read_program(Name, Text, Program, _),
    without_halt(with_program(Program, measure_loaded_program(Request, Curve))).

measure_loaded_program(Request, _{points:Points, from_examples:false, ended_by:Reason, fault:Fault}) :-
    has_samples,
    !,
    with_builtin_accounting([], measure_samples(Request, Results, Reason)),
    findall(Point, member(point(Point), Results), Unsorted),
    sort(size, @=<, Unsorted, Points),
    ( reported_fault(Results, Fault) -> true ; Fault = null ).
measure_loaded_program(Request, _{points:Points, from_examples:true, ended_by:sizes, fault:null}) :-
    (   get_dict(fall_back_to_examples, Request, true)
    ->  example_points(Points)
    ;   error_at(here, "there is no sample/2 to make inputs of each size; add one, such as ~w",
                 ['sample(N, f(List, _)) :- numlist(1, N, Row), random_permutation(Row, List).'])
    ).

measure_samples(Request, Results, Reason) :-
    get_dict(resume, Request, true),
    !,
    nb_getval(metaphi_paused, Results0-Progress),
    continue_rounds(Results0, Progress, Request, Results, Reason).
measure_samples(Request, Results, Reason) :-
    _{budget:Budget, sizes:RequestedSizes, seed:Seed, pause:Pause} :< Request,
    prepare_sampling,
    ( Pause > 0 -> set_random(seed(Seed)) ; true ),
    (   ( RequestedSizes = [_|_] -> Sizes = RequestedSizes ; listed_sizes(Sizes) )
    ->  measure_sizes(Sizes, Request, Results, Reason)
    ;   size_parameters(First),
        continue_rounds([], progress(First, [], Budget), Request, Results, Reason)
    ).

continue_rounds(Results0, progress(Size, Rounds, BudgetLeft), Request, Results, Reason) :-
    _{budget:Budget, pause:Pause} :< Request,
    statistics(cputime, Now),
    ( Pause > 0 -> Deadline is Now + 0.4 + Pause / 1e7 ; Deadline is Now + 0.4 + Budget / 1e7 ),
    run_rounds(Size, Rounds, BudgetLeft, Request, Deadline, New, StopReason),
    append(Results0, New, Results),
    (   StopReason = pause(Progress)
    ->  nb_setval(metaphi_paused, Results-Progress), Reason = pause
    ;   Reason = StopReason
    ).

% A generator may have no input of some sizes, especially small ones, so that error is reported only if no size was
% measured.
reported_fault(Results, Fault) :-
    (   append(_, [point(_)|Later], Results)
    ->  member(fault(Fault), Later), \+ sub_string(Fault, _, _, _, "gives no input")
    ;   member(fault(Fault), Results), \+ sub_string(Fault, _, _, _, "gives no input")
    ;   memberchk(fault(Fault), Results)
    ).

measure_sizes(Numbers, Request, Results, Reason) :-
    _{budget:Budget, sizes:RequestedSizes, second_sizes:SecondSizes, limit:InputLimit} :< Request,
    (   size_parameters(1) -> findall([N], member(N, Numbers), Sizes)
    ;   SecondSizes == [] -> findall([N, D], ( member(N, Numbers), member(D, Numbers) ), Sizes)
    ;   findall([N, D], ( nth1(Index, Numbers, N), nth1(Index, SecondSizes, D) ), Sizes)
    ),
    ( RequestedSizes == [] -> Limit = Budget ; InputLimit > 0 -> Limit = InputLimit ; Limit = 1 000 000 000 000 ),
    sampling_plan(Request, Limit, 3, inf, Plan),
    measure_each(Sizes, Plan, Results),
    ( stop_reason(Results, Reason) -> true ; Reason = sizes ).

sampling_plan(Request, Limit, DefaultMinSamples, Deadline, Plan) :-
    _{seed:Seed, budget:Budget, samples:Samples, pause:Pause} :< Request,
    ( Samples > 0 -> MinSamples = Samples, MaxSamples = Samples ; MinSamples = DefaultMinSamples, MaxSamples = 150 ),
    ( Pause > 0 -> Quick = true, quick_budget(Pause, TotalBudget) ; Quick = false, TotalBudget = Budget ),
    ( size_parameters(2) -> SizeBudget is TotalBudget / 300 ; SizeBudget is TotalBudget / 40 ),
    Plan = _{seed:Seed, quick:Quick, limit:Limit, min_samples:MinSamples, max_samples:MaxSamples,
             size_budget:SizeBudget, deadline:Deadline}.

% Budget is the number of inferences that a quick measurement divides among the sizes. Resource costs vary more than the
% inference counts that determine the sample count, so they get a larger budget.
quick_budget(Pause, Budget) :-
    ( resource_cost_predicate(_), size_parameters(1) -> Budget = 1600000 ; Budget is max(Pause, 400000) ).

measure_each([], _, []).
measure_each([Size|Sizes], Plan, [Result|Results]) :-
    measure_size(Size, Plan, Result),
    ( stop_reason([Result], _) -> Results = [] ; measure_each(Sizes, Plan, Results) ).

stop_reason(Results, work) :- last(Results, limit).
stop_reason(Results, interrupt) :- last(Results, stopped).

%!  run_rounds(+Size, +History:list, +BudgetLeft, +Request, +Deadline, -Results:list, -Reason) is det.
%
%   History has round(Size, Work, Seconds, MinSamples) for each round that gave points, latest first: the inferences and
%   time for one input of each of its sizes, and the sample count for the next round. BudgetLeft is in inferences.

run_rounds(Size, History, BudgetLeft, Request, Deadline, Results, Reason) :-
    ( History = [round(_, _, _, DefaultMinSamples)|_] -> true ; DefaultMinSamples = 3 ),
    sampling_plan(Request, BudgetLeft, DefaultMinSamples, Deadline, Plan),
    (   reason_to_stop(Size, History, Request, Plan, Reason)
    ->  Results = []
    ;   round_sizes(Size, Sizes),
        statistics(cputime, Start),
        measure_each(Sizes, Plan, Round),
        append(Round, Later, Results),
        (   stop_reason(Round, Reason)
        ->  Later = []
        ;   record_round(Size, Round, Start, History, Rounds, Spent),
            Remaining is BudgetLeft - Spent,
            next_size(Size, Rounds, Next),
            run_rounds(Next, Rounds, Remaining, Request, Deadline, Later, Reason)
        )
    ).

% Points far from the diagonal N = D would only measure the program on tiny inputs.
round_sizes(Size, Sizes) :-
    size_parameters(2),
    !,
    findall(Pair,
            ( between(0, 4, Halvings), Other is Size >> Halvings, Other >= 2,
              ( Pair = [Size, Other] ; Other < Size, Pair = [Other, Size] )
            ),
            Sizes).
round_sizes(Size, [[Size]]).

record_round(Size, Round, Start, History, Rounds, Spent) :-
    findall(Point, member(point(Point), Round), Points),
    foldl(add_work, Points, 0-0, Work-Spent),
    (   Points == []
    ->  Rounds = History
    ;   statistics(cputime, Now),
        Seconds is (Now - Start) * Work / Spent,
        required_samples(Points, MinSamples),
        Rounds = [round(Size, Work, Seconds, MinSamples)|History]
    ).

add_work(Point, PerInput0-Total0, PerInput-Total) :-
    _{work:Work, inferences:Costs} :< Point,
    length(Costs, Count),
    PerInput is PerInput0 + Work,
    Total is Total0 + ceiling(Work * Count).

% If the costs vary, a precise mean at a smaller size is more informative than a noisy one at a larger size.
required_samples([Point|_], 1) :-
    get_dict(fixed, Point, true),
    !.
required_samples([Point], Count) :-
    !,
    get_dict(runtime, Point, Costs),
    length(Costs, SampleCount),
    sum_list(Costs, Sum),
    foldl(add_square, Costs, 0, Squares),
    RelativeVariance is SampleCount * Squares / max(1, Sum^2) - 1,
    ( sort(Costs, [_]) -> Count = 2 ; Count is max(4, min(30, ceiling(RelativeVariance / 0.1^2))) ).
required_samples(_, 2).

add_square(Cost, Sum0, Sum) :-
    Sum is Sum0 + Cost^2.

reason_to_stop(Size, _, Request, _, sizes) :-
    get_dict(max_size, Request, MaxSize),
    Size > MaxSize.
reason_to_stop(Size, History, Request, Plan, Reason) :-
    _{budget:Budget, pause:Pause} :< Request,
    _{limit:BudgetLeft, min_samples:MinSamples, deadline:Deadline} :< Plan,
    extrapolate(2, Size, History, Work),
    extrapolate(3, Size, History, Seconds),
    statistics(cputime, Now),
    (   MinSamples * Work >= BudgetLeft -> Reason = work
    ;   Pause > 0, Budget - BudgetLeft + MinSamples * Work >= Pause
    ->  Reason = pause(progress(Size, History, BudgetLeft))
    ;   Now + MinSamples * Seconds > Deadline, Reason = time
    ).

% Value is argument Field of a round at Size, extrapolated from the last two Rounds as a power law.
extrapolate(Field, Size, Rounds, Value) :-
    (   log_log_slope(Field, Rounds, Slope)
    ->  Rounds = [Last|_], arg(1, Last, From), arg(Field, Last, Latest),
        Value is Latest * (Size / From) ** max(0, min(Slope, 40))
    ;   Value = 0
    ).

log_log_slope(Field, [Last, Before|_], Slope) :-
    arg(1, Last, Size), arg(Field, Last, Value),
    arg(1, Before, Size0), arg(Field, Before, Value0),
    Value > 0, Value0 > 0,
    Slope is log(Value / Value0) / log(Size / Size0).

% Sizes are powers of sqrt(2), so that all programs are measured at the same sizes; they are denser if the log-log slope
% exceeds 3.5.
next_size(Size, _, Next) :-
    size_parameters(2),
    !,
    Next is 2 * Size.
next_size(Size, Rounds, Next) :-
    once(( between(2, inf, Exponent), GridSize is round(2 ** (Exponent / 2)), GridSize > Size )),
    (   Size < 8
    ->  Next is Size + 1
    ;   log_log_slope(2, Rounds, Slope), Slope > 3.5
    ->  Next is max(Size + 1, min(GridSize, round(Size * 2.5 ** (1 / Slope))))
    ;   Next = GridSize
    ).

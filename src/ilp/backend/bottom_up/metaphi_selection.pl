:- module(metaphi_selection,
          [ start_selection/1,      % +Setup
            set_incumbent/2,        % +Role, +Program
            offer_program/2,        % +Program, -Verdict
            is_near_incumbent/1,    % +Program
            has_lowered_growth/0,
            merge_accepted/2,       % +Lists, -Accepted
            probe_inferences/1,     % -Inferences
            engine_input/2          % +Case, -Input
          ]).

/** <module> Keeping the best of the programs that the search submits

Setup has the `task`, its `signature`, the `limits` that the user states, and a `goal`:

  - `simplest`: the first stage wants the smallest program that fits the examples. Setup has `samples` and `boundaries`,
    inputs on which a program should have an answer, and `typical` ones, on which it should terminate.
  - `cheapest`: the second stage wants the cheapest that agrees with the reference on the `cases`. Setup has `tiers`,
    lists of Weight-Input of growing size, a `probe` input, and the `model` and `trust` of label_inputs/4.

An accepted program is accepted(Score, Program, Details). A lower Score is better in the standard order of terms.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, append/3, last/2, max_list/2, member/2, nth1/3, same_length/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(metaphi_bottom_up_options).
:- use_module(metaphi_cases).
:- use_module(metaphi_flattening).
:- use_module(metaphi_invariants).
:- use_module(metaphi_execution).
:- use_module(metaphi_program).
:- use_module(metaphi_stated_limits).

:- dynamic submitted/1, job_result/1.

%!  start_selection(+Setup:dict) is det.

start_selection(Setup) :-
    retractall(submitted(_)),
    retractall(job_result(_)),
    nb_setval(metaphi_selection, Setup),
    nb_setval(metaphi_incumbent, none).

%!  set_incumbent(+Role:atom, +Program:list) is det.
%
%   Makes Program, which is loaded with Role, the one to beat.

set_incumbent(Role, Program) :-
    nb_getval(metaphi_selection, Setup),
    _{signature:Signature, tiers:Tiers} :< Setup,
    measure_tiers(Tiers, Role, Signature, [], Costs),
    make_accepted(Setup, Role, Program, Costs, 1, Accepted),
    nb_setval(metaphi_incumbent, Accepted),
    get_growth_rate(Rate),
    nb_setval(metaphi_reference_rate, Rate).

%!  has_lowered_growth is semidet.
%
%   The cost of the best program grows clearly more slowly than the reference's, and about linearly at most, so little
%   is left to gain. A tier is four times the size of the one before.

has_lowered_growth :-
    nb_getval(metaphi_reference_rate, ReferenceRate),
    get_growth_rate(Rate),
    Rate < 4.5,
    Rate / 0.6 < ReferenceRate.

% The ratio of the best program's costs on the two largest tiers, or infinity if it exceeds the limit on one.
get_growth_rate(Rate) :-
    nb_getval(metaphi_selection, Setup),
    nb_getval(metaphi_incumbent, accepted(_, _, Details)),
    get_dict(tiers, Setup, Tiers),
    get_dict(costs, Details, Costs),
    (   same_length(Tiers, Costs), append(_, [Smaller, Larger], Costs)
    ->  Rate is Larger / max(Smaller, 1)
    ;   Rate is inf
    ).

%!  probe_inferences(-Inferences:integer) is det.
%
%   What the best program takes on the probe input, allowing for its penalty.

probe_inferences(Inferences) :-
    (   nb_getval(metaphi_incumbent, accepted(_, _, Details)), get_dict(probe, Details, Inferences)
    ->  true
    ;   Inferences = 0
    ).

%!  submit_candidate(+Rules:list, -Reply) is det.
%
%   The search calls this; see submit_program in candidate.c.

:- public submit_candidate/2, take_accepted_programs/2.

submit_candidate(Rules, verdict(IsSufficient, Counterexamples, ProbeInferences, Spent)) :-
    statistics(inferences, Before),
    nb_getval(metaphi_selection, Setup),
    get_dict(signature, Setup, Signature),
    ( flatten_rules(Signature, Rules, Program) -> offer_program(Program, Offered) ; Offered = rejected ),
    simplify_accepted(Signature, Offered, Verdict),
    (   Verdict = accepted(Accepted)
    ->  assertz(job_result(Accepted)),
        ( is_sufficient(Accepted) -> IsSufficient = 1 ; IsSufficient = 0 )
    ;   IsSufficient = 0
    ),
    ( Verdict = counterexample(Case) -> engine_input(Case, Input), Counterexamples = [Input] ; Counterexamples = [] ),
    probe_inferences(ProbeInferences),
    statistics(inferences, After),
    Spent is min(After - Before, 100 000 000).

is_sufficient(accepted(_, _, Details)) :-
    ( get_dict(is_doubtful, Details, IsDoubtful) -> IsDoubtful == false ; has_lowered_growth ).

% An accepted program may do as well without one of its clauses or tests. One that answers inputs that it should not may
% be mended by a test.
simplify_accepted(Signature, Verdict0, Verdict) :-
    (   Verdict0 = accepted(accepted(_, Program, Details)),
        (   remove_part(Signature, Program, Simpler)
        ;   get_dict(penalty, Details, Penalty), Penalty > 1, add_entry_test(Signature, Program, Simpler)
        ),
        offer_program(Simpler, accepted(Accepted))
    ->  simplify_accepted(Signature, accepted(Accepted), Verdict)
    ;   Verdict = Verdict0
    ).

take_accepted_programs(_, Programs) :-
    findall(Accepted, retract(job_result(Accepted)), Programs).

%!  merge_accepted(+Lists:list(list), -Accepted:list) is det.
%
%   Accepted are the programs that some jobs accepted, best first. The best becomes the one to beat.

merge_accepted(Lists, Accepted) :-
    append(Lists, All),
    sort(1, @=<, All, Accepted),
    ( Accepted = [Best|_], beats_incumbent(Best) -> nb_setval(metaphi_incumbent, Best) ; true ).

beats_incumbent(accepted(Score, _, _)) :-
    nb_getval(metaphi_incumbent, Incumbent),
    (   Incumbent = accepted(Rank-Cost, _, _) -> min_gain(Gain), Bound is Cost * (1 - Gain), Score @< Rank-Bound
    ;   Incumbent = accepted(Bound, _, _) -> Score < Bound
    ;   true
    ).

%!  engine_input(+Case, -Input) is det.
%
%   Input is Case as read_labelled_inputs in candidate.c takes it.

engine_input(case(Input, Answers, _, Violated), input(Input, 0, Answers, IsOptional)) :-
    ( Violated == [] -> IsOptional = 0 ; IsOptional = 1 ).

%!  offer_program(+Program:list, -Verdict) is det.
%
%   Verdict is accepted(Accepted) if Program is the best so far, counterexample(Case), or `rejected`.

offer_program(Program, Verdict) :-
    nb_getval(metaphi_selection, Setup),
    _{goal:Goal, limits:Limits, task:Task} :< Setup,
    variant_sha1(Program, Hash),
    (   \+ submitted(Hash),
        assertz(submitted(Hash)),
        is_within_limits(Limits, Program),
        load_into(candidate, Program),
        rate_candidate(Goal, Setup, Program, Rating),
        (   Rating = counterexample(_)
        ->  Verdict = Rating
        ;   beats_incumbent(Rating),
            fits_examples(Task, Program),
            nb_setval(metaphi_incumbent, Rating),
            Verdict = accepted(Rating)
        )
    ->  true
    ;   Verdict = rejected
    ).

%!  is_near_incumbent(+Program:list) is semidet.
%
%   Program agrees with the reference, and would be accepted if it were a little cheaper.

is_near_incumbent(Program) :-
    nb_getval(metaphi_selection, Setup),
    nb_getval(metaphi_incumbent, Incumbent),
    get_dict(goal, Setup, cheapest),
    Incumbent = accepted(Rank-Score, Best, Details),
    get_dict(factor, Details, Factor),
    near_factor(Margin),
    maplist(multiply(Margin), [Score, Factor], [WiderScore, WiderFactor]),
    put_dict(factor, Details, WiderFactor, WiderDetails),
    load_into(candidate, Program),
    setup_call_cleanup(nb_setval(metaphi_incumbent, accepted(Rank-WiderScore, Best, WiderDetails)),
                       ( rate_candidate(cheapest, Setup, Program, Rating), beats_incumbent(Rating) ),
                       nb_setval(metaphi_incumbent, Incumbent)).

multiply(Factor, Number, Product) :-
    Product is Factor * Number.

fits_examples(Task, Program) :-
    _{examples:Examples, max_inferences:Limit} :< Task,
    with_program(Program, forall(member(Example, Examples), test_example(Limit, Example, correct(_)))).

rate_candidate(simplest, Setup, Program, accepted(Score, Program, _{is_doubtful:IsDoubtful, time:Time})) :-
    _{signature:Signature, samples:Samples, boundaries:Boundaries, typical:Typical} :< Setup,
    literal_count(Program, Literals),
    beats_incumbent(accepted(Literals, _, _)),
    (   \+ terminates(Signature, Typical) -> IsDoubtful = true, SamplePenalty = 8
    ;   has_answers(Signature, Samples) -> IsDoubtful = false, SamplePenalty = 0
    ;   get_dict(is_functional, Signature, true) -> IsDoubtful = true, SamplePenalty = 8
    ;   IsDoubtful = false, SamplePenalty = 0.5
    ),
    ( has_answers(Signature, Boundaries) -> BoundaryPenalty = 0 ; BoundaryPenalty = 1.25 ),
    Score is Literals + SamplePenalty + BoundaryPenalty,
    get_time(Time).
rate_candidate(cheapest, Setup, Program, Rating) :-
    _{signature:Signature, tiers:[Small, Medium|Larger], cases:Cases, model:Model, trust:Trust} :< Setup,
    nb_getval(metaphi_incumbent, accepted(_, _, Best)),
    _{costs:BestCosts, factor:BestFactor} :< Best,
    get_size_factor(Program, Factor),
    Slack is BestFactor / Factor,
    findall(Bound, ( nth1(Index, BestCosts, BestCost), get_tier_bound(Index, Slack, BestCost, Bound) ), Bounds),
    measure_tiers([Small, Medium], candidate, Signature, Bounds, Costs),
    may_win(Costs, BestCosts, Slack),
    compare_on_cases(Model, Trust, Cases, Comparison),
    (   Comparison = agrees(Differences)
    ->  (   Costs = [_, _]
        ->  skip_two(Bounds, LargerBounds), measure_tiers(Larger, candidate, Signature, LargerBounds, LargerCosts)
        ;   LargerCosts = []
        ),
        append([Costs, LargerCosts], AllCosts),
        backtracks_cheaply(Signature, Small, Medium, Costs),
        maplist(get_penalty(Trust), Differences, Penalties),
        max_list([1|Penalties], Penalty),
        make_accepted(Setup, candidate, Program, AllCosts, Penalty, Rating)
    ;   Rating = Comparison
    ).

skip_two(List, Rest) :-
    ( List = [_, _|Rest] -> true ; Rest = [] ).

has_answers(Signature, Inputs) :-
    forall(member(Input, Inputs),
           ( role_goal(candidate, Signature, Input, _, Goal), run_limited(Goal, 100 000, Outcome),
             memberchk(Outcome, [true, limit]) )).

terminates(Signature, Inputs) :-
    forall(member(Input, Inputs), get_answers(candidate, Signature, Input, 300 000, answers(_, _))).

get_size_factor(Program, Factor) :-
    literal_count(Program, Literals),
    literal_penalty(Penalty),
    Factor is 1 + Penalty * Literals.

% An efficient algorithm may lose on small inputs, but not by much.
get_tier_bound(Index, Slack, BestCost, Bound) :-
    ( nth1(Index, [10, 4], Margin) -> true ; Margin = 2 ),
    Bound is Margin * Slack * BestCost + 500.

% A program that is no cheaper on the medium tier needs a lower growth rate.
may_win(Costs, BestCosts, Slack) :-
    (   BestCosts = [BestSmall, BestMedium|_]
    ->  Costs = [Small, Medium],
        ( Medium < Slack * BestMedium -> true ; Medium * BestSmall < 0.9 * BestMedium * Small )
    ;   BestCosts = [BestSmall]
    ->  ( Costs = [Small] -> Small < Slack * BestSmall ; Costs = [_, _] )
    ;   Costs \== []
    ).

% Costs has the weighted cost of each tier up to the first that exceeds its bound, which is tier_limit/1 at most.
measure_tiers([], _, _, _, []).
measure_tiers([Tier|Tiers], Role, Signature, Bounds, Costs) :-
    tier_limit(Limit),
    ( Bounds = [Given|LaterBounds] -> Bound is min(Given, Limit) ; Bound = Limit, LaterBounds = [] ),
    (   measure_inputs(Tier, Role-first, Signature, Bound, 0, Cost)
    ->  Costs = [Cost|LaterCosts],
        measure_tiers(Tiers, Role, Signature, LaterBounds, LaterCosts)
    ;   Costs = []
    ).

measure_inputs([], _, _, _, Cost, Cost).
measure_inputs([Weight-Input|Inputs], Role-Answers, Signature, Bound, Cost0, Cost) :-
    role_goal(Role, Signature, Input, _, Goal),
    tier_input_limit(MaxLimit),
    Limit is min(MaxLimit, ceiling((Bound - Cost0) / Weight)),
    Limit > 0,
    measure_tree_cost(Goal, Answers, Limit, Outcome, Inferences),
    memberchk(Outcome, [true, false]),
    Cost1 is Cost0 + Weight * Inferences,
    Cost1 =< Bound,
    measure_inputs(Inputs, Role-Answers, Signature, Bound, Cost1, Cost).

% A function must not hide exponential work behind its first answer.
backtracks_cheaply(Signature, Small, Medium, Costs) :-
    (   get_dict(is_functional, Signature, true)
    ->  ( Costs = [_, Cost] -> Tier = Medium ; Costs = [Cost], Tier = Small ),
        Bound is 6 * Cost + 200,
        measure_inputs(Tier, candidate-all, Signature, Bound, 0, _)
    ;   true
    ).

% A program that relies on an inferred invariant must be this many times cheaper than one that does not. Order is
% strong evidence, and a learned reference is weak evidence, except that it has an answer at all.
get_penalty(Trust, case(_, Answers, _, Violated)-Result, Penalty) :-
    (   member(Invariant, Violated), is_order_invariant(Invariant) -> Penalty = 1.3
    ;   Trust == learned, ( Answers == [] ; Result = answers([_|_], _) ) -> Penalty = 1.3
    ;   Penalty = 4
    ).

% More tiers within the limit come first, and then the cost on the largest of them, extrapolated to twice its size.
make_accepted(Setup, Role, Program, Costs, Penalty,
              accepted(Rank-Score, Program, _{costs:Costs, factor:Factor, penalty:Penalty, probe:Probe, time:Time})) :-
    _{signature:Signature, probe:Input} :< Setup,
    get_size_factor(Program, SizeFactor),
    Factor is SizeFactor * Penalty,
    length(Costs, Count),
    Rank is -Count,
    (   append(_, [Smaller, Larger], Costs)
    ->  Cost is Larger * sqrt(max(1, Larger / max(Smaller, 1)))
    ;   last([0|Costs], Cost)
    ),
    Score is float(Cost * Factor),
    tier_limit(Limit),
    (   measure_inputs([1-Input], Role-first, Signature, Limit, 0, Inferences)
    ->  Probe is ceiling(Inferences * Penalty) + 20
    ;   Probe = Limit
    ),
    get_time(Time).

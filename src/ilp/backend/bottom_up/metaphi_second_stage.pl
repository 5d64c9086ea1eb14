:- module(metaphi_second_stage, [improve_program/6, is_as_good/3]).

/** <module> The second stage of the bottom-up strategy

It takes a correct program as the reference that labels further inputs, and looks for the cheapest program that answers
alike.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, append/3, max_list/2, member/2, nth1/3, nth1/4]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3, pairs_values/2]).
:- use_module(library(random), [random_permutation/2]).
:- use_module(metaphi_bottom_up).
:- use_module(metaphi_bottom_up_options).
:- use_module(metaphi_cases).
:- use_module(metaphi_execution).
:- use_module(metaphi_inputs).
:- use_module(metaphi_invariants).
:- use_module(metaphi_selection).
:- use_module(metaphi_shapes).

%!  improve_program(+Search:dict, +Trust:atom, +Effort:atom, +Reference:list, +Rivals:list, -Improvement:dict) is det.
%
%   Trust is as for label_inputs/4. The found programs in Rivals compete too, and with Effort `none` rather than `full`
%   only they do. Improvement has:
%
%     - found: the cheapest program that beats Reference and passes the final check, in a list; or []
%     - validated_inputs: on how many inputs it agrees with Reference
%     - assumptions: texts of the invariants outside which it may differ
%     - tiers: lists of Weight-Input, of growing size, on which the costs were compared

improve_program(Search, Trust, Effort, Reference, Rivals, Improvement) :-
    load_into(reference, Reference),
    with_cost_counting(Search, improve_loaded_program(Search, Trust, Effort, Reference, Rivals, Improvement)).

improve_loaded_program(Search, Trust, Effort, Reference, Rivals, Improvement) :-
    _{task:Task, signature:Signature, model:Model, limits:Limits, inputs:Drawn} :< Search,
    get_dict(known, Model, Known),
    include(is_small_input, Known, Small),
    append(Small, Drawn, Unordered),
    sort_by_size(Unordered, Inputs),
    label_inputs(Model, Trust, Inputs, Cases),
    draw_input_set(Model, check, CheckInputs),
    label_inputs(Model, Trust, CheckInputs, CheckCases),
    draw_tiers(Model, Tiers),
    findall(Input, ( nth1(Number, Tiers, Tier), Number =< 2, member(_-Input, Tier) ), LargeInputs),
    label_inputs(Model, Trust, LargeInputs, LargeCases),
    label_tier_mutants(Model, Trust, Tiers, MutantCases),
    append([Cases, CheckCases, LargeCases, MutantCases], AllCases),
    choose_probe(Signature, Tiers, Probe),
    start_selection(_{goal:cheapest, task:Task, signature:Signature, limits:Limits, cases:AllCases, tiers:Tiers,
                      probe:Probe, model:Model, trust:Trust}),
    set_incumbent(reference, Reference),
    ( member(case(_, [_, _|_], _, []), Cases) -> IsRelational = 1 ; IsRelational = 0 ),
    choose_sketch_cases(Cases, SketchCases),
    maplist(engine_input, SketchCases, SketchInputs),
    Shared = shared(SketchInputs, Cases, Model, Probe, IsRelational),
    offer_found_programs(Search, Rivals, Offered),
    merge_accepted([Offered], Initial),
    ( Effort == full -> run_rounds(Search, Shared, Initial, Accepted) ; Accepted = Initial ),
    !,
    validate_best(Search, Trust, AllCases, Accepted, Validated),
    put_dict(tiers, Validated, Tiers, Improvement).
improve_loaded_program(_, _, _, _, _, _{found:[], validated_inputs:0, assumptions:[], tiers:[]}).

% A wrong program can win by skipping a part of just those inputs on which costs are compared. A change in that part
% exposes it. A changed integer argument tests nothing that the other inputs do not. The reference may end early
% on a mutant by chance, so a candidate's limit follows the costliest mutant of the tier.
label_tier_mutants(Model, Trust, Tiers, Cases) :-
    mutants_per_tier_input(Count),
    findall(case(Mutant, Answers, MaxInferences, Violated),
            ( member(Tier, Tiers),
              findall(Input, ( member(_-Input, Tier), \+ maplist(integer, Input) ), Inputs),
              draw_mutants(Model, Count, Inputs, Mutants),
              label_inputs(Model, Trust, Mutants, TierCases),
              maplist(arg(3), TierCases, Inferences),
              max_list([0|Inferences], MaxInferences),
              member(case(Mutant, Answers, _, Violated), TierCases)
            ),
            Cases).

%!  is_as_good(+Search:dict, +Found, +Other) is semidet.
%
%   After improve_program/6: Found answers as the reference does, and is at most a little costlier than Other.

is_as_good(_, found(Program, _), found(Other, _)) :-
    Program =@= Other,
    !.
is_as_good(Search, found(Program, _), _) :-
    with_cost_counting(Search, is_near_incumbent(Program)).

is_small_input(Input) :-
    input_size(Input, Size),
    input_set(search, inputs(_, MaxSize)),
    Size =< 2 * MaxSize.

% A tier that sample/2 cannot make ends the list, but there are at least two.
draw_tiers(Model, Tiers) :-
    get_dict(arguments, Model, Arguments),
    (   forall(member(argument(_, Shape, _, _), Arguments), Shape == integer)
    ->  Sizes = [16, 64, 256, 1024, 4096]
    ;   Sizes = [16, 64, 256]
    ),
    draw_tiers(Sizes, Model, Drawn),
    ( Drawn = [_, _|_] -> Tiers = Drawn ; draw_tiers([5, 10], Model, Tiers) ).

draw_tiers([], _, []).
draw_tiers([Size|Sizes], Model, Tiers) :-
    draw_cost_inputs(Model, Size, Tier),
    ( Tier == [] -> Tiers = [] ; Tiers = [Tier|Larger], draw_tiers(Sizes, Model, Larger) ).

% The input of the second tier that costs the reference most, so that no lucky input rules out a good algorithm.
choose_probe(Signature, [_, Tier|_], Probe) :-
    findall(Cost-Input,
            ( member(_-Input, Tier), role_goal(reference, Signature, Input, _, Goal),
              measure_tree_cost(Goal, first, 50000, Outcome, Counted),
              ( Outcome == limit -> Cost = 50000 ; Cost = Counted )
            ),
            Pairs),
    sort(1, @>=, Pairs, [_-Probe|_]).

% A few cases of each size and outcome. Those with widely spread elements make coincidences rare.
choose_sketch_cases(Cases, Chosen) :-
    findall(Key-Case,
            ( member(Case, Cases),
              Case = case(Input, Answers, _, []),
              input_size(Input, Size),
              Whole is floor(Size),
              ( Answers == [] -> Key = Whole-fails ; Key = Whole-answers )
            ),
            Unordered),
    random_permutation(Unordered, Shuffled),
    keysort(Shuffled, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Case,
            ( member((Size-_)-Group, Groups),
              sort_by_spread(Group, Spread),
              nth1(Index, Spread, Case),
              Index =< min(4, Size + 2)
            ),
            All),
    ( length(Chosen, 64), append(Chosen, _, All) -> true ; Chosen = All ).

sort_by_spread(Cases, Sorted) :-
    map_list_to_pairs(count_trivial_integers, Cases, Pairs),
    keysort(Pairs, Ordered),
    pairs_values(Ordered, Sorted).

count_trivial_integers(case(Input, _, _, _), Count) :-
    integer_leaves(Input, Integers),
    include(between(0, 2), Integers, Trivial),
    length(Trivial, Count).

% A cover should also handle empty inputs, where the reference has an answer for them. Its first rounds try to handle
% repeated elements too, unless the inputs are ordered sets.
is_cover_case(Model, FirstRound, case(_, Answers, _, Violated)) :-
    get_dict(invariants, Model, Invariants),
    forall(member(Invariant, Violated),
           (   Answers \== [],
               (   Invariant = argument(_, min_size(_))
               ;   Invariant = argument(Index, distinct),
                   FirstRound =:= 0,
                   \+ memberchk(argument(Index, ascending), Invariants)
               )
           )).

run_rounds(Search, Shared, Initial, Accepted) :-
    run_round(Search, Shared, first, Initial, Early),
    ( has_lowered_growth -> Next = polish ; Next = second ),
    run_round(Search, Shared, Next, Early, Accepted).

run_round(Search, Shared, Name, Earlier, Accepted) :-
    improvement_round(Name, Round),
    maplist(describe_job(Shared), Round, Jobs),
    arg(5, Shared, IsRelational),
    run_jobs(Search, IsRelational, Jobs, New),
    merge_accepted([Earlier, New], Accepted).

describe_job(shared(_, Cases, Model, _, _), covers(First, Last, Ticks),
             [search-covers, ticks-Ticks, inputs-Inputs, first_round-First, last_round-Last]) :-
    include(is_cover_case(Model, First), Cases, CoverCases),
    maplist(engine_input, CoverCases, Inputs).
describe_job(shared(Inputs, Cases, Model, Probe, IsRelational), sketches(Ticks),
             [ search-sketches, ticks-Ticks, inputs-Inputs, pool_inputs-Pool, probes-[input(Probe, 0, [], 0)],
               probe_inferences-Inferences, is_relational-IsRelational ]) :-
    findall(Input,
            ( member(Case, Cases), arg(1, Case, Values), has_usual_elements(Model, Values), engine_input(Case, Input) ),
            Pool),
    probe_inferences(Inferences).

% The final inputs are drawn now, so no program was chosen for passing them.
validate_best(_, _, _, [], _{found:[], validated_inputs:0, assumptions:[]}) :-
    !.
validate_best(Search, _, _, [Best|_], _{found:[Found], validated_inputs:0, assumptions:[]}) :-
    run_limited(true, 100, stopped),        % after Ctrl-C nothing runs, and the search's own checks must do
    !,
    accepted_found(Search, Best, Found).
validate_best(Search, Trust, SearchCases, Accepted, Validated) :-
    get_dict(model, Search, Model),
    draw_input_set(Model, final, Inputs),
    label_inputs(Model, Trust, Inputs, FinalCases),
    append(SearchCases, FinalCases, Repeated),
    sort(1, @<, Repeated, Cases),
    (   member(Best, Accepted),
        arg(2, Best, Program),
        load_into(candidate, Program),
        compare_on_cases(Model, Trust, Cases, agrees(Differences))
    ->  accepted_found(Search, Best, Found),
        Validated = _{found:[Found], validated_inputs:Count, assumptions:Assumptions},
        length(Cases, CaseCount),
        length(Differences, DifferenceCount),
        Count is CaseCount - DifferenceCount,
        needed_assumptions(Differences, Assumptions)
    ;   validate_best(Search, Trust, SearchCases, [], Validated)
    ).

% A small set of invariants that excuses every difference.
needed_assumptions(Differences, Texts) :-
    findall(Count-Violated, ( member(case(_, _, _, Violated)-_, Differences), length(Violated, Count) ), Pairs),
    keysort(Pairs, Sorted),
    foldl(add_assumption, Sorted, [], Invariants),
    msort(Invariants, Ordered),
    maplist(invariant_text, Ordered, Texts).

add_assumption(_-Violated, Invariants0, Invariants) :-
    (   member(Invariant, Violated), memberchk(Invariant, Invariants0)
    ->  Invariants = Invariants0
    ;   Violated = [First|_], Invariants = [First|Invariants0]
    ).

:- module(metaphi_portfolio, [search_with_portfolio/4]).

/** <module> Running the bottom-up strategy beside the top-down one

The top-down search is complete, so it alone sets `status` and `searched_up_to`, but it reaches only small programs.
The bottom-up search reaches large ones and proves nothing. The portfolio takes its first program from either, has the
bottom-up search improve it, and joins the results in one Pareto front.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, last/2, member/2, min_list/2]).
:- use_module(library(apply), [convlist/3, include/3]).
:- use_module(metaphi_bottom_up_options).
:- use_module(metaphi_bottom_up).
:- use_module(metaphi_first_stage).
:- use_module(metaphi_found_front).
:- use_module(metaphi_execution).
:- use_module(metaphi_operators).
:- use_module(metaphi_second_stage).

:- meta_predicate search_with_portfolio(3, +, +, -).

%!  search_with_portfolio(:TopDown, +Task:dict, +Options:list, -Result:dict) is det.
%
%   Result is as for search_task/3. call(TopDown, Task, Options, Result) is the complete search.

search_with_portfolio(TopDown, Task, Options, Result) :-
    (   task_signature(Task, Signature),
        start_bottom_up(Task, Signature, [], Options, Search),
        is_worth_searching(Search)
    ->  run_portfolio(portfolio(TopDown, Task, Search), Merged),
        get_elapsed_seconds(Search, Seconds),
        put_dict(seconds, Merged, Seconds, Result)
    ;   call(TopDown, Task, Options, Result)
    ).

run_portfolio(Portfolio, Result) :-
    Portfolio = portfolio(_, _, Search),
    find_first_program(Search, short, [], Early, _),
    announce_first(Search, [], Early),
    run_top_down(Portfolio, first, Brief),
    get_top_down_programs(Brief, Smallest),
    append(Smallest, Early, Known),
    find_first_program(Search, none, Known, Simplest, IsDoubtful),
    (   IsDoubtful == true, \+ was_interrupted(Brief)
    ->  find_first_program(Search, long, Simplest, First, _)
    ;   First = Simplest
    ),
    (   First = [Found]
    ->  announce_first(Search, Known, First),
        improve_and_merge(Portfolio, Found, Brief, Result)
    ;   finish_top_down(Portfolio, Brief, Full),
        ( get_top_down_programs(Full, [Found|_]) -> improve_and_merge(Portfolio, Found, Full, Result) ; Result = Full )
    ).

% The second run starts afresh, so with little time left it may reach less far than the first.
finish_top_down(Portfolio, Brief, Full) :-
    (   is_finished(Brief)
    ->  Full = Brief
    ;   run_top_down(Portfolio, unlimited, Longer),
        ( ( was_interrupted(Longer) ; covers_more(Longer, Brief) ) -> Full = Longer ; Full = Brief )
    ).

announce_first(Search, Earlier, First) :-
    ( Earlier == [], First = [found(Program, _)] -> announce_program(Search, Program) ; true ).

% Ticks are counted in one process, so that the result does not depend on the number of workers.
run_top_down(portfolio(TopDown, Task, Search), Share, Result) :-
    get_dict(options, Search, Options),
    get_elapsed_seconds(Search, Elapsed),
    ( memberchk(timeout(Timeout), Options) -> Remaining is max(0, Timeout - Elapsed) ; Remaining = none ),
    (   memberchk(strategy(bottom_up), Options)
    ->  Limited = [max_ticks(1), jobs(1)|Options]
    ;   top_down_ticks(Share, Ticks)
    ->  max_share_seconds(Share, MaxSeconds),
        ( Remaining == none -> ShareSeconds = MaxSeconds ; ShareSeconds is min(MaxSeconds, Remaining) ),
        ( Share == second -> Repeated = [quiet(true)] ; Repeated = [] ),
        append([max_ticks(Ticks), jobs(1), timeout(ShareSeconds)|Repeated], Options, Limited)
    ;   Remaining == none -> Limited = Options
    ;   Limited = [timeout(Remaining)|Options]
    ),
    restoring_inference_limit(call(TopDown, Task, Limited, Searched)),
    get_dict(iterations, Searched, Steps),
    findall(Delayed,
            ( member(Step, Steps), get_dict(seconds, Step, Own), Seconds is Elapsed + Own,
              put_dict(seconds, Step, Seconds, Delayed) ),
            Iterations),
    put_dict(iterations, Searched, Iterations, Result).

% A tabled program is for cyclic data, which the bottom-up search does not handle.
get_top_down_programs(Result, Programs) :-
    get_dict(iterations, Result, Steps),
    findall(found(Program, Seconds),
            ( member(Step, Steps), _{program:Program, seconds:Seconds} :< Step, \+ memberchk((:- _), Program) ),
            Programs).

was_interrupted(Result) :-
    ( get_dict(interrupted, Result, true) -> true ; get_dict(exception, Result, [_]) ).

is_finished(Result) :-
    (   was_interrupted(Result) -> true
    ;   _{searched_up_to:Searched, max_clauses:Limit} :< Result -> Searched >= Limit
    ;   true
    ).

improve_and_merge(Portfolio, First, Brief, Result) :-
    Portfolio = portfolio(_, _, Search),
    First = found(Reference, _),
    get_top_down_programs(Brief, Rivals),
    ( was_interrupted(Brief) -> Effort = none ; Effort = full ),
    improve_program(Search, learned, Effort, Reference, Rivals, Improvement),
    get_dict(found, Improvement, Improved),
    last([First|Improved], Best),
    (   \+ is_finished(Brief), choose_second_share(Search, Brief, Best, Share)
    ->  run_top_down(Portfolio, Share, Longer),
        ( covers_more(Longer, Brief) -> TopDown = Longer ; TopDown = Brief )
    ;   TopDown = Brief
    ),
    (   get_top_down_programs(TopDown, Programs), last(Programs, Cheapest), is_as_good(Search, Cheapest, Best)
    ->  Result = TopDown
    ;   merge_results(Search, TopDown, [First|Improved], Improvement, Result)
    ).

choose_second_share(Search, Brief, Best, Share) :-
    _{options:Options, limits:Limits} :< Search,
    default_run_seconds(Default),
    (   ( memberchk(timeout(Timeout), Options), Timeout > Default ; memberchk(max_literals(_), Limits) )
    ->  Share = unlimited
    ;   get_top_down_programs(Brief, Programs), last(Programs, Cheapest), is_as_good(Search, Cheapest, Best),
        Share = second
    ).

covers_more(Result, Other) :-
    get_dict(searched_up_to, Result, Size),
    get_dict(searched_up_to, Other, OtherSize),
    Size >= OtherSize.

% The top-down search has proved a claim about the examples as given. It still holds for a cheaper program. Once
% examples are added or one of its programs is set aside, only this much remains: no program below that size is
% consistent.
merge_results(Search, TopDown, Found, Improvement, Result) :-
    get_top_down_programs(TopDown, Proved),
    append(Proved, Found, All),
    build_pareto_front(Search, All, Improvement, Front),
    _{iterations:Iterations, added_examples:Added} :< Front,
    last(Iterations, Best),
    _{searched_up_to:Searched, max_clauses:MaxSize, iterations:TopDownSteps} :< TopDown,
    get_dict(cost, Best, Cost),
    include(may_be_cheaper(Added, Cost), TopDownSteps, Doubtful),
    convlist(size_below, Doubtful, Sizes),
    min_list([Searched|Sizes], SearchedUpTo),
    get_dict(size, Best, Size),
    ( SearchedUpTo >= max(MaxSize, Size), TopDownSteps \== [] -> Status = optimal ; Status = stopped ),
    dict_pairs(TopDown, _, Pairs),
    include(describes_search, Pairs, Kept),
    dict_pairs(Common, _, Kept),
    put_dict(Best, Common, WithProgram),
    put_dict(Front, WithProgram, WithFront),
    put_dict(_{status:Status, searched_up_to:SearchedUpTo, lower_bound:null, gap:null}, WithFront, Result).

may_be_cheaper(AddedCount, Cost, Step) :-
    ( ( AddedCount > 0 ; Cost == null ) -> true ; get_dict(cost, Step, StepCost), StepCost < Cost ).

size_below(Step, Below) :-
    get_dict(size, Step, Size),
    Below is Size - 1.

describes_search(Key-_) :-
    \+ memberchk(Key, [reason, partial]).

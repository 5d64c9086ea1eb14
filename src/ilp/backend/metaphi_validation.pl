:- module(metaphi_validation, [search_with_validation/4, add_reference_solution/5]).

/** <module> A cheaper program must answer the inputs from sample/2 as the program that it replaces does

After a search, each solution on the Pareto front is compared with the previous one, its reference. An input on which
they differ becomes a counterexample, labelled by the reference, and the search is repeated in the remaining time. A
program must be consistent with the counterexamples, but they add nothing to its cost.

During a search, the task has the key `validation`, a dict with the `counterexamples`, the `accepted` solutions of
earlier searches, and the `seed` of the samples.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, last/2, member/2, reverse/2]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(pairs), [map_list_to_pairs/3]).
:- autoload(library(varnumbers), [varnumbers/2]).
:- use_module(metaphi_examples).
:- use_module(metaphi_hypothesis).
:- use_module(metaphi_execution).
:- use_module(metaphi_test_queries).
:- use_module(metaphi_problem).
:- use_module(metaphi_program).
:- use_module(metaphi_score).
:- use_module(metaphi_wrappers).

:- meta_predicate search_with_validation(3, +, +, -).
:- public review_front/2.

max_counterexamples_per_search(3).

%!  search_with_validation(:Search, +Task:dict, +Options:list, -Result:dict) is det.
%
%   Result is that of call(Search, Task, Options, Result), validated if Options has validate(on) and Task has sample/2.
%   Result has the key `validation` if any solution was checked. With noise the solutions differ by design, in the
%   examples that they misclassify, so they are not compared.

search_with_validation(Search, Task, Options, Result) :-
    (   memberchk(validate(Switch), Options), Switch == on,
        \+ memberchk(noise(true), Options),
        \+ memberchk(programs(_), Options),
        has_samples
    ->  ( memberchk(seed(Seed), Options) -> true ; Seed = 1 ),
        repeat_search(Search, Task, Options, _{counterexamples:[], accepted:[], seed:Seed}, 0, Result)
    ;   call(Search, Task, Options, Result)
    ).

repeat_search(Search, Task, Options, State, Elapsed, Result) :-
    put_dict(validation, Task, State, Extended),
    call(Search, Extended, Options, Searched),
    _{iterations:Found, task:SearchedTask, seconds:Seconds} :< Searched,
    del_dict(validation, SearchedTask, _, Plain),
    Total is Elapsed + Seconds,
    put_dict(_{task:Plain, seconds:Total}, Searched, Latest),
    (   get_dict(accepted, State, []), Found \= [_, _|_]
    ->  Result = Latest
    ;   get_time(Start),
        maplist(add_elapsed_time(Elapsed), Found, Solutions),
        get_dict(max_inferences, Latest, Limit),
        validate_front(Extended, Limit, Solutions, Accepted, Verdict),
        get_time(End),
        get_dict(counterexamples, State, Earlier),
        ( Verdict = rejected(_, Added) -> append(Earlier, Added, Counterexamples) ; Counterexamples = Earlier ),
        (   Verdict = rejected(_, _),
            _{interrupted:false, exception:[], seconds_left:SecondsLeft} :< Latest,
            Timeout is SecondsLeft - (End - Start),
            Timeout > 0
        ->  put_dict(_{counterexamples:Counterexamples, accepted:Accepted}, State, Next),
            repeat_search(Search, Task, [timeout(Timeout)|Options], Next, Total, Result)
        ;   make_result(Latest, Accepted, Verdict, Counterexamples, Result)
        )
    ).

add_elapsed_time(Elapsed, Solution, Updated) :-
    get_dict(seconds, Solution, Seconds),
    Total is Elapsed + Seconds,
    put_dict(seconds, Solution, Total, Updated).

% The best program may come from an earlier search, and the latest may have found none or a rejected one.
make_result(Latest, Accepted, Verdict, Counterexamples, Result) :-
    _{status:LatestStatus, searched_up_to:LatestSize, seconds:Seconds, iterations:Found} :< Latest,
    last(Accepted, Best),
    (   Verdict = rejected(Rejected, _)
    ->  get_dict(size, Rejected, Size),
        SearchedSize is min(LatestSize, Size - 1),
        Optimality = _{status:stopped, searched_up_to:SearchedSize, top:[], gap:null}
    ;   last(Found, Solution), get_dict(cost, Solution, Cost), get_dict(cost, Best, Cost)
    ->  Optimality = _{status:LatestStatus}
    ;   Optimality = _{status:stopped, gap:null}
    ),
    maplist(format_example, Counterexamples, Texts),
    ( get_dict(interrupted, Latest, true) -> Complete = false ; Complete = true ),   % Ctrl-C can stop any later run
    put_dict(Best, Latest, WithProgram),
    put_dict(Optimality, WithProgram, WithStatus),
    put_dict(_{iterations:Accepted, seconds:Seconds, validation:_{complete:Complete, added:Texts}}, WithStatus, Whole),
    dict_pairs(Whole, _, Pairs),
    exclude(describes_failure, Pairs, ResultPairs),
    dict_pairs(Result, _, ResultPairs).

describes_failure(reason-_).
describes_failure(partial-_).

format_example(example(Sign, Goal, _, _), Text) :-
    Fact =.. [Sign, Goal],
    example_text(Fact, Text).

%!  review_front(+Request, -Answer) is det.
%
%   Request is front(Solutions, History, Limit), as the engine has them once half of its time has passed. Answer is `rejected` if
%   the search is to be repeated, so that it can leave the remaining time to the next one.

review_front(front(EngineSolutions, History, Limit), Answer) :-
    current_problem(task, Task),
    add_reference_solution(Task, Limit, History, EngineSolutions, Extended),
    maplist(decode_solution, Extended, Solutions),
    validate_front(Task, Limit, Solutions, _, Verdict),
    functor(Verdict, Answer, _).

decode_solution(solution(EncodedClauses, [Tabled, Cost, _]), _{program:Program, size:Size, cost:Cost}) :-
    decode_program(EncodedClauses, Tabled, Program, _),
    hypothesis_size(Program, Size).

%!  add_reference_solution(+Task:dict, +SearchLimit:integer, +History:list, +Solutions:list, -Extended:list) is det.
%
%   The first of the engine's Solutions may have replaced programs of its own size, which History holds. None of those is
%   simpler, so one becomes its reference only if it proves more samples. Extended is then Solutions with that one in front.

add_reference_solution(Task, SearchLimit, History, Solutions, Extended) :-
    (   Solutions = [First|_],
        get_dict(validation, Task, State),
        _{accepted:[], seed:Seed} :< State,
        decode_solution(First, Decoded),
        include(is_replaced_by(Decoded), History, [Replaced|Others]),
        get_reference_limit(SearchLimit, Limit),
        without_halt(( draw_samples(Task, Seed, Samples),
                       count_unproved(Samples, Limit, First, FirstCount),
                       FirstCount > 0,
                       reverse([Replaced|Others], CheapestFirst),
                       map_list_to_pairs(count_unproved(Samples, Limit), CheapestFirst, Counted) )),
        keysort(Counted, [Count-Reference|_]),
        Count < FirstCount
    ->  Extended = [Reference|Solutions]
    ;   Extended = Solutions
    ).

is_replaced_by(Solution, EngineSolution) :-
    decode_solution(EngineSolution, Earlier),
    get_dict(size, Solution, Size),
    get_dict(size, Earlier, Size),
    \+ is_tabled(Earlier),
    replaces(Earlier, Solution).

count_unproved(Samples, Limit, EngineSolution, Count) :-
    decode_solution(EngineSolution, Solution),
    get_dict(program, Solution, Program),
    with_program(Program, exclude(is_proved(Limit), Samples, Unproved)),
    length(Unproved, Count).

is_proved(Limit, example(_, Goal, _, _)) :-
    run_limited(Goal, Limit, true).

get_reference_limit(SearchLimit, Limit) :-
    Limit is min(SearchLimit, 100000).

% Accepted is the Pareto front up to its first rejected solution. Verdict is accepted or rejected(Solution, Counterexamples).
validate_front(Task, SearchLimit, Solutions, Accepted, Verdict) :-
    get_dict(validation, Task, State),
    _{accepted:Earlier, seed:Seed} :< State,
    (   last(Earlier, Best) -> Accepted0 = Earlier, include(replaces(Best), Solutions, Later)
    ;   Solutions = [First|Later], Accepted0 = [First]
    ),
    (   Later == []
    ->  Accepted = Accepted0, Verdict = accepted
    ;   get_reference_limit(SearchLimit, Limit),
        without_halt(( draw_samples(Task, Seed, Samples),
                       validate_solutions(Later, Task, Samples, Limit, Accepted0, Accepted, Verdict) ))
    ).

% Any plain program replaces a tabled one, which competes on size alone.
replaces(Old, New) :-
    \+ is_tabled(New),
    ( is_tabled(Old) -> true ; get_dict(cost, Old, OldCost), get_dict(cost, New, NewCost), NewCost < OldCost ).

is_tabled(Solution) :-
    get_dict(program, Solution, Program),
    memberchk((:- table(_)), Program).

% Samples become positive examples, the smallest first.
draw_samples(Task, Seed, Samples) :-
    get_dict(targets, Task, Targets),
    set_random(seed(Seed)),
    trie_new(Seen),
    findall(Goal,
            ( sample_goal(Drawn), copy_term(Drawn, Goal, _), acyclic_term(Goal),
              functor(Goal, Name, Arity), memberchk(Name/Arity, Targets), trie_insert(Seen, Goal) ),
            Goals),
    trie_destroy(Seen),
    build_examples(pos, Goals, Samples).

validate_solutions([], _, _, _, Accepted, Accepted, accepted).
validate_solutions([Solution|Solutions], Task, Samples, Limit, Accepted0, Accepted, Verdict) :-
    last(Accepted0, Reference),
    find_counterexamples(Task, Samples, Limit, Reference, Solution, Counterexamples),
    (   Counterexamples == []
    ->  include(is_smaller(Solution), Accepted0, Smaller),
        append(Smaller, [Solution], Accepted1),
        validate_solutions(Solutions, Task, Samples, Limit, Accepted1, Accepted, Verdict)
    ;   Accepted = Accepted0,
        Verdict = rejected(Solution, Counterexamples)
    ).

is_smaller(Solution, Other) :-
    get_dict(size, Solution, Size),
    get_dict(size, Other, OtherSize),
    OtherSize < Size.

% A counterexample is an example that Reference gets right within Limit, and that Solution gets wrong. Solution has a higher
% limit, so that being somewhat slower on one input is no disagreement.
find_counterexamples(Task, Samples, Limit, Reference, Solution, Counterexamples) :-
    SolutionLimit is 10 * Limit,
    get_dict(program, Reference, ReferenceProgram),
    get_dict(program, Solution, Program),
    get_dict(cost_predicate, Task, CostPredicate),
    with_program(ReferenceProgram, get_reference_answers(Samples, CostPredicate, Limit, none, Expected)),
    with_program(Program, find_differences(Expected, Samples, CostPredicate, SolutionLimit, Differences)),
    get_counterexamples(Task, Known),
    max_counterexamples_per_search(Max),
    once(findnsols(Max, Example,
                   ( member(Difference, Differences),
                     once(( propose_example(CostPredicate, Difference, Example),
                            \+ ( member(Other, Known), Other =@= Example ),
                            with_program(ReferenceProgram, test_example(Limit, Example, correct(_))),
                            with_program(Program, test_example(SolutionLimit, Example, incorrect(Reason))),
                            Reason \== stopped )) ),
                   Counterexamples)).

% Samples grow, so once the reference has answered one, two in a row that reach Limit end the list of answers.
get_reference_answers([], _, _, _, []).
get_reference_answers([Sample|Samples], CostPredicate, Limit, Previous, [Answers|Rest]) :-
    get_answers(CostPredicate, Limit, Sample, Answers),
    (   Answers \== limit -> get_reference_answers(Samples, CostPredicate, Limit, answered, Rest)
    ;   Previous == none -> get_reference_answers(Samples, CostPredicate, Limit, none, Rest)
    ;   Previous == answered -> get_reference_answers(Samples, CostPredicate, Limit, limit, Rest)
    ;   Rest = []
    ).

% With resource costs only the first proof counts; the others are further paths to the same state.
get_answers(CostPredicate, Limit, example(_, Goal, Query, _), Answers) :-
    ( CostPredicate \== none, Goal == Query -> TestQuery = truth(Goal) ; TestQuery = answers(Query) ),
    query_result(Limit, TestQuery, Answers).

% Where the reference loops or raises an error, it gives no answer to compare with.
find_differences([], _, _, _, []).
find_differences([Expected|Rest], [Sample|Samples], CostPredicate, Limit, Differences) :-
    (   is_list(Expected), get_answers(CostPredicate, Limit, Sample, Actual), Actual \== Expected
    ->  Differences = [difference(Sample, Expected, Actual)|Others]
    ;   Differences = Others
    ),
    find_differences(Rest, Samples, CostPredicate, Limit, Others).

propose_example(CostPredicate, Difference, Example) :-
    propose_label(CostPredicate, Difference, Sign, Goal),
    build_examples(Sign, [Goal], [Example]).

% A sample that states its output, or the state that a task with resource costs must reach, is its own label. It cannot become a
% counterexample where the reference is wrong.
propose_label(CostPredicate, difference(example(_, Goal, Query, _), Expected, Actual), Sign, Labelled) :-
    (   ( Goal \=@= Query ; Goal == Query, CostPredicate \== none )
    ->  Sign = pos, Labelled = Goal
    ;   Expected == []
    ->  Sign = neg, Labelled = Query
    ;   (   Sign = pos, member(Answer, Expected)
        ;   Sign = neg, is_list(Actual), member(Answer, Actual), \+ memberchk(Answer, Expected)
        ),
        varnumbers(Answer, Labelled)
    ).

:- module(metaphi_learn,
          [ learn_request/2, request_options/2, run_task/2, get_session_result/1, learned_json/2,
            load_without_learning/1, get_first_task/1
          ]).

/** <module> The request behind `metaphi learn` */

:- set_module(base(system)).
:- use_module(library(lists), [append/2, last/2, list_to_set/2, member/2, min_list/2, sum_list/2]).
:- use_module(library(apply), [convlist/3, foldl/4, include/3, maplist/2, maplist/3, partition/4]).
:- use_module(metaphi, []).
:- use_module(metaphi_declarations).
:- use_module(metaphi_examples).
:- use_module(metaphi_load).
:- use_module(metaphi_load_timeout).
:- use_module(metaphi_program).
:- use_module(metaphi_call_graph).
:- use_module(metaphi_reader).
:- use_module(metaphi_request).
:- use_module(metaphi_score, [classification_metrics/2]).
:- use_module(metaphi_search).
:- use_module(metaphi_session).
:- use_module(metaphi_task).

%!  learn_request(+Request:dict, -Json:dict) is det.
%
%   Request has files, seed, perhaps goal, and any options of metaphi_search by their names. With
%   default_validate, a task that is not a script is validated unless validate says otherwise.

learn_request(Request, Json) :-
    run_task(Request, Found),
    request_options(Request, Options),
    ( may_be_noisy(Found, Options, Task) -> suggest_noise(Task, Options, Found, Result) ; Result = Found ),
    learned_json(Result, Json).

may_be_noisy(Result, Options, Task) :-
    _{status:none, task:Task} :< Result,
    \+ get_dict(interrupted, Result, true),
    \+ memberchk(noise(true), Options),
    get_dict(examples, Task, [_, _, _, _, _|_]).

%!  learned_json(+Result:dict, -Json:dict) is det.
%
%   As result_json/2, with the keys that the task's format adds, such as the filled cells of a table.

learned_json(Result, Json) :-
    result_json(Result, Plain),
    ( loaded_format(Format), extend_result(Format, Result, Plain, Json) -> true ; Json = Plain ).

%!  request_options(+Request:dict, -Options:list) is det.

request_options(Request, Options) :-
    findall(Option,
            ( member(Name, [strategy, validate, seed, cost, aggregate, max_clauses, max_inferences, timeout, jobs, memory, top,
                            noise, max_vars, max_body, max_literals, disable]),
              get_dict(Name, Request, Given),
              ( string(Given) -> atom_string(Value, Given) ; Value = Given ),
              Option =.. [Name, Value]
            ),
            Options).

%!  run_task(+Request:dict, -Result:dict) is det.
%
%   Loads the files of Request and runs the learner. Result is that of search_task/3; the results of a script are
%   merged.

run_task(Request, Result) :-
    catch(load_and_learn(Request), metaphi_load_stopped(Reason), report_stopped_load(Reason)),
    get_session_result(Result).

report_stopped_load(Reason) :-
    new_call_id(CallId),
    store_result(CallId, _{status:none, reason:Reason, objective:null, aggregate:null, notes:[], iterations:[], top:[],
                           interrupted:true, seconds:0}).

load_and_learn(Request) :-
    _{files:Files, seed:Seed} :< Request,
    request_options(Request, Options),
    forall(memberchk(timeout(Seconds), Options), set_load_timeout(Seconds)),
    start_session(Options),
    load_task(Files, Seed),
    (   get_dict(goal, Request, Text)
    ->  start_session(Options),
        run_goal(Text)
    ;   session_results([]), find_entry_goal(Goal)
    ->  run_script_goal(user:Goal)
    ;   session_results([])
    ->  declared_task(Task),
        ( get_dict(default_validate, Request, true) -> Defaults = [validate(on)] ; Defaults = [] ),
        append([Options, Defaults], AllOptions),
        search_task(Task, AllOptions, Declared),
        ( get_dict(exception, Declared, [Exception]) -> throw(Exception) ; true ),
        new_call_id(CallId),
        store_result(CallId, Declared)
    ;   true
    ).

%!  load_without_learning(+Request:dict) is det.
%
%   Loads the files up to their first call of the learner.

load_without_learning(Request) :-
    _{files:Files, seed:Seed} :< Request,
    start_session([dry_run]),
    load_task(Files, Seed).

%!  get_first_task(-Task:dict) is det.
%
%   Task is the first task that the files loaded by load_without_learning/1 would learn.

get_first_task(Task) :-
    ( \+ captured_examples(_), find_entry_goal(Goal) -> run_script_goal(user:Goal) ; true ),
    (   captured_examples(Tasks)
    ->  findall(Example, ( member(Positives/_, Tasks), member(Example, Positives) ), AllPositives),
        findall(Example, ( member(_/Negatives, Tasks), member(Example, Negatives) ), AllNegatives),
        maplist(parse_examples(here), [AllPositives, AllNegatives], [PositiveGoals, NegativeGoals]),
        make_task(PositiveGoals, NegativeGoals, Task)
    ;   declared_task(Task)
    ).

%!  get_session_result(-Result:dict) is det.
%
%   Result is that of run_task/2, or the result that has since replaced it in the session.

get_session_result(Result) :-
    session_results(Results),
    (   Results == []
    ->  error_at(here, "the goal ended without calling the learner; name one that does with --goal", [])
    ;   merge_results(Results, Result)
    ).

run_goal(Text) :-
    catch(term_string(Goal, Text, [module(user)]), error(syntax_error(_), _), true),
    (   callable(Goal) -> true ; user_error("--goal ~w: this is not a Prolog goal", [Text]) ),
    run_script_goal(user:Goal).

% Goal is the only predicate of arity 0 that calls the learner and that no other such predicate calls.
find_entry_goal(Goal) :-
    ( learner_loaded -> true ; \+ declares(pos(_)) ),
    findall(Name-Reachable,
            ( current_predicate(user:Name/0), declares(Name), reachable_predicates([Name], [], Reachable), calls_learner(Reachable) ),
            Candidates),
    findall(Name,
            ( member(Name-_, Candidates), \+ ( member(Other-Reachable, Candidates), Other \== Name,
                                               memberchk(user:Name/0, Reachable) ) ),
            Roots),
    (   Roots = [Goal]
    ->  true
    ;   Roots = [_, _|_],
        \+ declares(pos(_)),
        msort(Roots, Sorted),
        atomic_list_concat(Sorted, ', ', Names),
        error_at(here, "several predicates start learning (~w); choose one with --goal", [Names])
    ).

calls_learner(Reachable) :-
    member(Name, [learn, learn_seq, metagol, metaopt, metagolo]),
    memberchk(metaphi:Name/_, Reachable),
    !.

merge_results([Result], Result) :-
    !.
merge_results(Results, Result) :-
    partition(has_status(none), Results, Failed, Learned),
    findall(Note,
            ( member(Part, Results), get_dict(notes, Part, Notes), member(Note, Notes)
            ; Learned \== [], member(Part, Failed), get_dict(reason, Part, Note)
            ),
            WithDuplicates),
    list_to_set(WithDuplicates, AllNotes),
    (   last(Learned, Last)
    ->  get_values(program, Learned, Programs),
        append(Programs, Program),
        maplist(sum_values(Learned), [clauses, cost, seconds], [Clauses, Cost, Seconds]),
        ( include(has_status(stopped), Learned, []) -> Status = optimal ; Status = stopped ),
        get_values(searched_up_to, Learned, Sizes),
        min_list(Sizes, Searched),
        Totals = _{program:Program, clauses:Clauses, cost:Cost, seconds:Seconds},
        get_dict(test, Last, Test),
        put_dict(test, Totals, Test, Solution),
        maplist(sum_values(Learned), [tp, fn, tn, fp], [TP, FN, TN, FP]),
        classification_metrics(counts(TP, FN, TN, FP), Fit),
        foldl(put_dict, [Totals, Fit], Last, Summed),
        put_dict(_{status:Status, searched_up_to:Searched, iterations:[Solution], top:[], lower_bound:null, gap:null,
                   notes:AllNotes},
                 Summed, Result)
    ;   Failed = [First|_],
        put_dict(notes, First, AllNotes, Result)
    ).

has_status(Status, Result) :-
    get_dict(status, Result, Status).

get_values(Key, Dicts, Values) :-
    maplist(get_dict(Key), Dicts, Values).

sum_values(Dicts, Key, Total) :-
    get_values(Key, Dicts, Values),
    ( maplist(number, Values) -> sum_list(Values, Total) ; Total = null ).

%!  result_json(+Result:dict, -Json:dict) is det.

result_json(Result, Json) :-
    dict_pairs(Result, _, Pairs),
    convlist(json_pair, Pairs, Encoded),
    dict_pairs(Json, _, Encoded).

json_pair(Key-Value, Key-Encoded) :-
    \+ memberchk(Key, [substitutions, task, exception, interrupted, seconds_left]),
    (   Key == program -> program_text(Value, Encoded)
    ;   memberchk(Key, [iterations, top]) -> maplist(result_json, Value, Encoded)
    ;   Encoded = Value
    ).

% Extends the reason of Failure if a short search with noise finds a program that classifies 80% of the examples
% correctly.
suggest_noise(Task, Options, Failure, Result) :-
    ( memberchk(timeout(Timeout), Options) -> Seconds is min(1, Timeout / 10) ; Seconds = 1 ),
    search_task(Task, [noise(true), cost(size), timeout(Seconds), top(1), quiet(true)|Options], Noisy),
    (   _{program:Program, tp:TP, tn:TN, given_up:Misclassified} :< Noisy,
        length(Misclassified, Errors),
        Correct is TP + TN,
        Correct >= 4 * Errors
    ->  Total is Correct + Errors,
        get_dict(reason, Failure, Cause),
        format(string(Reason), "~w. A program gets ~d of the ~d examples right; if the others may be wrong, use --noise",
               [Cause, Correct, Total]),
        program_text(Program, Text),
        put_dict(_{reason:Reason, partial:_{program:Text, train:_{correct:Correct, total:Total}}}, Failure, Result)
    ;   Result = Failure
    ).

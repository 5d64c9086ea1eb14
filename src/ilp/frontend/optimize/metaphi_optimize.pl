:- module(metaphi_optimize, [optimize_request/2]).

/** <module> The request behind `metaphi optimize` */

:- set_module(base(system)).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(metaphi_bottom_up).
:- use_module(metaphi_cases).
:- use_module(metaphi_declarations).
:- use_module(metaphi_examples).
:- use_module(metaphi_found_front).
:- use_module(metaphi_inputs).
:- use_module(metaphi_learn).
:- use_module(metaphi_library).
:- use_module(metaphi_load).
:- use_module(metaphi_load_timeout).
:- use_module(metaphi_execution).
:- use_module(metaphi_operators).
:- use_module(metaphi_plain_file).
:- use_module(metaphi_test_queries, [has_samples/0]).
:- use_module(metaphi_program).
:- use_module(metaphi_call_graph).
:- use_module(metaphi_request).
:- use_module(metaphi_score).
:- use_module(metaphi_search, [with_search_flags/1]).
:- use_module(metaphi_second_stage).
:- use_module(metaphi_session).
:- use_module(metaphi_task).
:- use_module(metaphi_wrappers).

% The timed input is the largest on which the original program takes at most this many inferences.
timing_limit(1 000 000).
timing_sizes([4, 8, 12, 16, 20, 24, 32, 64, 128, 256, 512, 1024]).
min_timing_seconds(0.01).

%!  optimize_request(+Request:dict, -Json:dict) is det.
%
%   Request is as for learn_request/2, with the program's `name` and `text`. Without `files`, the program is a plain
%   Prolog file, and `goal` names its predicate.

optimize_request(Request, Json) :-
    _{name:Name, text:Text, files:Files} :< Request,
    request_options(Request, Options),
    load_without_learning(Request),
    end_load_timeout(_),
    read_program(Name, Text, Program, _),
    (   Files == []
    ->  read_plain_file(Request, Program, Problem)
    ;   read_task_problem(Request, Program, Problem)
    ),
    without_references(without_halt(with_search_flags(optimize_problem(Problem, Name, Options, Result)))),
    start_session(Options),
    new_call_id(Call),
    store_result(Call, Result),
    learned_json(Result, Plain),
    get_dict(background, Problem, Background),
    add_background(Background, Plain, Json).

% Problem has the task, its signature, the reference program, further known inputs, and background to print.
read_task_problem(Request, Program,
                  _{task:Task, signature:Signature, reference:Program, inputs:Inputs, background:[]}) :-
    install_libraries,
    declared_examples(pos, Positives),
    declared_examples(neg, Negatives),
    choose_goal(Request, Program, Positives, Goal),
    functor(Goal, Name, Arity),
    functor(General, Name, Arity),
    make_task([General|Positives], Negatives, Posed),
    get_dict(examples, Posed, [_|Examples]),
    put_dict(examples, Posed, Examples, Task),
    (   task_signature(Task, Signature)
    ->  true
    ;   error_at(here, "optimize needs a task without metarules that has one target, ~q, and gives its type/2 \c
                        and direction/2, with one to four inputs; or pass the program alone, with --goal",
                 [Name/Arity])
    ),
    findall(Input, ( target_goal(Signature, Input, _, Goal), ground(Input) ), Inputs).

choose_goal(Request, Program, Positives, Goal) :-
    get_dict(name, Request, File),
    (   get_dict(goal, Request, Text) -> parse_goal(Text, Goal)
    ;   Positives = [Goal|_] -> true
    ;   member(Clause, Program), clause_indicator(Clause, Name/Arity), declared(direction(Name, _), _)
    ->  functor(Goal, Name, Arity)
    ;   user_error("~w: the task declares no direction/2 for any predicate of this program; \c
                    add one for the predicate to optimize",
                   [File])
    ),
    check_defined(File, Program, Goal).

optimize_problem(Problem, Name, Options, Result) :-
    _{task:Task, signature:Signature, reference:Reference, inputs:Inputs} :< Problem,
    check_reference(Task, Name, Reference),
    (   start_bottom_up(Task, Signature, Inputs, Options, Search)
    ->  true
    ;   error_at(here, "nothing shows what an input looks like; add an example or sample/2, or give a call with --goal",
                 [])
    ),
    improve_program(Search, given, full, Reference, [], Improvement),
    get_dict(found, Improvement, Found),
    build_comparison(Search, [found(Reference, 0)|Found], Improvement, Comparison),
    get_dict(iterations, Comparison, Steps),
    last(Steps, Best),
    get_dict(program, Best, Program),
    time_programs(Search, Program, Timing),
    provide_samples(Search),
    ( Found == [] -> IsImproved = false ; IsImproved = true ),
    ( memberchk(cost(Cost), Options) -> true ; Cost = runtime ),
    get_dict(notes, Task, Notes),
    get_elapsed_seconds(Search, Seconds),
    foldl(put_dict,
          [ Comparison,
            _{status:stopped, searched_up_to:0, unit:literals, objective:Cost, aggregate:sum, improved:IsImproved,
              timing:Timing, notes:Notes, top:[], task:Task, exception:[], seconds:Seconds}
          ],
          Best, Result).

% A slow program may exceed the limit on an example, but it must not contradict one.
check_reference(Task, Name, Reference) :-
    _{examples:Examples} :< Task,
    (   member(Example, Examples),
        with_program(Reference, test_example(1000000, Example, incorrect(Why))),
        \+ memberchk(Why, [limit, stopped])
    ->  arg(2, Example, Goal),
        goal_text(Goal, GoalText),
        misclassification_text(Why, Reason),
        user_error("~w: with this program the example ~w ~w; correct the program or the example",
                   [Name, GoalText, Reason])
    ;   true
    ).

% Timing is null if the original program is too slow even for the smallest size.
time_programs(Search, Program, Timing) :-
    _{model:Model, signature:Signature} :< Search,
    load_into(candidate, Program),
    timing_sizes(Sizes),
    (   find_largest_input(Sizes, Model, none, Size-Input)
    ->  maplist(measure_cpu_seconds(Signature, Input), [reference, candidate], [Before, After]),
        Timing = _{size:Size, reference_seconds:Before, seconds:After}
    ;   Timing = null
    ).

find_largest_input(Sizes, Model, Largest0, Largest) :-
    get_dict(signature, Model, Signature),
    timing_limit(Limit),
    (   Sizes = [Size|Larger],
        draw_cost_inputs(Model, Size, [_-Input|_]),
        forall(member(Role, [reference, candidate]),
               ( role_goal(Role, Signature, Input, _, Goal), run_limited(Goal, Limit, Outcome),
                 memberchk(Outcome, [true, false]) ))
    ->  find_largest_input(Larger, Model, Size-Input, Largest)
    ;   Largest = Largest0
    ).

measure_cpu_seconds(Signature, Input, Role, Seconds) :-
    role_goal(Role, Signature, Input, _, Goal),
    min_timing_seconds(Enough),
    between(0, 20, Exponent),
    Count is 4 ** Exponent,
    statistics(cputime, Before),
    forall(between(1, Count, _), ignore(Goal)),
    statistics(cputime, After),
    After - Before >= Enough,
    !,
    Seconds is (After - Before) / Count.

% The complexity classes are measured on sample/2, so a task without one gets inputs that are grown by type.
provide_samples(Search) :-
    (   has_samples
    ->  true
    ;   get_dict(model, Search, Model),
        nb_setval(metaphi_optimize_model, Model),
        assertz(user:(sample(Size, Goal) :- metaphi_optimize:grow_sample(Size, Goal)))
    ).

:- public grow_sample/2.

grow_sample(Size, Goal) :-
    nb_getval(metaphi_optimize_model, Model),
    get_dict(signature, Model, Signature),
    grow_input(Model, Size, Input),
    target_goal(Signature, Input, _, Goal).

% The program from a plain file replaces that file, so it carries the part of the file that it calls.
add_background(Background, Plain, Json) :-
    get_dict(program, Plain, Own),
    get_session_result(Result),
    get_dict(program, Result, Program),
    findall(Body, member((_ :- Body), Program), Bodies),
    findall(Indicator, ( member(Clause, Program), clause_indicator(Clause, Indicator) ), Defined),
    reachable_predicates(Bodies, Defined, Reached),
    findall(Line,
            ( member(Clause, Background),
              ( clause_indicator(Clause, Indicator) -> memberchk(user:Indicator, Reached) ; true ),
              clause_text(Clause, Line)
            ),
            Lines),
    (   Lines == []
    ->  Json = Plain
    ;   append([Own, "% background"|Lines], [""], Parts),
        atomic_list_concat(Parts, '\n', Joined),
        atom_string(Joined, Text),
        put_dict(program, Plain, Text, Json)
    ).

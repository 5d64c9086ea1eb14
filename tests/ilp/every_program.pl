:- module(every_program, [find_optima/2, find_tabled_size/3, list_clauses/3, measure_program/4, is_in_space/2]).

/** <module> The oracle for a bias: every program within it, in every order of clauses and literals, run as plain Prolog

It shares no code with the learner. A task is a list of clauses, loaded by task_checks:with_task/2.

It prunes by one rule only. Learned clauses have no cut or negation, so the search tree of a goal under a program is
a part of its tree under any extension. A negative example that does not fail therefore fails under no extension.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(prolog_code)).
:- use_module(plain_prolog).

%!  find_optima(+Task:list, -Optima:list) is det.
%
%   Optima pairs each list of learner options with Cost/Size, or with DescriptionLength/Cost under noise, or with `none`.

find_optima(Task, Optima) :-
    findall(Measure, enumerate_programs(Task, exact, Measure), Exact),
    select_optima([ [cost(size)]-(S/S)-m(S, _, _, _), [cost(tree)]-(T/S)-m(S, _, T, _), [cost(resource)]-(R/S)-m(S, _, _, R) ],
                  Exact, ExactOptima),
    (   memberchk(noisy_labels, Task)
    ->  aggregate_all(count, member(pos(_), Task), PositiveCount),
        Longest is PositiveCount - 1,
        Bound = bound(Longest),
        findall(Length-Tree,
                ( enumerate_programs(Task, Bound, m(Size, Errors, Tree, _)), Length is Size + Errors, nb_setarg(1, Bound, Length) ),
                Noisy),
        select_optima([ [cost(size), noise(true)]-(L/any)-(L-_), [cost(tree), noise(true)]-(L/T)-(L-T) ], Noisy, NoisyOptima)
    ;   NoisyOptima = []
    ),
    append(ExactOptima, NoisyOptima, Optima).

select_optima(Objectives, Measures, Optima) :-
    findall(Options-Best,
            ( member(Options-Key-Measure, Objectives),
              findall(Key, member(Measure, Measures), Keys),
              ( min_member(Best, Keys) -> true ; Best = none ) ),
            Optima).

%!  find_tabled_size(+Task:list, +MaxSize:integer, -Size:integer) is semidet.
%
%   Some program of Size =< MaxSize literals is consistent when all its predicates are tabled.

find_tabled_size(Task, MaxSize, Size) :-
    choose_invention(Task, Invented),
    list_clauses(Task, Invented, Candidates),
    choose_subset(Candidates, MaxSize, Program),
    is_in_space(Task, Program),
    findall((:- table(Name/Arity)), ( member((Head :- _), Program), functor(Head, Name, Arity) ), WithDuplicates),
    sort(WithDuplicates, Directives),
    append(Directives, Program, Tabled),
    with_clauses(Tabled, count_errors(Task, _, 100000, 0, _)),
    !,
    count_literals(Program, Size).

choose_subset(_, _, []).
choose_subset(Candidates, Budget, [Clause|Clauses]) :-
    append(_, [Size-Clause|Later], Candidates),
    Size =< Budget,
    Left is Budget - Size,
    choose_subset(Later, Left, Clauses).

% ErrorBound is `exact`, or bound(Length) for a description length of at most Length.
enumerate_programs(Task, ErrorBound, Measure) :-
    memberchk(max_literals(MaxLiterals), Task),
    memberchk(max_inferences(Limit), Task),
    include(is_example, Task, Examples),
    choose_invention(Task, Invented),
    list_clauses(Task, Invented, All),
    Search = search(Task, Examples, Limit, ErrorBound, MaxLiterals),
    include(is_viable(Search), All, Candidates),
    extend_program(Search, Candidates, Invented, [], 0, Program),
    is_in_space(Task, Program),
    measure_program(Task, Program, Limit, Measure).

is_example(pos(_)).
is_example(neg(_)).

is_viable(Search, Size-Clause) :-
    with_clauses([Clause], is_within_error_bound(Search, neg, Size)).

is_within_error_bound(search(_, Examples, Limit, ErrorBound, _), Sign, Size) :-
    ( ErrorBound = bound(Length) -> Allowed is Length - Size, Allowed >= 0 ; Allowed = 0 ),
    count_errors(Examples, Sign, Limit, Allowed, _).

% The clauses of the target come first, since the order among predicates has no effect. Program is loaded on success.
extend_program(Search, Candidates, Invented, Reversed0, Size0, Program) :-
    arg(5, Search, MaxLiterals),
    select(ClauseSize-Clause, Candidates, Others),
    Size is Size0 + ClauseSize,
    Size =< MaxLiterals,
    Reversed = [Clause|Reversed0],
    is_grouped(Reversed),
    ( Size + 2 =< MaxLiterals -> true ; has_required_uses(Invented, Reversed) ),
    assertz(user:Clause, Reference),
    ( true ; erase(Reference), fail ),
    (   has_required_uses(Invented, Reversed),
        is_within_error_bound(Search, _, Size),
        reverse(Reversed, Program)
    ;   Size + 2 =< MaxLiterals,
        is_within_error_bound(Search, neg, Size),
        MaxExtraSize is MaxLiterals - Size,
        exclude(is_larger(MaxExtraSize), Others, WithinSize),
        extend_program(Search, WithinSize, Invented, Reversed, Size, Program)
    ).

is_larger(MaxExtraSize, Size-_) :-
    Size > MaxExtraSize.

is_grouped([(Head :- _)|Earlier]) :-
    (   functor(Head, g, _)
    ->  once(( member((_ :- Body), Earlier), calls_invention(Body) ))
    ;   \+ ( Earlier = [(Previous :- _)|_], functor(Previous, g, _) )
    ).

calls_invention(Body) :-
    ( Body = (First, Rest) -> ( functor(First, g, _) ; calls_invention(Rest) ) ; functor(Body, g, _) ).

% An invented predicate has two clauses or two calls.
has_required_uses([], _).
has_required_uses([Name/_], Program) :-
    Program = [(Last :- _)|_],
    functor(Last, Name, _),
    findall(clause, ( member((Head :- _), Program), functor(Head, Name, _) ), [_|MoreClauses]),
    findall(call, ( member((_ :- Body), Program), calls_invention(Body) ), [_|MoreCalls]),
    MoreClauses-MoreCalls \== []-[].

% Fails as soon as more than Allowed examples of that Sign are wrong.
count_errors([], _, _, _, 0).
count_errors([Example|Examples], Sign, Limit, Allowed, Count) :-
    (   is_wrong(Example, Sign, Limit)
    ->  Allowed > 0,
        Left is Allowed - 1,
        count_errors(Examples, Sign, Limit, Left, Others),
        Count is Others + 1
    ;   count_errors(Examples, Sign, Limit, Allowed, Count)
    ).

is_wrong(pos(Goal), Sign, Limit) :- Sign \== neg, \+ has_outcome(Goal, Limit, true).
is_wrong(neg(Goal), _, Limit) :- \+ has_outcome(Goal, Limit, false).

%!  measure_program(+Task:list, +Program:list, +Limit:integer, -Measure) is det.
%
%   Measure is m(Size, ErrorCount, TreeCost, ResourceCost) for the loaded Program. Costs are on the correct examples.

measure_program(Task, Program, Limit, m(Size, ErrorCount, TreeCost, ResourceCost)) :-
    count_literals(Program, Size),
    include(is_example, Task, Examples),
    findall(Example, ( member(Example, Examples), \+ is_wrong(Example, _, Limit) ), Correct),
    length(Examples, ExampleCount),
    length(Correct, CorrectCount),
    ErrorCount is ExampleCount - CorrectCount,
    aggregate_all(sum(Count), ( member(Example, Correct), arg(1, Example, Goal), count_inferences(Goal, Count) ), TreeCost),
    (   memberchk((:- table(_)), Program)
    ->  ResourceCost = null
    ;   aggregate_all(sum(ExampleCost), ( member(pos(Goal), Correct), once(sum_resource_costs(Goal, ExampleCost)) ), ResourceCost)
    ).

choose_invention(Task, Invented) :-
    (   Invented = []
    ;   \+ memberchk(max_inv_preds(0), Task),
        between(1, 2, Arity),
        dynamic(user:g/Arity),
        Invented = [g/Arity]
    ).

%!  list_clauses(+Task:list, +Invented:list, -Clauses:list) is det.
%
%   Size-Clause for each clause of the bias. Invented is [] or [g/Arity]; is_in_space/2 checks the directions of g.

list_clauses(Task, Invented, Clauses) :-
    memberchk(pos(Example), Task),
    functor(Example, Target, TargetArity),
    dynamic(user:Target/TargetArity),
    findall(Indicator, member(body_pred(Indicator), Task), Background),
    include(is_mode, Task, Modes),
    memberchk(max_vars(MaxVars), Task),
    memberchk(max_body(MaxBody), Task),
    findall(Size-Clause,
            ( ( Head = Target/TargetArity, append(Background, Invented, Others) ; Invented = [Head], Others = Background ),
              ( memberchk(no_recursion, Task) -> Callees = Others ; Callees = [Head|Others] ),
              enumerate_clauses(Head, Callees, Modes, MaxVars, MaxBody, Size, Clause) ),
            Clauses).

is_mode(type(_, _)).
is_mode(direction(_, _)).

enumerate_clauses(Name/Arity, Callees, Modes, MaxVars, MaxBody, Size, (Head :- Body)) :-
    functor(Head, Name, Arity),
    Head =.. [_|HeadVariables],
    get_head_inputs(Modes, Head, Bound),
    between(1, MaxBody, Length),
    length(Goals, Length),
    choose_goals(Goals, Callees, Modes, MaxVars, HeadVariables, Bound),
    sort(Goals, Distinct),
    length(Distinct, Length),
    term_variables(Goals, BodyVariables),
    forall(member(Variable, HeadVariables), is_among(BodyVariables, Variable)),
    \+ ( append(_, [First|Later], Goals), functor(First, Name, _), member(Second, Later), functor(Second, Name, _) ),
    \+ \+ maplist(bind_types(Modes), [Head|Goals]),
    comma_list(Body, Goals),
    Size is Length + 1.

choose_goals([], _, _, _, _, _).
choose_goals([Goal|Goals], Callees, Modes, MaxVars, Variables0, Bound0) :-
    member(Name/Arity, Callees),
    length(Arguments, Arity),
    choose_arguments(Arguments, MaxVars, Variables0, Variables0, Variables),
    Goal =.. [Name|Arguments],
    bind_outputs(Modes, Goal, Bound0, Bound),
    choose_goals(Goals, Callees, Modes, MaxVars, Variables, Bound).

choose_arguments([], _, _, Variables, Variables).
choose_arguments([Argument|Arguments], MaxVars, Unused0, Variables0, Variables) :-
    (   select(Argument, Unused0, Unused), Variables1 = Variables0
    ;   length(Variables0, Count), Count < MaxVars, Unused = Unused0, Variables1 = [Argument|Variables0]
    ),
    choose_arguments(Arguments, MaxVars, Unused, Variables1, Variables).

is_among(Variables, Variable) :-
    member(Other, Variables),
    Other == Variable,
    !.

bind_types(Modes, Literal) :-
    Literal =.. [Name|Arguments],
    ( memberchk(type(Name, Types), Modes) -> Arguments = Types ; true ).

get_head_inputs(Modes, Head, Inputs) :-
    ( get_inputs(Modes, Head, Inputs) -> true ; Head =.. [_|Inputs] ).

get_inputs(Modes, Literal, Inputs) :-
    Literal =.. [Name|Arguments],
    memberchk(direction(Name, Directions), Modes),
    foldl(add_input, Directions, Arguments, Inputs, []).

add_input(in, Argument, [Argument|Inputs], Inputs).
add_input(out, _, Inputs, Inputs).

bind_outputs(Modes, Goal, Bound0, Bound) :-
    ( get_inputs(Modes, Goal, Inputs) -> maplist(is_among(Bound0), Inputs) ; true ),
    term_variables(Bound0-Goal, Bound).

%!  is_in_space(+Task:list, +Program:list) is semidet.
%
%   Program, made of clauses from list_clauses/3, uses g enough, and some directions of g suit all its clauses.

is_in_space(Task, Program) :-
    (   member((Head :- _), Program), functor(Head, g, Arity)
    ->  reverse(Program, Reversed),
        has_required_uses([g/Arity], Reversed),
        length(Directions, Arity),
        once(( maplist(is_direction, Directions), maplist(follows_directions([direction(g, Directions)|Task]), Program) ))
    ;   \+ ( member((_ :- Body), Program), calls_invention(Body) )
    ).

is_direction(in).
is_direction(out).

follows_directions(Modes, (Head :- Body)) :-
    get_head_inputs(Modes, Head, Bound),
    comma_list(Body, Goals),
    foldl(bind_outputs(Modes), Goals, Bound, _).

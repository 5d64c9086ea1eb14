:- module(random_bias_tasks, [generate_bias_task/2]).

/** <module> Small random tasks with a bias, each a list of clauses

The constants are the nodes of a graph whose edges mostly lead to lower numbers, so that recursion along them ends.
A random program of the bias labels the examples.
*/

:- use_module(library(apply)).
:- use_module(library(dif)).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module(plain_prolog).
:- use_module(task_checks).
:- use_module(every_program).

% shape(TargetArity, BodyPredicates, MaxVars, MaxBody, MaxLiterals, Features). Each space is small enough to enumerate.
shape(1, [p/2, q/2, t/1], 3, 2, 6, []).
shape(2, [p/2, q/2], 3, 2, 5, []).
shape(1, [p/2, t/1, u/1], 2, 2, 7, [recursion]).
shape(2, [p/2, q/2], 3, 2, 5, [recursion]).
shape(1, [p/2, t/1], 3, 3, 6, [recursion, directions]).
shape(1, [p/2, t/1, u/1], 2, 3, 6, [recursion, directions]).
shape(1, [p/2, t/1, u/1], 2, 2, 7, [invention]).
shape(2, [p/2, test/2], 3, 3, 4, []).
shape(1, [p/2, test/2, t/1], 3, 3, 5, []).
shape(1, [p/2, test/2, test/1], 2, 2, 6, [recursion]).
shape(2, [p/2, test/2], 3, 2, 5, [recursion]).
shape(1, [p/2, t/1, test/1], 2, 3, 6, []).
shape(2, [p/2, q/2], 3, 2, 7, [invention, directions]).

%!  generate_bias_task(+Seed:integer, -Task:list) is det.

generate_bias_task(Seed, Task) :-
    findall(shape(A, B, C, D, E, F), shape(A, B, C, D, E, F), Shapes),
    length(Shapes, ShapeCount),
    Index is Seed mod ShapeCount,
    nth0(Index, Shapes, shape(Arity, Kinds, MaxVars, MaxBody, MaxLiterals, Features)),
    ( memberchk(recursion, Features) -> Recursion = [] ; Recursion = [no_recursion] ),
    ( memberchk(invention, Features) -> InventionCount = 1 ; InventionCount = 0 ),
    ( Seed mod 5 =:= 0, InventionCount =:= 0 -> Noise = [noisy_labels] ; Noise = [] ),
    Limits = [max_vars(MaxVars), max_body(MaxBody), max_literals(MaxLiterals), max_inv_preds(InventionCount), max_inferences(300)],
    repeat,
    maplist(generate_predicate, Kinds, Indicators, Definitions),
    random_permutation(Indicators, Shuffled),
    findall(body_pred(Indicator), member(Indicator, Shuffled), Declarations),
    findall(resource_cost(Goal, Cost),
            ( member(Name/PredicateArity, Indicators), functor(Goal, Name, PredicateArity), random_between(0, 3, Cost) ), ResourceCosts),
    generate_modes([f/Arity|Indicators], Features, Modes),
    append([Limits, Recursion, Noise, Declarations, Modes, ResourceCosts|Definitions], Background),
    with_task(Background, generate_examples(Background, Arity, Features, Examples)),
    !,
    append(Background, Examples, Task).

generate_predicate(test/2, compares/2, [(compares(A, B) :- Body)]) :-
    !,
    random_member(Body, [A \== B, A \== B, dif(A, B), dif(A, B), A @> B, A @> B, A \= B, A == B, A > B, ( var(B), A = B )]).
generate_predicate(test/1, checks/1, [(checks(A) :- Body)]) :-
    !,
    random_member(Body, [var(A), nonvar(A), A @> 4, A \== 3, dif(A, 3), \+ A = 2, ( integer(A), A mod 2 =:= 0 )]).
generate_predicate(Name/1, Name/1, Clauses) :-
    random_member(Density, [0.15, 0.35, 0.6]),
    random_between(0, 9, Member),
    findall([Node], ( between(0, 9, Node), ( Node =:= Member -> true ; maybe(Density) ) ), Rows),
    random_member(Style, [facts, facts, facts, rule, two_rules]),
    define_relation(Style, Name, Rows, Clauses).
generate_predicate(Name/2, Name/2, Clauses) :-
    random_member(Density, [0, 0.05, 0.2, 0.35]),
    random_member(Coverage, [0.6, 0.9, 1]),
    findall([From, To],
            ( between(1, 9, From),
              random_member(CommonStep, [1, 1, 2]),
              between(1, 3, Step),
              ( Step =:= CommonStep -> maybe(Coverage) ; maybe(Density) ),
              To is From - Step,
              To >= 0 ),
            Edges),
    ( maybe(0.08) -> random_member([Head, Tail], [[5, 3]|Edges]), Back = [[Tail, Head]] ; Back = [] ),
    append([[[1, 0]], Edges, Back], WithDuplicates),
    sort(WithDuplicates, Sorted),
    random_permutation(Sorted, Rows),
    random_member(Style, [facts, facts, facts, facts, rule, rule, two_rules, two_rules, cut]),
    define_relation(Style, Name, Rows, Clauses).

define_relation(facts, Name, Rows, Facts) :-
    findall(Fact, ( member(Row, Rows), Fact =.. [Name|Row] ), Facts).
define_relation(rule, Name, Rows, [(Head :- Goal)|Facts]) :-
    define_helper(Name, '_fact', Rows, Head, Goal, Facts).
define_relation(cut, Name, Rows, [(Head :- Goal, !)|Facts]) :-
    define_helper(Name, '_fact', Rows, Head, Goal, Facts).
define_relation(two_rules, Name, [Row|Rows], [(Head :- Left), (Head :- Right)|Facts]) :-
    partition([_]>>maybe, Rows, LeftRows, RightRows),
    define_helper(Name, '_left', [Row|LeftRows], Head, Left, LeftFacts),
    ( RightRows == [] -> Rest = [Row] ; Rest = RightRows ),
    define_helper(Name, '_right', Rest, Head, Right, RightFacts),
    append(LeftFacts, RightFacts, Facts).

define_helper(Name, Suffix, [Row|Rows], Head, Goal, Facts) :-
    same_length(Row, Arguments),
    atom_concat(Name, Suffix, Helper),
    Head =.. [Name|Arguments],
    Goal =.. [Helper|Arguments],
    define_relation(facts, Helper, [Row|Rows], Facts).

% All, some or none of the predicates have directions.
generate_modes(Indicators, Features, Modes) :-
    ( memberchk(directions, Features) -> Share = 1 ; random_member(Share, [0, 0.6, 1]) ),
    findall(direction(Name, Directions),
            ( member(Name/Arity, Indicators),
              maybe(Share),
              ( Name == compares -> Directions = [in, in] ; nth1(Arity, [[in], [in, out]], Directions) ) ),
            Directed),
    findall(type(Name, Types),
            ( \+ memberchk(invention, Features), maybe(0.2),
              member(Name/Arity, Indicators),
              length(Types, Arity),
              maplist([Type]>>( maybe(0.85) -> Type = node ; Type = other ), Types) ),
            Typed),
    append(Directed, Typed, Modes).

% Each clause and each body literal of the labelling program matters, so that few tasks have a trivial solution.
generate_examples(Background, Arity, Features, Examples) :-
    findall(Goal, generate_goal(Arity, Goal), Goals),
    Goals = [First|_],
    ( memberchk(invention, Features) -> random_member(Invented, [[g/1], [g/2]]), dynamic(user:Invented) ; Invented = [] ),
    list_clauses([pos(First)|Background], Invented, Candidates),
    Candidates = [_|_],
    memberchk(max_literals(MaxLiterals), Background),
    between(1, 60, _),
    ( ( Invented == [] ; Arity =:= 1 ) -> draw_program(Candidates, MaxLiterals, Drawn) ; draw_invention(Candidates, Drawn) ),
    sort(1, @=<, Drawn, Program),
    is_in_space(Background, Program),
    label_goals(Program, Goals, Labels),
    Labels = [_, _, _|_]-[_, _|_],
    \+ ( reduce_program(Program, Reduced), label_goals(Reduced, Goals, Labels) ),
    !,
    Labels = Positives-Negatives,
    ( memberchk(noisy_labels, Background) -> Rate = 0.08 ; Rate = 0 ),
    findall(Example,
            (   member(Goal, Positives), ( maybe(Rate) -> Example = neg(Goal) ; Example = pos(Goal) )
            ;   member(Goal, Negatives), ( maybe(Rate) -> Example = pos(Goal) ; Example = neg(Goal) )
            ),
            Examples),
    memberchk(pos(_), Examples).

generate_goal(1, f(Node)) :- between(0, 9, Node).
generate_goal(2, f(From, To)) :- between(2, 9, From), between(-1, 4, Step), maybe(0.5), To is From - Step, between(0, 9, To).

draw_program(Candidates, Budget, Program) :-
    random_between(2, 4, Drawn),
    Size is min(Drawn, Budget),
    findall(Clause, member(Size-Clause, Candidates), Clauses),
    (   Budget < 2
    ->  Program = []
    ;   random_member(Clause, Clauses)
    ->  Left is Budget - Size, Program = [Clause|Rest], draw_program(Candidates, Left, Rest)
    ;   Size > 2, draw_program(Candidates, Budget, Program)
    ).

% Invention gives a smaller program where one clause calls a disjunction twice.
draw_invention(Candidates, [Caller, First, Second]) :-
    findall((Head :- Left, Right),
            ( member(3-(Head :- Left, Right), Candidates), functor(Head, f, _), functor(Left, g, _), functor(Right, g, _) ),
            Callers),
    findall((Head :- Goal), ( member(2-(Head :- Goal), Candidates), functor(Head, g, _) ), Definitions),
    maplist(random_member, [Caller, First, Second], [Callers, Definitions, Definitions]).

label_goals(Program, Goals, Positives-Negatives) :-
    with_clauses(Program,
                 ( partition([Goal]>>has_outcome(Goal, 300, true), Goals, Positives, Negatives),
                   forall(member(Negative, Negatives), has_outcome(Negative, 300, false)) )).

reduce_program(Program, Reduced) :-
    select(_, Program, Reduced).
reduce_program(Program, Reduced) :-
    select((Head :- Body), Program, (Head :- Shorter), Reduced),
    comma_list(Body, Goals),
    select(_, Goals, [Goal|Others]),
    comma_list(Shorter, [Goal|Others]).

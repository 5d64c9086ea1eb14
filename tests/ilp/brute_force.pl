:- module(brute_force, [optima/2, find_tabled_program/2, is_consistent/2]).

/** <module> The oracle: every program of the hypothesis space, in every clause order, run as plain Prolog

It shares nothing with the engine. A task is task(Body, Metarules, Constants, Functional, Pos, Neg, MaxClauses, Limit).
*/

:- use_module(library(yall)).
:- use_module(plain_prolog).

% optima(+Task, -Optima): the least size, and each cost's least value with the least size that reaches it.
optima(Task, Optima) :-
    findall(Costs, ( program(Task, Program), program_costs(Task, Program, Costs) ), All),
    findall(Kind-Best,
            ( member(Kind, [size, tree-sum, tree-max, runtime-sum, runtime-max, resource-sum, resource-max]),
              findall(Cost/Size, ( member(Costs, All), memberchk(Kind-Cost, Costs), memberchk(size-Size, Costs) ), Found),
              ( min_member(Best, Found) -> true ; Best = none ) ),
            Optima).

%!  find_tabled_program(+Task, -Program:list) is semidet.
%
%   Program is in the space of Task, and is consistent with all its predicates tabled.

find_tabled_program(Task, Program) :-
    program(Task, Clauses),
    findall((:- table(Name/Arity)), ( member((Head :- _), Clauses), functor(Head, Name, Arity) ), WithDuplicates),
    sort(WithDuplicates, Directives),
    append(Directives, Clauses, Program),
    is_consistent(Task, Program),
    !.

%!  is_consistent(+Task, +Program:list) is semidet.
%
%   Program may hold `:- table` directives.

is_consistent(task(_, _, _, Functional, Pos, Neg, _, Limit), Program) :-
    with_clauses(Program, check_examples(Functional, Pos, Neg, Limit, _, _)).

program(task(Body, Metarules, Constants, _, _, _, Max, _), Program) :-
    define_heads([f/2], [f/2], space(Body, Metarules, Constants), Max, [], Program).

% Gives each pending head one or more clauses; a clause may bring in a new head.
define_heads([], _, _, _, _, []).
define_heads([Head|Pending], Heads0, Space, Budget, Calls0, [Clause|Clauses]) :-
    length([Head|Pending], Needed),
    Needed =< Budget,
    generate_clause(Head, Space, Clause, Heads0-Calls0, Heads-Calls),
    append(Heads0, New, Heads),
    append(Pending, New, Later),
    Remaining is Budget - 1,
    ( Next = Later ; Next = [Head|Later] ),
    define_heads(Next, Heads, Space, Remaining, Calls, Clauses).

generate_clause(Name/Arity, space(Body, Metarules, Constants), (Head :- Goals), State0, State) :-
    member(Metarule, Metarules),
    copy_term(Metarule, m(Metavariables, [Name|Arguments], Literals, Free)),
    length(Arguments, Arity),
    foldl(bind_callee(Name, Body, Free), Literals, State0, State),
    maplist(bind_constant(Constants), Metavariables),
    Head =.. [Name|Arguments],
    foldl([Literal, Before, (Before, Goal)]>>( Literal = @(Goal) -> true ; Goal =.. Literal ), Literals, true, Conjunction),
    without_true(Conjunction, Goals).

bind_constant(Constants, Value) :- ( var(Value) -> member(Value, Constants) ; true ).

without_true((true, Goal), Goal) :- !.
without_true((Before, Goal), (Rest, Goal)) :- without_true(Before, Rest).

bind_callee(Caller, Body, Free, Literal, Heads0-Calls0, Heads-Calls) :-
    (   Literal = [Callee|Arguments], var(Callee)
    ->  length(Arguments, Arity),
        (   Callee \== Free, member(Callee/Arity, Body), Heads-Calls = Heads0-Calls0
        ;   ( Callee == Free -> Calls = Calls0 ; Calls = [Caller-Callee|Calls0] ),
            (   member(Callee/Arity, Heads0), Heads = Heads0
            ;   length(Heads0, Count), atom_concat(g, Count, Callee), append(Heads0, [Callee/Arity], Heads)
            ),
            \+ ( Calls \== Calls0, has_call_path(Calls0, Callee, Caller) )
        )
    ;   Heads-Calls = Heads0-Calls0
    ).

has_call_path(_, Name, Name).
has_call_path(Calls, From, To) :- member(From-Next, Calls), has_call_path(Calls, Next, To).

program_costs(task(_, _, _, Functional, Pos, Neg, _, Limit), Program, Costs) :-
    with_clauses(Program, measure(Functional, Pos, Neg, Limit, Program, Costs)).

measure(Functional, Pos, Neg, Limit, Program, [size-Size, tree-sum-TreeSum, tree-max-TreeMax, resource-sum-Sum, resource-max-Max,
                                               runtime-sum-RuntimeSum, runtime-max-RuntimeMax]) :-
    check_examples(Functional, Pos, Neg, Limit, PositiveQueries, NegativeQueries),
    maplist(count_goal_inferences(true), PositiveQueries, First),
    maplist(count_goal_inferences(false), NegativeQueries, Whole),
    append(First, Whole, Trees),
    maplist([Query, Cost]>>findall(PathCost, once(sum_resource_costs(Query, PathCost)), [Cost]), PositiveQueries, ResourceCosts),
    maplist(count_builtin_work(true), PositiveQueries, FirstWork),
    maplist(count_builtin_work(false), NegativeQueries, WholeWork),
    append(FirstWork, WholeWork, Work),
    maplist(plus, Trees, Work, Runtimes),
    sum_list(Runtimes, RuntimeSum), max_list(Runtimes, RuntimeMax),
    length(Program, Size),
    sum_list(Trees, TreeSum), max_list(Trees, TreeMax), sum_list(ResourceCosts, Sum), max_list(ResourceCosts, Max).

% What the runtime cost adds to the tree cost, by interpreting Goal. Only tasks over lists have such work.
count_builtin_work(StopAtFirst, Goal, Work) :-
    flag(builtin_work, _, 0),
    ignore(( arg(1, Goal, Input), is_list(Input), \+ \+ ( interpret(Goal), StopAtFirst == true ) )),
    flag(builtin_work, Work, Work).

interpret((Left, Right)) :- !, interpret(Left), interpret(Right).
interpret(Goal) :- predicate_property(user:Goal, dynamic), !, clause(user:Goal, Body), interpret(Body).
interpret(Goal) :- ( get_goal_work(Goal, Work) -> flag(builtin_work, Total, Total + Work) ; true ), user:Goal.

get_goal_work(is_list(List), Length) :- count_common_cells(List, List, Length).
get_goal_work(msort(List, _), Work) :- length(List, Length), Work is ceiling(Length * log(Length) / log(2) - 1.0e-9).
get_goal_work(Left @< Right, Work) :- count_common_cells(Left, Right, Work).

% The cells of two lists up to and including the first whose elements do not unify.
count_common_cells(Left, Right, Count) :-
    (   nonvar(Left), nonvar(Right), Left = [X|Xs], Right = [Y|Ys]
    ->  ( X \= Y -> Count = 1 ; count_common_cells(Xs, Ys, Rest), Count is Rest + 1 )
    ;   Count = 0
    ).

check_examples(Functional, Pos, Neg, Limit, PositiveQueries, NegativeQueries) :-
    forall(member(Goal, Pos), has_outcome(Goal, Limit, true)),
    forall(member(Goal, Neg), has_outcome(Goal, Limit, false)),
    maplist(example_query(Functional), Pos, PositiveQueries),
    maplist(example_query(Functional), Neg, NegativeQueries),
    forall(( Functional == true, nth1(I, Pos, Goal), nth1(I, PositiveQueries, Query) ),
           ( has_outcome(Query, Limit, true), has_outcome((Query, Query \== Goal), Limit, false) )),
    forall(member(Query, NegativeQueries), has_outcome((Query, fail), Limit, false)).

example_query(Functional, f(In, Out), f(In, Result)) :- ( Functional == true -> true ; Result = Out ).

count_goal_inferences(StopAtFirst, Goal, Count) :-
    statistics(inferences, Before),
    ( \+ \+ ( user:Goal, StopAtFirst == true ) -> true ; true ),
    statistics(inferences, After),
    Count is After - Before - 1.

:- module(metaphi_clause_compiler, [simple_rules/2, simple_facts/2]).

/** <module> Translates the user's simple clauses for the interpreter in C

A simple clause is a conjunction of calls to facts, unifications, comparisons, integer arithmetic, between/3, cuts
and negations of these. clause_compiler.c reads the terms that this module builds.
*/

:- set_module(base(system)).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(metaphi_clause).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_semantics, [option/1]).
:- use_module(metaphi_source, [declared/3]).

%!  simple_rules(+Query, -Rules) is det.
%
%   Query is def(Call), estimate(Call) or action(Call), and stands for all calls with the functor of Call. Rules is
%   `none` or VariableCount-List, where each element is rule(Result, ResultVariableCount, Head, Goals). The rules share
%   their variables, and those of Result come first. Predicates with over 32 clauses are left to Prolog's indexing.

simple_rules(Query, Rules) :-
    Query =.. [Predicate, Example],
    compound_name_arity(Example, Name, Arity),
    compound_name_arity(Call, Name, Arity),
    Head =.. [Predicate, Call, _],
    (   is_determined_by(Predicate, Name, Arity),
        is_static_predicate(Head),
        \+ has_more_clauses_than(32, Head),
        findall(Head-Body, unqualified_clause(user:Head, Body), Clauses),
        maplist(translate_clause, Clauses, List)
    ->  foldl(share_variables, List, [], Variables),
        length(Variables, Count),
        Rules = Count-List
    ;   Rules = none
    ).

is_determined_by(def, _, _).
is_determined_by(estimate, _, _).
is_determined_by(action, Name, Arity) :-
    \+ option(omega(_)),
    \+ declared(Name, Arity, def),
    \+ declared(_, any, def).

is_static_predicate(Head) :-
    current_predicate(_, user:Head),
    predicate_property(user:Head, number_of_clauses(_)),
    \+ ( member(Property, [dynamic, tabled, ssu, det, system]), predicate_property(user:Head, Property) ).

has_more_clauses_than(Limit, Head) :-
    Counter = count(0),
    clause(user:Head, _),
    arg(1, Counter, Before),
    Count is Before + 1,
    nb_setarg(1, Counter, Count),
    Count > Limit,
    !.

share_variables(Rule, Known, All) :-
    term_variables(Rule, RuleVariables),
    (   append(RuleVariables, _, Known) -> All = Known ; append(Known, _, RuleVariables), All = RuleVariables ).

% C recurses on the terms, so they must be small.
translate_clause(Head-Body, rule(Result, Count, Arguments, Goals)) :-
    is_term_within(Head-Body, 5000),
    arg(1, Head, Call),
    arg(2, Head, Result),
    term_variables(Result, Variables),
    length(Variables, Count),
    term_singletons(Head-Body, Singletons),
    arguments(Call, Singletons, Arguments),
    goals(Body, Singletons, Goals, []).

% Position-Pattern for each argument that is not one of the Singletons variables.
arguments(Term, Singletons, Pairs) :-
    compound_name_arguments(Term, _, Patterns),
    copy_term(Singletons-Patterns, Marks-Marked),
    numbervars(Marks, 0, _, [functor_name('$unused')]),
    index_arguments(Patterns, Marked, 0, Pairs).

index_arguments([], [], _, []).
index_arguments([Pattern|Patterns], [Mark|Marks], Position, Pairs) :-
    (   var(Pattern), nonvar(Mark) -> Pairs = Later ; Pairs = [Position-Pattern|Later] ),
    Next is Position + 1,
    index_arguments(Patterns, Marks, Next, Later).

goals(Goal, _) --> { var(Goal) }, !, { fail }.
goals(true, _) --> !.
goals((First, Second), Singletons) --> !, goals(First, Singletons), goals(Second, Singletons).
goals(!, _) --> !, [[cut]].
goals(\+ Goal, Singletons) --> !, { goals(Goal, Singletons, Goals, []) }, [[not, Goals]].
goals(Left = Right, _) --> !, [[unify, Left, Right]].
goals(Left == Right, _) --> !, [[same, Left, Right]].
goals(Result is Term, _) --> !, ( { compound(Term) } -> operation(Term, Result) ; operation(Term + 0, Result) ).
goals(Left < Right, _) --> !, binary_operation(<, Left, Right, 1).
goals(Left =:= Right, _) --> !, binary_operation(=:=, Left, Right, 1).
goals(Goal, Singletons) --> { rewrite_comparison(Goal, Other) }, !, goals(Other, Singletons).
goals(between(Low, High, Number), _) -->
    { predicate_property(user:between(_, _, _), system) },
    !,
    [[between, Low, High, Number]].
goals(Goal, Singletons) -->
    { compound(Goal),
      Goal \= _:_,
      compound_name_arity(Goal, Name, Arity),
      between(1, 32, Arity),
      is_static_predicate(Goal),
      predicate_property(user:Goal, number_of_rules(0)),
      arguments(Goal, Singletons, Arguments)
    },
    [[fact, Name/Arity, Arguments]].

rewrite_comparison(Left \= Right, \+ Left = Right).
rewrite_comparison(Left \== Right, \+ Left == Right).
rewrite_comparison(Left =\= Right, \+ Left =:= Right).
rewrite_comparison(Left > Right, Right < Left).
rewrite_comparison(Left >= Right, \+ Left < Right).
rewrite_comparison(Left =< Right, \+ Right < Left).

% One goal for each operator, on variables and integers.
operation(-(Term), Result) --> !, binary_operation(-, 0, Term, Result).
operation(abs(Term), Result) --> !, binary_operation(distance, Term, 0, Result).
operation(Term, Result) -->
    { compound_name_arguments(Term, Name, [Left, Right]), memberchk(Name, [+, -, *, //, mod, min, max]) },
    binary_operation(Name, Left, Right, Result).

binary_operation(Name, Left, Right, Result) --> operand(Left, One), operand(Right, Other), [[Name, One, Other, Result]].

operand(Term, Value) -->
    ( { var(Term) ; integer(Term) } -> { Value = Term } ; { compound(Term) }, operation(Term, Value) ).

%!  simple_facts(+Predicate, -Columns:list) is det.
%
%   Columns has a list for each argument of Name/Arity, of its values in all the facts. It is empty if any fact
%   is non-ground.

simple_facts(Name/Arity, Columns) :-
    length(Arguments, Arity),
    Fact =.. [Name|Arguments],
    maplist(collect_column(Fact), Arguments, All),
    ( ground(All) -> Columns = All ; Columns = [] ).

collect_column(Fact, Argument, Values) :-
    findall(Argument, user:Fact, Values).

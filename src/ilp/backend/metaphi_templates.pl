:- module(metaphi_templates, [instance_template/3, find_rotations/1, interpreted_templates/3, has_cut/1]).

/** <module> Clauses as the engine's templates

problem_reader.c documents the terms that it reads.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2, nth0/3, same_length/2]).
:- use_module(library(apply), [exclude/3, foldl/4, include/3, maplist/3]).
:- use_module(metaphi_background).
:- use_module(metaphi_constants).
:- use_module(metaphi_guards).
:- use_module(metaphi_call_graph).
:- use_module(metaphi_request).

%!  instance_template(+Heads:list, +Instance, -Template) is semidet.
%
%   Template is template(Part, Source). The engine reads Part. Source is source(Name, Substitutions, Metavariables,
%   Clause, Guard), from which the engine's result is decoded. Fails if none of Heads fits Instance.

instance_template(Heads, instance(Name, Substitutions, [Self|Arguments], Body, HeadMetavariables, Check),
                  template(Part, source(Name, Substitutions, Metavariables, [Self|Arguments]-Body, Guard))) :-
    length(Arguments, Arity),
    (   var(Self) -> Head = -1 ; nth0(Head, Heads, Self/HeadArity), \+ HeadArity \= Arity -> true ),
    term_variables(Substitutions, Variables),
    include(shares_variable([Self|Arguments]-Body), Variables, Metavariables),
    check_metavariable_count(Name, Metavariables),
    exclude(is_cut_literal, Body, CutFreeBody),
    maplist(metarule_literal(Metavariables, Self-Head), CutFreeBody, Called),
    (   Check = at_call(Goal)
    ->  goal_symbol(Goal, uncounted, Symbol, GuardArguments),
        constant(callee_symbol, CalleeKind),
        Literals = [literal(CalleeKind, Symbol, GuardArguments)|Called],
        HasGuard = 1
    ;   Literals = Called,
        HasGuard = 0
    ),
    ( Check = when_bound(Guard) -> NeedsCheck = 1 ; Guard = true, NeedsCheck = 0 ),
    term_variables(Arguments-Literals, Environment),
    maplist(metavariable(Self, Body, HeadMetavariables, Environment), Metavariables, Kinds),
    ( Check == none, is_unconstrained([Self|Arguments]-Body, Metavariables), Body = [[_|Actual]], Actual == Arguments
    -> Identity = 1 ; Identity = 0 ),
    Part = template(Environment, Head, Arguments, Kinds, Literals, Identity, HasGuard, NeedsCheck, 0, _).

check_metavariable_count(Name, Metavariables) :-
    constant(max_metavariables, Max),
    length(Metavariables, Count),
    (   Count =< Max -> true ; user_error("metarule ~w has more than ~d substitutions; split it", [Name, Max]) ).

variable_index(Variables, Variable, Index) :-
    nth0(Index, Variables, Other),
    Other == Variable,
    !.

is_cut_literal(@(Goal)) :-
    has_cut(Goal).

metarule_literal(_, _, @(Goal), Literal) :-
    !,
    goal_literal(Goal, Literal).
metarule_literal(Metavariables, Self-Head, [Predicate|Arguments], literal(Kind, Callee, Arguments)) :-
    (   var(Predicate)
    ->  constant(callee_metavariable, Kind),
        variable_index(Metavariables, Predicate, Callee)
    ;   constant(callee_symbol, Kind),
        length(Arguments, Arity),
        ( Predicate == Self -> Callee = Head ; named_symbol(Predicate/Arity, Callee) )
    ).

goal_literal(Goal, literal(Kind, Symbol, Arguments)) :-
    constant(callee_symbol, Kind),
    functor(Goal, Name, Arity),
    (   Name \== (:), \+ current_predicate(system:Name/Arity)
    ->  named_symbol(Name/Arity, Symbol),
        Goal =.. [_|Arguments]
    ;   goal_symbol(Goal, inline, Symbol, Arguments)
    ).

metavariable(Self, Body, HeadMetavariables, Environment, Variable, metavariable(Kind, Index)) :-
    (   Variable == Self -> constant(metavariable_own_head, Kind)
    ;   variable_index(HeadMetavariables, Variable, _) -> constant(metavariable_head_predicate, Kind)
    ;   member([Predicate|_], Body), Predicate == Variable -> constant(metavariable_predicate, Kind)
    ;   constant(metavariable_constant, Kind)
    ),
    ( variable_index(Environment, Variable, Index) -> true ; Index = -1 ).

% The clause's metavariables are exactly its predicates, all distinct, and its head arguments are distinct variables.
is_unconstrained([Self|Arguments]-Body, Metavariables) :-
    maplist(predicate_of, [[Self]|Body], Predicates),
    distinct_variables(Predicates),
    distinct_variables(Arguments),
    same_length(Predicates, Metavariables),
    \+ ( member([_|Actual], [[Self|Arguments]|Body]), shares_variable(Predicates, Actual) ).

predicate_of([Predicate|_], Predicate).

distinct_variables(Terms) :-
    term_variables(Terms, Variables),
    Variables == Terms.

%!  find_rotations(+Templates:list) is det.
%
%   Binds the last argument of each template to the indexes, from 0, of the templates that are redundant as the sole
%   definition of its first literal, because the same three literals can be associated to the right.

find_rotations(Templates) :-
    findall(Number-Clause,
            ( nth0(Number, Templates, template(Part, source(_, _, Metavariables, Clause, _))),
              Part = template(_, _, _, _, [_, _], _, 0, 0, _, _),
              is_unconstrained(Clause, Metavariables)
            ),
            Pairs),
    trie_new(RightNested),
    forall(( member(_-Outer, Pairs), member(_-Inner, Pairs), unfold_literal(Outer, 2, Inner, Clause) ),
           ignore(trie_insert(RightNested, Clause))),
    foldl(bind_rotations(Pairs, RightNested), Templates, 0, _),
    trie_destroy(RightNested).

bind_rotations(Pairs, RightNested, template(Part, _), Number, Next) :-
    findall(Other,
            ( memberchk(Number-Outer, Pairs), member(Other-Inner, Pairs), unfold_literal(Outer, 1, Inner, Clause),
              trie_lookup(RightNested, Clause, _)
            ),
            Rotations),
    arg(10, Part, Rotations),
    Next is Number + 1.

unfold_literal(Outer, Index, Inner, Head-Body) :-
    copy_term(Outer, Head-[First, Second]),
    copy_term(Inner, Called-Literals),
    (   Index =:= 1
    ->  Called = First, append(Literals, [Second], Body)
    ;   Called = Second, Body = [First|Literals]
    ).

%!  has_cut(+Body) is semidet.
%
%   Body contains a cut that is transparent to its clause.

has_cut(Body) :-
    nonvar(Body),
    (   Body == !
    ;   ( Body = (First, Other) ; Body = (First ; Other) ), ( has_cut(First) ; has_cut(Other) )
    ;   ( Body = (_ -> Then) ; Body = (_ *-> Then) ), has_cut(Then)
    ),
    !.

%!  interpreted_templates(+Clauses:list, +IsEquivalent:boolean, -Parts:list) is det.
%
%   The engine has no cut and no negation. A predicate that needs them around a call that the engine must interpret is
%   overapproximated: the engine takes every branch, and verification decides on each program.

interpreted_templates(Clauses, IsEquivalent, Parts) :-
    findall(Head-Goals-Exact, ( member((Head :- Body), Clauses), body_branch(Body, Goals, [], true, Exact) ), Branches),
    ( IsEquivalent == true, \+ memberchk(_-_-false, Branches) -> Overapproximate = 0 ; Overapproximate = 1 ),
    maplist(interpreted_template(Overapproximate), Branches, Parts).

body_branch(Goal, [call(Goal)|Rest], Rest, Exact, Exact) :-
    var(Goal),
    !.
body_branch(true, Rest, Rest, Exact, Exact) :-
    !.
body_branch((First, Other), Goals, Rest, Exact0, Exact) :-
    !,
    body_branch(First, Goals, Middle, Exact0, Exact1),
    body_branch(Other, Middle, Rest, Exact1, Exact).
body_branch(Goal, Goals, Rest, _, false) :-
    needs_approximation(Goal),
    !,
    (   ( Goal = (Inner ; _) ; Goal = (_ ; Inner) ; Goal = once(Inner) )
    *-> true
    ;   ( Goal = (If -> Then) ; Goal = (If *-> Then) )
    ->  Inner = (If, Then)
    ;   Inner = true
    ),
    body_branch(Inner, Goals, Rest, false, _).
body_branch(Goal, [Goal|Rest], Rest, Exact, Exact).

needs_approximation(Goal) :-
    has_cut(Goal),
    !.
needs_approximation(Goal) :-
    functor(Goal, Name, Arity),
    Name \== call,
    current_predicate(system:Name/Arity),
    ( reaches_target(Goal) ; subgoal(user:Goal, [], system:call(_)) ),
    !.

interpreted_template(Overapproximate, Head-Goals-_, template(Environment, -1, Arguments, [], Literals, 0, 0, 0,
                                                             Overapproximate, [])) :-
    Head =.. [_|Arguments],
    term_variables(Arguments-Goals, Environment),
    maplist(interpreted_literal(Environment), Goals, Literals).

interpreted_literal(Environment, Goal, Literal) :-
    (   Goal =.. [call, Predicate|Arguments], var(Predicate)
    ->  variable_index(Environment, Predicate, Variable),
        functor(Goal, call, Arity),
        named_symbol(call/Arity, _),
        constant(callee_variable, Kind),
        Literal = literal(Kind, Variable, Arguments)
    ;   Goal =.. [call, Predicate|Arguments], atom(Predicate)
    ->  Direct =.. [Predicate|Arguments],
        goal_literal(Direct, Literal)
    ;   goal_literal(Goal, Literal)
    ).

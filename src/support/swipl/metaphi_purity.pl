:- module(metaphi_purity, [is_pure/1]).

/** <module> Which background predicates are pure

The answers of a pure call that terminates without an error include those of every more instantiated call. So
pure literals can be reordered without changing the answers of a clause.
*/

:- set_module(base(system)).

%!  is_pure(+Indicator) is semidet.
%
%   The user's predicate Indicator is defined by definite clauses, unification and arithmetic alone.
is_pure(Name/Arity) :-
    functor(Head, Name, Arity),
    catch(pure_goal(Head, user, [], _), error(_, _), fail).

%!  pure_goal(+Goal, +Module:atom, +Visited0:list, -Visited:list) is semidet.
pure_goal(Goal, _, _, _) :-
    var(Goal),
    !,
    fail.
pure_goal(Module:Goal, _, Visited0, Visited) :-
    !,
    atom(Module),
    pure_goal(Goal, Module, Visited0, Visited).
pure_goal(Goal, Module, Visited0, Visited) :-
    ( Goal = (Left, Right) ; Goal = (Left ; Right) ),
    !,
    pure_goal(Left, Module, Visited0, Visited1),
    pure_goal(Right, Module, Visited1, Visited).
pure_goal(Goal, _, Visited, Visited) :-
    functor(Goal, Name, Arity),
    memberchk(Name/Arity, [true/0, fail/0, false/0, (=)/2, (is)/2, (<)/2, (>)/2, (=<)/2, (>=)/2, (=:=)/2, (=\=)/2]),
    !.
pure_goal(Goal, Module, Visited0, Visited) :-
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, built_in),
    \+ predicate_property(Module:Head, ssu),
    predicate_property(Module:Head, number_of_rules(RuleCount)),
    predicate_property(Module:Head, implementation_module(Owner)),
    (   ( RuleCount =:= 0 ; memberchk(Owner:Name/Arity, Visited0) )
    ->  Visited = Visited0
    ;   findall(Body, ( clause(Owner:Head, Body), Body \== true ), Bodies),
        pure_bodies(Bodies, Owner, [Owner:Name/Arity|Visited0], Visited)
    ).

%!  pure_bodies(+Bodies:list, +Module:atom, +Visited0:list, -Visited:list) is semidet.
pure_bodies([], _, Visited, Visited).
pure_bodies([Body|Bodies], Module, Visited0, Visited) :-
    pure_goal(Body, Module, Visited0, Visited1),
    pure_bodies(Bodies, Module, Visited1, Visited).

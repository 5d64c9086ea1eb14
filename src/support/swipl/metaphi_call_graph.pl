:- module(metaphi_call_graph, [reachable_predicates/3, resolve_predicate/1, import_preloaded/1, subgoal/3,
                               constant_in/2, has_side_effects/1]).

/** <module> The call graph of a task

A static traversal of the task's own clauses. It also loads the libraries that they need, because autoloading during a
call would add to that call's inference count.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(random), []).
:- use_module(metaphi_clause).
:- use_module(metaphi_compatibility).

%!  reachable_predicates(+Goals:list, +Excluded:list, -Indicators:list) is det.
%
%   Indicators are the Module:Name/Arity that the goals can call, in any number of steps. Nothing is
%   loaded for the Name/Arity in Excluded, which are about to be defined.

reachable_predicates(Goals, Excluded, Indicators) :-
    trie_new(Seen),
    forall(member(Goal, Goals), visit_body(user, Goal, Excluded, Seen)),
    findall(Indicator, trie_gen(Seen, Indicator), Found),
    sort(Found, Indicators),
    trie_destroy(Seen).

visit_body(Context, Body, Excluded, Seen) :-
    forall(( subgoal(Context:Body, Excluded, Module:Goal),
             functor(Goal, Name, Arity),
             trie_insert(Seen, Module:Name/Arity),
             functor(Head, Name, Arity),
             user_rule(Module:Head, Inner)
           ),
           visit_body(Module, Inner, Excluded, Seen)).

user_rule(Module:Head, Body) :-
    module_property(Module, class(user)),
    \+ sub_atom(Module, 0, _, _, metaphi),
    Module \== metagol,
    predicate_attribute(Module:Head, number_of_rules, Rules),
    Rules > 0,
    catch(unqualified_clause(Module:Head, Body), _, fail),
    Body \== true.

%!  subgoal(+Body:qualified, +Excluded:list, -Goal:qualified) is nondet.
%
%   Goal occurs in Body, perhaps as an argument of a meta-predicate, and is qualified by the module
%   that defines it. A goal that is known only at run time shows as system:call(_).

subgoal(Context:Body, Excluded, Found) :-
    strip_module(Context:Body, Module, Goal),
    (   var(Goal)
    ->  Found = system:call(_)
    ;   callable(Goal), Goal \= _:_
    ->  functor(Goal, Name, Arity),
        (   \+ memberchk(Name/Arity, Excluded), resolve_predicate(Module:Name/Arity)
        ->  known_subgoal(Module:Goal, Excluded, Found)
        ;   Found = Module:Goal
        )
    ).

known_subgoal(Module:Goal, _, Definer:Goal) :-
    \+ is_control_construct(Goal),
    predicate_property(Module:Goal, implementation_module(Definer)).
known_subgoal(Module:Goal, Excluded, Found) :-
    predicate_attribute(Module:Goal, meta_predicate, Modes),
    arg(Position, Modes, Mode),
    arg(Position, Goal, Closure),
    closure_goal(Mode, Closure, Inner),
    subgoal(Module:Inner, Excluded, Found).
known_subgoal(_:(_ is Expression), _, random:random(_)) :-
    once(is_nondeterministic_expression(Expression)).
known_subgoal(Module:Goal, Excluded, Found) :-
    compound(Goal),
    compound_name_arguments(Goal, >>, [_, Inner|_]),
    subgoal(Module:Inner, Excluded, Found).

is_nondeterministic_expression(Expression) :-
    callable(Expression),
    (   functor(Expression, Name, _), memberchk(Name, [random, random_float, cputime, realtime])
    ;   compound(Expression), arg(_, Expression, Operand), is_nondeterministic_expression(Operand)
    ).

is_control_construct(Goal) :-
    functor(Goal, Name, Arity),
    ( Name == call ; memberchk(Name/Arity, [(',')/2, (;)/2, (->)/2, (*->)/2, (\+)/1]) ),
    !.

closure_goal(Mode, Closure, Goal) :-
    (   Mode == ^ -> strip_quantifiers(Closure, Goal)
    ;   Mode == // -> extend_closure(Closure, 2, Goal)
    ;   integer(Mode) -> extend_closure(Closure, Mode, Goal)
    ).

strip_quantifiers(Term, Goal) :-
    (   nonvar(Term), Term = _^Inner -> strip_quantifiers(Inner, Goal) ; Goal = Term ).

extend_closure(Closure, Count, Goal) :-
    (   ( var(Closure) ; Count =:= 0 )
    ->  Goal = Closure
    ;   Closure = Module:Inner
    ->  Goal = Module:Extended,
        extend_closure(Inner, Count, Extended)
    ;   callable(Closure),
        Closure =.. Parts,
        length(Extra, Count),
        append(Parts, Extra, All),
        Goal =.. All
    ).

%!  constant_in(+Term, -Constant) is nondet.

constant_in(Term, Constant) :-
    ( atomic(Term) -> Constant = Term ; compound(Term), arg(_, Term, Argument), constant_in(Argument, Constant) ).

%!  resolve_predicate(+Indicator:qualified) is semidet.
%
%   The predicate is defined in that module, if need be by autoloading it now.

resolve_predicate(Module:Name/Arity) :-
    functor(Head, Name, Arity),
    (   has_local_attribute(Module:Head, defined, 1)
    ->  true
    ;   has_local_attribute(system:Head, defined, 1)
    ->  true
    ;   import_preloaded(Module:Name/Arity)
    ->  true
    ;   predicate_property(Module:Head, defined)
    ).

%!  import_preloaded(+Indicator:qualified) is semidet.
%
%   Imports the predicate if it is of a library that is in memory. Reading the autoloader's index takes longer than a
%   small search.

import_preloaded(Module:Indicator) :-
    Module == user,
    member(Library, [metaphi, lists, apply, pairs, error, random]),
    current_module(Library),
    module_property(Library, exports(Exports)),
    memberchk(Indicator, Exports),
    !,
    @(import(Library:Indicator), user).

%!  has_side_effects(+Indicator:qualified) is semidet.
%
%   The built-in changes the state of the system, or gives answers that depend on it.

has_side_effects(_:Name/Arity) :-
    memberchk(Name/Arity,
              [ assert/1, assert/2, asserta/1, asserta/2, assertz/1, assertz/2, retract/1, retractall/1,
                abolish/1, abolish/2, erase/1, recorda/2, recorda/3, recordz/2, recordz/3, recorded/2,
                recorded/3, flag/3, get_flag/2, set_flag/2, nb_setval/2, nb_getval/2, b_setval/2, b_getval/2,
                nb_current/2, nb_linkval/2, gensym/2, get_time/1, statistics/2, read/1, read/2, read_term/2,
                read_term/3, get_char/1, get_char/2, shell/1, shell/2
              ]),
    !.
has_side_effects(random:_).

:- multifile user:exception/3.
:- dynamic user:exception/3, resolution_attempted/1, pending_resolution/1.

% An inference limit that is reached while a library loads leaves it partly loaded. So a limited call that reaches an
% undefined predicate is aborted, and repeated after resolve_pending/0.
user:exception(undefined_predicate, Indicator, retry) :-
    ( Indicator = _:_ -> Qualified = Indicator ; Qualified = user:Indicator ),
    (   current_predicate(metaphi_foreign:in_limited_call/0),
        metaphi_foreign:in_limited_call,
        \+ resolution_attempted(Qualified)
    ->  assertz(pending_resolution(Qualified)),
        metaphi_foreign:call_again
    ;   import_preloaded(Qualified)
    ).

%!  resolve_pending is det.

resolve_pending :-
    forall(retract(pending_resolution(Indicator)), ( assertz(resolution_attempted(Indicator)), ignore(resolve_predicate(Indicator)) )).

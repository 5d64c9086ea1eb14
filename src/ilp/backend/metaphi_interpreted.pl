:- module(metaphi_interpreted, [define_interpreted/1, generated_clause/2, goals_body/2, literal_goal/2]).

/** <module> Interpreted background of every dialect

Interpreted background becomes ordinary clauses that use call/N. The search interprets those, so that a predicate
argument can be invented. A printed program includes them unless the task defines them too.
*/

:- set_module(base(system)).
:- use_module(library(lists), [list_to_set/2, member/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(metaphi_clause).
:- use_module(metaphi_declarations).

%!  generated_clause(?Indicator, -Clause) is nondet.
%
%   A clause that exists only because the task declared it as interpreted background.

:- dynamic generated_clause/2.

%!  define_interpreted(-Predicates:list) is det.
%
%   Predicates holds interpreted(Name/Arity, Clauses, IsEquivalent) for each interpreted predicate,
%   which is now defined in user. IsEquivalent is false if the task's own definition differs.

define_interpreted(Predicates) :-
    findall(Indicator-Clause, interpreted_clause(Indicator, Clause), Pairs),
    findall(Indicator, member(Indicator-_, Pairs), WithDuplicates),
    list_to_set(WithDuplicates, Indicators),
    maplist(define_predicate(Pairs), Indicators, Predicates).

define_predicate(Pairs, Name/Arity, interpreted(Name/Arity, Clauses, IsEquivalent)) :-
    findall(Clause, member(Name/Arity-Clause, Pairs), Clauses),
    functor(Head, Name, Arity),
    (   declares(Head), \+ generated_clause(Name/Arity, _)
    ->  findall((Head :- Body), unqualified_clause(user:Head, Body), Existing),
        ( Existing =@= Clauses -> IsEquivalent = true ; IsEquivalent = false )
    ;   IsEquivalent = true,
        dynamic(user:Name/Arity),
        retractall(user:Head),
        retractall(generated_clause(Name/Arity, _)),
        forall(member(Clause, Clauses), ( assertz(user:Clause), assertz(generated_clause(Name/Arity, Clause)) ))
    ).

interpreted_clause(Name/Arity, (Head :- Body)) :-
    list_notation_clause(HeadLiteral, Literals, Guard, Location),
    (   is_list(HeadLiteral), HeadLiteral = [Name|_], atom(Name), is_list(Literals), maplist(literal_goal, Literals, Goals)
    ->  Head =.. HeadLiteral,
        functor(Head, Name, Arity),
        ( Guard == true -> goals_body(Goals, Body) ; goals_body([Guard|Goals], Body) )
    ;   error_at(Location, "this is not interpreted background; write ibk([Name,Argument,...], [Literal,...])", [])
    ).
interpreted_clause(Name/Arity, (Head :- Body)) :-
    declared(interpreted(Indicator), Location),
    (   Indicator = Name/Arity, atom(Name), integer(Arity), functor(Head, Name, Arity),
        ( declares(Head) ; \+ \+ ( list_notation_clause([Name|Arguments], _, _, _), length(Arguments, Arity) ) )
    ->  \+ generated_clause(Name/Arity, _),
        unqualified_clause(user:Head, Body)
    ;   error_at(Location, "interpreted(~p) names no predicate of the task; write interpreted(Name/Arity)", [Indicator])
    ).

list_notation_clause(Head, Body, Guard, Location) :-
    member(Form, [ibk(Head, Body), interpreted_bk(Head, Body), background((Head :- Body))]),
    declared_rule(Form, Guard, Location),
    nonvar(Head).
list_notation_clause(Head, Body, Guard, Location) :-
    unqualified_clause(metagol:interpreted_bk(Head, Body), Guard, Location).

%!  literal_goal(+Literal, -Goal) is semidet.
%
%   Goal is the plain Prolog for a literal in list notation.

literal_goal(Literal, Goal) :-
    nonvar(Literal),
    (   Literal = @(Goal)
    ->  true
    ;   is_list(Literal),
        Literal = [Predicate|_],
        ( atom(Predicate) -> Goal =.. Literal ; Goal =.. [call|Literal] )
    ).

%!  goals_body(+Goals:list, -Body) is det.

goals_body([], true).
goals_body([Goal|Goals], Body) :-
    (   Goals == [] -> Body = Goal ; Body = (Goal, Rest), goals_body(Goals, Rest) ).

:- module(metaphi_metarules, [declared_metarules/1, standard_metarules/3]).

/** <module> Metarules of every dialect, in one form

That form is metarule(Name, Substitutions, Head, Body, Guard, Signature, Location). A literal is
[Predicate|Arguments] or @(Goal). Names are unique. Signature is a variable that the guard may use,
as Metagol's older forms do.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_guards, [shares_variable/2]).
:- use_module(metaphi_library).

%!  declared_metarules(-Metarules:list) is det.
%
%   In the order of the source. Throws metaphi_error/1 for one that is ill-formed.

declared_metarules(Metarules) :-
    findall(Line-(Term-Guard-Location),
            ( between(1, 6, Arity),
              functor(Term, metarule, Arity),
              declared_rule(Term, Guard, Location),
              ( clause_property(Location, line_count(Line)) -> true ; Line = 0 )
            ),
            Keyed),
    keysort(Keyed, Sorted),
    foldl(normalise_metarule, Sorted, Metarules, [], _).

normalise_metarule(_-(Term-Guard-Location), Metarule, UsedNames, [Name|UsedNames]) :-
    (   parse_metarule(Term, Given, Substitutions0, Head, Body, Signature)
    ->  unique_name(Given, UsedNames, Name),
        maplist(strip_arity, Substitutions0, Substitutions),
        Metarule = metarule(Name, Substitutions, Head, Body, Guard, Signature, Location),
        check_metarule(Metarule)
    ;   error_at(Location, "~p is not a metarule; write metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]])", [Term])
    ).

parse_metarule(Term, Name, Substitutions, Head, Body, Signature) :-
    Term =.. [metarule|Parts],
    (   Parts = [Name, Substitutions|Rest], \+ is_list(Name)
    ;   Parts = [Substitutions|Rest]
    ),
    is_list(Substitutions),
    (   Rest = [Clause|Last], nonvar(Clause), Clause = (Head :- Body)
    ;   Rest = [Head, Body|Last]
    ),
    is_list(Head),
    Head \== [],
    is_list(Body),
    ( Last = [] ; Last = [Signature] ),
    !.

% Release 1.0 writes Q/2 for a predicate variable.
strip_arity(Substitution, Variable) :-
    (   nonvar(Substitution), Substitution = Name/Arity, var(Name), integer(Arity)
    ->  Variable = Name
    ;   Variable = Substitution
    ).

unique_name(Given, UsedNames, Name) :-
    length(UsedNames, Count),
    First is Count + 1,
    (   ground(Given), Name = Given
    ;   between(First, inf, Number),
        ( ground(Given) -> format(atom(Name), "~w_~d", [Given, Number]) ; Name = Number )
    ),
    \+ memberchk(Name, UsedNames),
    !.

check_metarule(metarule(Name, Substitutions, Head, Body, _, _, Location)) :-
    term_variables(Substitutions, Metavariables),
    forall(member(Literal, [Head|Body]), check_literal(Literal, Name, Metavariables, Location)).

check_literal(Literal, Name, Metavariables, Location) :-
    (   nonvar(Literal), Literal = @(Goal), callable(Goal)
    ->  true
    ;   \+ ( is_list(Literal), Literal = [Predicate|_], ( var(Predicate) ; atom(Predicate) ) )
    ->  error_at(Location, "in metarule ~w, ~p is not a literal; write [Predicate,Argument,...] or @(Goal)",
                 [Name, Literal])
    ;   Literal = [Predicate|_], var(Predicate), \+ shares_variable(Predicate, Metavariables)
    ->  error_at(Location, "metarule ~w has a predicate variable that is missing from its list of \c
                         substitutions; add it there", [Name])
    ;   true
    ).

%!  standard_metarules(+Targets:list, +Body:list, -Metarules:list) is det.
%
%   The standard metarules whose literals all have arities that the task's predicates have.

standard_metarules(Targets, BodyPredicates, Metarules) :-
    findall(metarule(Name, Substitutions, Head, Body, true, _, here),
            ( standard_metarule(metarule(Name, Substitutions, Head, Body)),
              has_arity(Targets, Head),
              Head = [Self|_],
              forall(( member(Literal, Body), Literal = [Predicate|_], Predicate \== Self ),
                     has_arity(BodyPredicates, Literal))
            ),
            Metarules).

has_arity(Indicators, [_|Arguments]) :-
    length(Arguments, Arity),
    memberchk(_/Arity, Indicators).

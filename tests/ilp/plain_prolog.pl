:- module(plain_prolog,
          [ with_clauses/2,       % +Program, :Goal
            has_outcome/3,        % +Goal, +Limit, +Expected
            count_inferences/2,   % +Goal, -Count
            sum_resource_costs/2, % +Goal, -Cost
            count_literals/2      % +Program, -Count
          ]).

/** <module> Runs and measures programs as plain Prolog, for the oracles. It shares no code with the learner. */

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(prolog_code)).

:- meta_predicate with_clauses(+, 0).

%!  with_clauses(+Program:list, :Goal) is semidet.
%
%   Runs Goal once with Program in the module user. Program may hold `:- table` directives.

with_clauses(Program, Goal) :-
    partition(subsumes_term((:- table(_))), Program, Directives, Clauses),
    setup_call_cleanup(( maplist(add_clause, Clauses, References), forall(member((:- table(Tabled)), Directives), table(user:Tabled)) ),
                       once(Goal),
                       ( forall(member((:- table(Tabled)), Directives), untable(user:Tabled)), maplist(erase, References) )).

add_clause(Clause, Reference) :-
    assertz(user:Clause, Reference).

%!  has_outcome(+Goal, +Limit:integer, +Expected:boolean) is semidet.
%
%   Goal succeeds or fails, as Expected says, within Limit inferences and without an exception.

has_outcome(Goal, Limit, Expected) :-
    \+ \+ (   catch(call_with_inference_limit(user:Goal, Limit, Status), _, Status = inference_limit_exceeded)
          ->  Status \== inference_limit_exceeded, Expected == true
          ;   Expected == false
          ).

%!  count_inferences(+Goal, -Count:integer) is det.
%
%   The inferences up to the first answer of Goal, or to its failure.

count_inferences(Goal, Count) :-
    statistics(inferences, Before),
    ( \+ user:Goal -> true ; true ),
    statistics(inferences, After),
    Count is After - Before - 1.

%!  sum_resource_costs(+Goal, -Cost:number) is nondet.
%
%   The sum of resource_cost/2 over the calls of body predicates in a proof of Goal.

sum_resource_costs((First, Second), Cost) :-
    !,
    sum_resource_costs(First, FirstCost),
    sum_resource_costs(Second, SecondCost),
    Cost is FirstCost + SecondCost.
sum_resource_costs(Goal, Cost) :-
    functor(Goal, Name, Arity),
    (   ( user:body_pred(Name/Arity) ; predicate_property(user:Goal, built_in) )
    ->  user:Goal,
        ( user:resource_cost(Goal, Given) -> Cost = Given ; Cost = 0 )
    ;   clause(user:Goal, Body),
        sum_resource_costs(Body, Cost)
    ).

%!  count_literals(+Program:list, -Count:integer) is det.

count_literals(Program, Count) :-
    findall(Literal, ( member((Head :- Body), Program), comma_list((Head, Body), Literals), member(Literal, Literals) ), All),
    length(All, Count).

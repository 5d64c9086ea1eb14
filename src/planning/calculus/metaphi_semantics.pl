:- module(metaphi_semantics,
          [ call_kind/2,
            definitions/4,
            action_instances/2,
            action_cost/3,
            weighted_operands/2,
            check_operator/1,
            read_prefix/2,
            call_user_goal/1,
            evaluate_cost/3,
            option/1
          ]).

/** <module> The semantics of one call or operator, according to the user's clauses
*/

:- set_module(base(system)).
:- use_module(library(apply), [maplist/2, maplist/3, exclude/3]).
:- use_module(library(lists), [member/2, sum_list/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(metaphi_source).
:- autoload(metaphi_prolog(metaphi_prefix), [prefix_expression/2]).

%!  option(?Option) is nondet.
%
%   Option is omega(Actions), par_sums or custom_rule(Operator), as set by the file or the command line.

:- dynamic option/1.

%!  call_user_goal(+Goal) is nondet.

:- meta_predicate call_user_goal(+).

call_user_goal(Goal) :-
    catch(user:Goal, Exception, rethrow_user_exception(Goal, Exception)).

rethrow_user_exception(_, metaphi_plan_timeout) :-
    !,
    throw(metaphi_plan_timeout).
rethrow_user_exception(Goal, Exception) :-
    throw_user_exception(Goal, Exception).

%!  call_kind(+Call, -Kind) is det.
%
%   Kind is `def` or `action`. If clauses of both kinds match Call, an applicable definition takes precedence.

call_kind(Call, Kind) :-
    (   callable(Call)
    ->  functor(Call, Name, Arity, _)
    ;   var(Call)
    ->  throw_source_error(term(Call), "expected a process, found an unbound variable; bind it first", [])
    ;   throw_source_error(term(Call),
                           "expected a process, found ~p; name an action, and give its cost with action/2", [Call])
    ),
    (   may_be_declared(Name, Arity, def),
        (   may_be_declared(Name, Arity, action)
        ->  (   declared(Name, Arity, def), \+ declared(Name, Arity, action)
            ->  true
            ;   \+ \+ call_user_goal(def(Call, _))
            )
        ;   true
        )
    ->  Kind = def
    ;   may_be_declared(Name, Arity, action)
    ->  Kind = action
    ;   throw_source_error(term(Call),
                           "unknown call ~q; define it with def/2, or give its cost with action/2", [Name/Arity])
    ).

may_be_declared(Name, Arity, Kind) :-
    (   declared(Name, Arity, Kind) -> true ; declared([], any, Kind) ).

%!  definitions(+Call, -Body, +Template, -Definitions:list) is det.
%
%   Definitions holds Template for each answer of def(Call, Body).

definitions(Call, Body, Template, Definitions) :-
    catch(findall(Template, user:def(Call, Body), Definitions),
          Exception, rethrow_user_exception(def(Call, _), Exception)),
    (   acyclic_term(Definitions)
    ->  true
    ;   throw_source_error(head(def(Call, _)), "this definition is a cyclic term; use a recursive call instead", [])
    ).

%!  action_instances(+Call, -Instances:list) is det.
%
%   Instances holds Instance-Cost for each answer of action/2.

action_instances(Call, Instances) :-
    findall(Call-Cost,
            ( call_user_goal(action(Call, Given)), evaluate_cost(Given, action(Call, _), Cost) ),
            Instances).

%!  evaluate_cost(+Given, +Head, -Number) is det.
%
%   Number is the value of the cost expression Given, or `inf`. An invalid cost is reported at the clause for Head.

evaluate_cost(Given, _, Given) :-
    integer(Given),
    Given @< 1000000000000000,
    Given @> -1000000000000000,
    !.
evaluate_cost(Given, Head, Number) :-
    (   acyclic_term(Head-Given),
        catch(Value is Given, error(_, _), fail),
        (   float(Value), Value =:= inf -> Number = inf ; abs(Value) < 1e20, Number = Value )
    ->  true
    ;   throw_source_error(head(Head), "~p is not a valid cost; give inf, or a number between -1e20 and 1e20", [Given])
    ).

%!  action_cost(+Action, +Declared, -CostSteps) is det.
%
%   CostSteps is Cost-Steps, which is 0-0 outside Ω.

action_cost(Action, Declared, CostSteps) :-
    (   option(omega(Omega)),
        Declared \== inf,
        \+ ( member(Entry, Omega), in_omega(Entry, Action) )
    ->  CostSteps = 0-0
    ;   CostSteps = Declared-1
    ).

in_omega(Entry, Action) :-
    (   functor(Action, Name, Arity, _), ( Entry == Name ; Entry == Name/Arity )
    ;   subsumes_term(Entry, Action)
    ;   ( Action = send(Channel, _) ; Action = recv(Channel, _) ), Channel == Entry
    ).

%!  check_operator(+Process) is semidet.
%
%   True if Process is an operator. Throws an error if its argument is not a list.

check_operator(Process) :-
    compound(Process),
    compound_name_arguments(Process, Name, [Operands]),
    memberchk(Name, [min, max, seq, par, choice]),
    (   is_list(Operands)
    ->  true
    ;   throw_source_error(term(Process), "~w takes a list, as in ~w([a, b]), but here has ~p", [Name, Name, Operands])
    ).

%!  weighted_operands(+Operands:list, -Pairs:list) is det.
%
%   Pairs holds Probability-Process for the operands of a general choice with non-zero probability.

weighted_operands(Operands, Pairs) :-
    length(Operands, Count),
    (   \+ ( member(Operand, Operands), subsumes_term(_-_, Operand) )
    ->  maplist(add_uniform_weight(Count), Operands, Pairs)
    ;   maplist(parse_weight(choice(Operands)), Operands, All),
        pairs_keys(All, Weights),
        sum_list(Weights, Sum),
        (   ( abs(Sum - 1) =< 1e-6 ; option(custom_rule(choice)) )
        ->  exclude(has_zero_weight, All, Possible),
            maplist(normalise_weight(Sum), Possible, Pairs)
        ;   throw_source_error(term(choice(Operands)),
                               "the probabilities ~p sum to ~6g; make them sum to 1, writing a third as 1/3",
                               [Weights, Sum])
        )
    ).

add_uniform_weight(Count, Operand, Weight-Operand) :-
    Weight is 1.0 / Count.

parse_weight(Choice, Operand, Weight-Process) :-
    (   nonvar(Operand),
        Operand = Given-Process,
        catch(Weight is float(Given), error(_, _), fail),
        Weight >= 0,
        Weight =< 1
    ->  true
    ;   throw_source_error(term(Choice),
                           "~p has no probability from 0 to 1; write every operand as 0.5-Process, or none", [Operand])
    ).

has_zero_weight(Weight-_) :-
    Weight =:= 0.

normalise_weight(Sum, Given-Process, Weight-Process) :-
    (   option(custom_rule(choice)) -> Weight = Given ; Weight is Given / Sum ).

%!  read_prefix(+Text:string, -Process) is det.

read_prefix(Text, Process) :-
    catch(prefix_expression(Text, Process), prefix_error(_, Problem), throw_source_error(term(Text), "~w", [Problem])).

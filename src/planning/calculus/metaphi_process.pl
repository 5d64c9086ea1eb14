:- module(metaphi_process, [unfold_process/2, are_independent/2, deadlock/1]).

/** <module> Unfolds processes whose operands depend on each other

Operands that share variables or channels cannot be evaluated separately. The expansion law unfolds such a process,
one step at a time, into a choice among its residuals. A running parallel composition is '$running'(Agents), where each
agent is Lag-Process: Lag is the agent's accumulated cost minus the cost already charged to the composition.
*/

:- set_module(base(system)).
:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, max_list/2, member/2, select/4, sum_list/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(metaphi_semantics).
:- use_module(metaphi_source).

%!  deadlock(-Text:string) is semidet.
%
%   Text describes the first deadlock that was met.

:- dynamic deadlock/1, communicating_name/1, cached_cost/2.

%!  unfold_process(+Process, -Body) is det.
%
%   An agent's local steps affect no other agent, so only one interleaving is generated. Chance and the adversary move
%   before the planner, which then selects among the cost choices and the channel synchronisations.

unfold_process(Process, Body) :-
    normalise_process(Process, _, State),
    (   State == eps
    ->  Body = eps
    ;   starts_with_par(State, Operands, Later),
        are_independent(Operands, Later)
    ->  Body = '$seq'(['$par'(Operands), seq(Later)])
    ;   select_redex(State, par(Operands), Hole, Rest)
    ->  start_agents(Operands, Hole),
        unfold_process(Rest, Body)
    ;   select_redex(State, Next, Hole, Rest),
        \+ is_blocking(Next)
    ->  local_step(Next, Hole, Label, Steps),
        build_successor(Label, Steps, Rest, Body)
    ;   select_redex(State, choice(Operands), Hole, Rest)
    ->  weighted_operands(Operands, Pairs),
        findall(Weight-Successor, ( member(Weight-Hole, Pairs), build_successor([], 0, Rest, Successor) ), Outcomes),
        ( Outcomes == [] -> Body = bot ; Body = '$choice'(Outcomes) )
    ;   select_redex(State, max(Operands), Hole, Rest)
    ->  findall(Successor, ( member(Hole, Operands), build_successor([], 0, Rest, Successor) ), Outcomes),
        Body = max(Outcomes)
    ;   findall(Successor, planner_step(State, Successor), Alternatives),
        ( Alternatives == [] -> record_deadlock(State) ; true ),
        Body = min(Alternatives)
    ).

%   select_redex(+State, ?Next, -Hole, -Rest): Next could run now, and Rest is State with Next replaced by Hole.

select_redex(State, Next, Hole, Rest) :-
    (   var(State)
    ->  call_kind(State, _)
    ;   State = seq([First|Later])
    ->  Rest = seq([Residual|Later]),
        select_redex(First, Next, Hole, Residual)
    ;   State = '$running'(Agents)
    ->  Rest = '$running'(Others),
        select(Lag-Agent, Agents, Lag-Residual, Others),
        select_redex(Agent, Next, Hole, Residual)
    ;   State \== eps,
        Next = State,
        Rest = Hole
    ).

starts_with_par(State, Operands, Later) :-
    (   subsumes_term(par(_), State)
    ->  State = par(Operands), Later = []
    ;   subsumes_term(seq([par(_)|_]), State), State = seq([par(Operands)|Later])
    ).

start_agents(Operands, '$running'(Agents)) :-
    check_operator(par(Operands)),
    (   option(custom_rule(seq))
    ->  throw_source_error(term(par(Operands)),
                           "agents that share channels or variables need the standard cost of seq; remove that cost_rule", [])
    ;   maplist(make_agent, Operands, Agents)
    ).

make_agent(Process, 0-Process).

is_blocking(Process) :-
    (   ( Process = send(_, _) ; Process = recv(_, _) ) -> true ; check_operator(Process) ).

%   local_step(+Process, -Residual, -Label, -Steps): Label is [] unless the plan lists the step.

local_step('$do'(Action, Declared), Residual, Action, Steps) :-
    !,
    action_cost(Action, Declared, Cost-Steps),
    ( Cost == inf -> Residual = bot ; Residual = '$paid'(Cost) ).
local_step(Process, Residual, Label, Steps) :-
    silent_step(Process, Next),
    (   subsumes_term('$do'(_, _), Next)
    ->  local_step(Next, Residual, Label, Steps)
    ;   Residual = Next, Label = [], Steps = 0
    ).

silent_step(bot, bot) :- !.
silent_step(quote(_), eps) :- !.
silent_step('$bind'(Call, Instance, Next), Residual) :-
    !,
    ( unify_with_occurs_check(Call, Instance) -> Residual = Next ; Residual = bot ).
silent_step(cost(Process, Cost), Residual) :-
    !,
    minimum_cost(Process, Value),
    (   ( number(Cost), number(Value) -> Cost =:= Value ; Cost = Value ) -> Residual = eps ; Residual = bot ).
silent_step(neg(Call), Residual) :-
    !,
    (   call_kind(Call, action)
    ->  action_instances(Call, Instances),
        ( member(_-Cost, Instances), Cost \== inf -> Residual = bot ; Residual = eps )
    ;   throw_source_error(term(neg(Call)),
                           "neg takes an atomic call, but ~p has a definition; declare it with action/2", [Call])
    ).
silent_step(Text, Process) :-
    string(Text),
    !,
    read_prefix(Text, Process).
silent_step(Call, Residual) :-
    (   call_kind(Call, def)
    ->  definitions(Call, Body, Call-Body, Answers)
    ;   action_instances(Call, Instances),
        findall(Instance-'$do'(Instance, Cost), member(Instance-Cost, Instances), Answers)
    ),
    (   Answers = [Call-Residual]
    ->  true
    ;   Answers == []
    ->  Residual = bot
    ;   maplist(make_binding(Call), Answers, Alternatives),
        Residual = min(Alternatives)
    ).

make_binding(Call, Instance-Next, '$bind'(Call, Instance, Next)).

planner_step(State, Successor) :-
    select_redex(State, min(Operands), Hole, Rest),
    member(Hole, Operands),
    build_successor([], 0, Rest, Successor).
planner_step(State, '$seq'(['$step'(Sent), '$step'(Received), Residual])) :-
    Sent = step(send(Channel, Message), Cost, Steps),
    Received = step(recv(Channel, Message), 0, 0),
    select_redex(State, send(Channel, Message), '$paid'(Sending), AfterSend),
    select_redex(AfterSend, recv(ReceiveChannel, Pattern), '$paid'(Receiving), Rest),
    unify_with_occurs_check(Channel-Message, ReceiveChannel-Pattern),
    channel_cost(send(Channel, Message), Sending-SendSteps),
    channel_cost(recv(Channel, Message), Receiving-ReceiveSteps),
    Steps is max(SendSteps, ReceiveSteps),
    normalise_process(Rest, Cost, Residual).

channel_cost(Action, CostSteps) :-
    arg(1, Action, Channel),
    (   member(Subject, [Action, Channel]),
        copy_term(Subject, Copy),
        action_instances(Copy, [_-Declared|_])
    ->  Declared \== inf
    ;   Declared = 0
    ),
    action_cost(Action, Declared, CostSteps).

build_successor(Label, Steps, State, Body) :-
    normalise_process(State, Cost, Residual),
    (   Label == [], Cost =:= 0
    ->  Body = Residual
    ;   Body = '$seq'(['$step'(step(Label, Cost, Steps)), Residual])
    ).

%   normalise_process(+Process, -Cost, -Residual): removes the finished prefix of Process, whose cost is Cost.

normalise_process(Process, 0, Process) :-
    var(Process),
    !.
normalise_process('$paid'(Cost), Cost, eps) :- !.
normalise_process(seq(Operands), Cost, Residual) :-
    check_operator(seq(Operands)),
    !,
    normalise_sequence(Operands, 0, Cost, Residual).
normalise_process('$running'(Agents), Cost, Residual) :-
    !,
    maplist(normalise_agent, Agents, AgentCost, Processes),
    (   member(Process, Processes), Process \== eps -> Done = false ; Done = true ),
    charge_agents(Done, AgentCost, Cost, Lags),
    pairs_keys_values(Others, Lags, Processes),
    (   Done == true -> Residual = eps
    ;   member(Blocked, Processes), Blocked == bot -> Residual = bot
    ;   Residual = '$running'(Others)
    ).
normalise_process(Process, 0, Process).

normalise_agent(Lag-Process, AgentCost, Residual) :-
    normalise_process(Process, Cost, Residual),
    AgentCost is Lag + Cost.

normalise_sequence([], Cost, Cost, eps).
normalise_sequence([First|Later], Before, Cost, Residual) :-
    normalise_process(First, FirstCost, Head),
    SoFar is Before + FirstCost,
    (   Head == eps
    ->  normalise_sequence(Later, SoFar, Cost, Residual)
    ;   Cost = SoFar,
        (   ( Later == [] ; Head == bot ) -> Residual = Head
        ;   nonvar(Head), Head = seq(Inner) -> append(Inner, Later, Operands), Residual = seq(Operands)
        ;   Residual = seq([Head|Later])
        )
    ).

%   The user's rule for par needs each agent's total cost, so it is charged only at the end.

charge_agents(_, [], 0, []) :- !.
charge_agents(Done, AgentCost, Cost, AgentCost) :-
    option(custom_rule(par)),
    !,
    (   Done == true -> metaphi_calculus:apply_cost_rule(par(AgentCost), Cost) ; Cost = 0 ).
charge_agents(_, AgentCost, Cost, Lags) :-
    (   option(par_sums)
    ->  sum_list(AgentCost, Cost),
        maplist(subtract_cost, AgentCost, AgentCost, Lags)
    ;   max_list(AgentCost, Cost),
        maplist(subtract_cost(Cost), AgentCost, Lags)
    ).

subtract_cost(Amount, From, Residual) :-
    Residual is From - Amount.

record_deadlock(State) :-
    findall(Next, ( select_redex(State, Next, _, _), Next \= min(_) ), Waiting),
    (   Waiting = [First|_],
        \+ deadlock(_)
    ->  format_source_error(term(First),
            "deadlock: nothing matches ~p; give each send a recv on its channel in another operand of a par",
                    [Waiting], Text),
        assertz(deadlock(Text))
    ;   true
    ).

minimum_cost(Process, Cost) :-
    (   cached_cost(Known, Cost),
        Known =@= Process
    ->  true
    ;   metaphi_calculus:compute_nested_cost(Process, Cost),
        assertz(cached_cost(Process, Cost))
    ).

%!  are_independent(+Operands:list, +Later) is semidet.
%
%   True if the operands of a par use no channel, and share no variable with each other or with Later.

are_independent(Operands, Later) :-
    check_operator(par(Operands)),
    maplist(term_variables, [Later|Operands], Each),
    append(Each, All),
    term_variables(All, Distinct),
    All == Distinct,
    \+ may_communicate(Operands).

%   may_communicate(+Term): Term mentions a channel operation, or a name whose clauses do so transitively.

may_communicate(Term) :-
    (   communicating_name(_)
    ->  true
    ;   assertz(communicating_name(send)),
        assertz(communicating_name(recv)),
        propagate_communicating_names
    ),
    mentions_channel(Term).

mentions_channel(Term) :-
    sub_term(Operand, Term),
    (   string(Operand) -> true ; callable(Operand), functor(Operand, Name, _, _), communicating_name(Name) ),
    !.

propagate_communicating_names :-
    findall(Name,
            ( source_clause(Head, Body, _),
              mentions_channel(Head-Body),
              ( Head = def(Call, _) -> true ; Call = Head ),
              ( callable(Call) -> functor(Call, Name, _, _) ; declared(Name, _, _) ),
              \+ communicating_name(Name)
            ),
            Found),
    sort(Found, Names),
    forall(member(Name, Names), assertz(communicating_name(Name))),
    ( Names == [] -> true ; propagate_communicating_names ).

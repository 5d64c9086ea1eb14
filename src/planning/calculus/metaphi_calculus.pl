:- module(metaphi_calculus, []).

/** <module> Answers the kΩ search's queries about a file of $-expressions

C calls classify_source/2, load_problem/2 and solve_problem/2 as requests, and the other public predicates over the
bridge while solve_problem/2 runs. Functors that start with a $ are described in expressions.c.
*/

:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(metaphi_semantics).
:- use_module(metaphi_request, [user_error/2]).
:- use_module(metaphi_clause_compiler).
:- use_module(metaphi_source).
:- use_module(metaphi_wrappers).

:- autoload(metaphi_prolog(metaphi_process), [are_independent/2, deadlock/1, unfold_process/2]).
:- autoload(metaphi_prolog(metaphi_cost_sign), [cost_sign/3]).

:- public classify_source/2, load_problem/2, solve_problem/2, interpret_process/2, get_estimate/2, expand_call/2,
    format_process/2, observe_cost/2, apply_cost_rule/2, get_deadlock_message/2, throw_nesting_error/2,
    compute_nested_cost/2, compile_clauses/2, fetch_facts/2.

:- dynamic problem_flag/2, solving/0.

%!  classify_source(+Source:dict, -Kind:atom) is det.

classify_source(Source, Kind) :-
    source_kind(Source, Kind).

%!  load_problem(+Source:dict, -Settings:list) is det.
%
%   Loads and checks the file. Settings holds [Name, Value, Location] for each search/1 setting that C applies.
%   The keys `omega` and `par` of Source override the file's, unless they are null.

load_problem(Source, Settings) :-
    load_source(Source),
    forall(source_clause(cost_rule(Operator, _, _), _, Rule), register_cost_rule(Operator, Rule)),
    forall(( member(Head, [main(Process), def(_, Process)]), source_clause(Head, _, Clause) ),
           check_process(Clause, Process)),
    (   findall(Fact, source_clause(main(_), true, Fact), [_, Second|_])
    ->  throw_source_error(clause(Second),
                           "a second process to plan; remove one main/1, or join them with seq or min", [])
    ;   true
    ),
    findall(Setting, file_setting(Setting), All),
    apply_option(omega, Source, All),
    apply_option(par, Source, All),
    format_source_error(head(search(_)), "", [], Location),
    findall([Name, Text, Location],
            ( member(Name-Value, All), \+ memberchk(Name, [omega, par]), format(string(Text), "~w", [Value]) ),
            Settings),
    forall(member(Key, [ has_estimates, has_observations, may_have_negative_costs, has_negative_costs, par_sums,
                         custom_seq, custom_par, custom_choice
                       ]),
           ( has_property(Key) -> assertz(problem_flag(Key, true)) ; assertz(problem_flag(Key, false)) )).

file_setting(Name-Value) :-
    call_user_goal(search(Given)),
    ( is_list(Given) -> member(Setting, Given) ; Setting = Given ),
    (   atom(Setting)
    ->  Name = method, Value = Setting
    ;   compound(Setting), ( Setting = (Name = Value) -> true ; Setting =.. [Name, Value] )
    ->  true
    ;   throw_source_error(head(search(_)),
                           "~p is not a valid setting; write settings as in search([k(2), b(inf)])", [Setting])
    ).

apply_option(Name, Source, Settings) :-
    get_dict(Name, Source, Override),
    (   string(Override)
    ->  (   catch(( format(string(List), "[~w]", [Override]), term_string(Value, List) ), error(_, _), fail),
            ( Value = [Word], memberchk(Word, [all, max, sum]), set_option(Name, Word) ; set_option(Name, Value) )
        ->  true
        ;   user_error("--~w ~w: expected all, or the file's actions, as in go,pay/2", [Name, Override])
        )
    ;   memberchk(Name-Value, Settings),
        \+ set_option(Name, Value)
    ->  throw_source_error(head(search(_)),
                           "~w(~p) is invalid; omega takes all or a list of the file's actions, par max or sum",
                           [Name, Value])
    ;   true
    ).

set_option(omega, Omega) :-
    (   Omega == all
    ->  true
    ;   is_list(Omega),
        forall(member(Entry, Omega), is_action_specifier(Entry)),
        assertz(option(omega(Omega)))
    ).
set_option(par, Mode) :-
    (   Mode == sum -> assertz(option(par_sums)) ; Mode == max ).

is_action_specifier(Entry) :-
    callable(Entry),
    (   Entry = Name/_ -> true ; functor(Entry, Name, _) ),
    (   ( declared(Name, _, action) ; declared(_, any, action) ; memberchk(Name, [send, recv]) ) -> true ).

register_cost_rule(Operator, Rule) :-
    (   atom(Operator),
        memberchk(Operator, [seq, par, choice])
    ->  assertz(option(custom_rule(Operator)))
    ;   throw_source_error(clause(Rule), "the first argument of cost_rule/3 must be seq, par or choice", [])
    ).

has_property(has_estimates) :- source_clause(estimate(_, _), _, _).
has_property(has_observations) :- source_clause(observed(_, _), _, _).
has_property(may_have_negative_costs) :- possibly_negative_cost(Cost, Body), \+ cost_sign(Cost, Body, never_negative).
has_property(has_negative_costs) :- possibly_negative_cost(Cost, Body), cost_sign(Cost, Body, sometimes_negative).
has_property(par_sums) :- option(par_sums).
has_property(custom_seq) :- option(custom_rule(seq)).
has_property(custom_par) :- option(custom_rule(par)).
has_property(custom_choice) :- option(custom_rule(choice)).

possibly_negative_cost(Cost, Body) :-
    source_clause(action(_, Cost), Body, _),
    \+ ( number(Cost), Cost >= 0 ).

%   A misspelt call is reported even if the search never reaches it.

check_process(Clause, Process) :-
    (   ( \+ callable(Process) ; needs_unfolding(Process) ; Process == eps ; Process == bot )
    ->  true
    ;   Process =.. [Name, Operands],
        memberchk(Name, [min, max, seq, par, choice])
    ->  (   Name == choice, ground(Operands), is_list(Operands) -> weighted_operands(Operands, _) ; true ),
        forall(( is_list(Operands), member(Operand, Operands) ),
               (   Name == choice, nonvar(Operand), Operand = _-Inner
               ->  check_process(Clause, Inner)
               ;   check_process(Clause, Operand)
               ))
    ;   functor(Process, Name, Arity, _),
        \+ declared(Name, Arity, _),
        \+ declared(_, any, _)
    ->  throw_source_error(clause(Clause),
                           "unknown call ~q; define it with def/2, or give its cost with action/2", [Name/Arity])
    ;   true
    ).

%!  solve_problem(+Unused, -Done) is det.
%
%   Runs C's search on main/1.

solve_problem(_, true) :-
    (   call_user_goal(main(Start))
    ->  build_problem(Start, Problem)
    ;   throw_source_error(head(main(_)), "there is nothing to plan; name the start, as in main(at(s))", [])
    ),
    setup_call_cleanup(( assertz(solving), set_prolog_flag(heartbeat, 50000) ),
                       without_halt(metaphi_foreign:calculus_plan(Problem, _)),
                       ( retractall(solving), set_prolog_flag(heartbeat, 0) )).

%!  build_problem(+Start, -Problem:list) is det.

build_problem(Start, [start-Start|Facts]) :-
    findall(Key-Value, problem_flag(Key, Value), Facts).

%   The heartbeat lets Ctrl-C and the timeout interrupt a non-terminating user rule.

:- multifile prolog:heartbeat/0.

prolog:heartbeat :-
    (   solving, metaphi_foreign:calculus_timed_out([], _) -> throw(metaphi_plan_timeout) ; true ).

%!  compute_nested_cost(+Process, -Cost) is det.
%
%   Cost is the cost of the best plan for Process, found by a nested search.

compute_nested_cost(Process, Cost) :-
    flag(metaphi_cost_depth, Depth, Depth + 1),
    (   Depth < 50
    ->  build_problem(Process, Problem)
    ;   throw_source_error(term(cost(Process, _)), "cost/2 is nested over 50 deep; a cost cannot depend on itself", [])
    ),
    call_cleanup(( metaphi_foreign:calculus_cost(Problem, Cost) -> true ; throw(metaphi_plan_timeout) ),
                 flag(metaphi_cost_depth, _, Depth)).

%!  interpret_process(+Process, -Meaning) is det.
%
%   Meaning is '$action'(Cost-Steps), an equivalent simpler process, or '$call'(Kind). Kind is `always` if every term
%   with the functor of Process is a user-defined call, `sometimes` if only some are, and otherwise `internal`.

interpret_process(Process, Meaning) :-
    catch(interpret_term(Process, Meaning), metaphi_plan_timeout, Meaning = '$halted').

interpret_term(Process, Meaning) :-
    (   nonvar(Process),
        interpret_builtin(Process, Meaning)
    ->  true
    ;   call_kind(Process, def)
    ->  (   functor(Process, Name, Arity, _), ( declared(Name, Arity, action) ; declared(_, any, _) )
        ->  Meaning = '$call'(sometimes)
        ;   Meaning = '$call'(always)
        )
    ;   action_instances(Process, Instances),
        interpret_action(Instances, Process, Meaning)
    ).

interpret_builtin(eps, seq([])).
interpret_builtin(bot, min([])).
interpret_builtin(quote(_), seq([])).
interpret_builtin(neg(Call), Body) :- unfold_process(neg(Call), Body).
interpret_builtin(cost(Process, Cost), Body) :- unfold_process(cost(Process, Cost), Body).
interpret_builtin(send(_, _), '$call'(internal)).
interpret_builtin(recv(_, _), '$call'(internal)).
interpret_builtin('$running'(_), '$call'(internal)).
interpret_builtin('$bind'(_, _, _), '$call'(internal)).
interpret_builtin('$do'(_, _), '$call'(internal)).
interpret_builtin(min(Operands), _) :- check_operator(min(Operands)).
interpret_builtin(max(Operands), _) :- check_operator(max(Operands)).
interpret_builtin(choice(Operands), Meaning) :-
    check_operator(choice(Operands)),
    weighted_operands(Operands, Pairs),
    ( Pairs == [] -> Meaning = bot ; Meaning = '$choice'(Pairs) ).
interpret_builtin(seq(Operands), Meaning) :-
    check_operator(seq(Operands)),
    ground_prefix(Operands, Ground, Later),
    (   Later = [_] -> Meaning = '$seq'(Operands)
    ;   Ground == [] -> Meaning = '$call'(internal)
    ;   append(Ground, [seq(Later)], Groups), Meaning = '$seq'(Groups)
    ).
interpret_builtin(par(Operands), Meaning) :-
    ( are_independent(Operands, []) -> Meaning = '$par'(Operands) ; Meaning = '$call'(internal) ).
interpret_builtin(Text, Process) :-
    string(Text),
    read_prefix(Text, Process).

ground_prefix([Operand|Operands], [Operand|Ground], Later) :-
    ground(Operand),
    !,
    ground_prefix(Operands, Ground, Later).
ground_prefix(Later, [], Later).

interpret_action([Instance-Declared], Action, '$action'(CostSteps)) :-
    Instance =@= Action,
    !,
    action_cost(Action, Declared, CostSteps).
interpret_action([], _, '$action'(inf-1)) :- !.
interpret_action(Instances, _, min(Alternatives)) :-
    findall('$step'(step(Instance, Cost, Steps)),
            ( member(Instance-Declared, Instances), action_cost(Instance, Declared, Cost-Steps) ),
            Alternatives).

%   needs_unfolding(+Process): Process is interpreted by metaphi_process.

needs_unfolding(send(_, _)).
needs_unfolding(recv(_, _)).
needs_unfolding(neg(_)).
needs_unfolding(cost(_, _)).
needs_unfolding(quote(_)).
needs_unfolding('$running'(_)).
needs_unfolding('$bind'(_, _, _)).
needs_unfolding('$do'(_, _)).

%!  get_estimate(+Call, -Estimate) is det.

get_estimate(Call, Estimate) :-
    (   catch(user:estimate(Call, Given), Exception, true)
    ->  (   nonvar(Exception) -> handle_exception(Exception, estimate(Call, _), Estimate)
        ;   evaluate_cost(Given, estimate(Call, _), Estimate)
        )
    ;   Estimate = 0
    ).

handle_exception(Exception, Goal, '$halted') :-
    (   Exception == metaphi_plan_timeout -> true ; throw_user_exception(Goal, Exception) ).

%!  compile_clauses(+Query, -Rules) is det.
%!  fetch_facts(+Predicate, -Facts) is det.
%
%   As simple_rules/2 and simple_facts/2, with the answer '$halted' after a timeout.

compile_clauses(Query, Rules) :-
    catch(simple_rules(Query, Rules), metaphi_plan_timeout, Rules = '$halted').

fetch_facts(Predicate, Facts) :-
    catch(simple_facts(Predicate, Facts), metaphi_plan_timeout, Facts = '$halted').

%!  expand_call(+Call, -Body) is det.
%
%   Several definitions of a call are a cost choice among them.

expand_call(Call, Body) :-
    catch(build_call_body(Call, Body), metaphi_plan_timeout, Body = '$halted').

build_call_body(Call, Body) :-
    (   ( needs_unfolding(Call) ; Call = seq(_) ; Call = par(_) )
    ->  unfold_process(Call, Body)
    ;   definitions(Call, One, One, Bodies),
        (   Bodies = [Body] -> true ; Body = min(Bodies) )
    ).

%!  observe_cost(+Action, -Cost) is det.
%
%   Cost is [] if observed/2 fails for Action.

observe_cost(Action, Cost) :-
    catch(( call_user_goal(observed(Action, Given)) -> evaluate_cost(Given, observed(Action, _), Cost) ; Cost = [] ),
          metaphi_plan_timeout, Cost = '$halted').

%!  apply_cost_rule(+Costs, -Cost) is det.
%
%   Costs is a term such as par([1, 2]). Value iteration starts a cycle at 1e60, so Cost has no upper limit.

apply_cost_rule(Costs, Cost) :-
    Costs =.. [Operator, List],
    Rule = cost_rule(Operator, List, Given),
    catch((   call_user_goal(Rule)
          ->  ( number(Given), Given > 0, Given < 1e300 -> Cost = Given ; evaluate_cost(Given, Rule, Cost) )
          ;   throw_source_error(head(cost_rule(Operator, _, _)),
                                 "cost_rule/3 fails for ~p; make it give a cost", [Costs])
          ),
          metaphi_plan_timeout, Cost = '$halted').

%!  format_process(+Process, -Text:atom) is det.

format_process(Process, Text) :-
    to_source_syntax(Process, SourceTerm),
    name_variables(SourceTerm, Printable),
    format(atom(Text), "~W", [Printable, [quoted(true), numbervars(true)]]).

to_source_syntax(Process, Process) :- var(Process), !.
to_source_syntax('$running'(Agents), par(Sources)) :-
    !,
    pairs_values(Agents, Operands),
    maplist(to_source_syntax, Operands, Sources).
to_source_syntax(Process, SourceTerm) :-
    Process =.. [Name, Operands],
    memberchk(Name, [seq, min]),
    is_list(Operands),
    !,
    maplist(to_source_syntax, Operands, Sources),
    SourceTerm =.. [Name, Sources].
to_source_syntax('$bind'(_, Call, _), Call) :- !.
to_source_syntax('$do'(Action, _), Action) :- !.
to_source_syntax(Process, Process).

%!  get_deadlock_message(+Unused, -Text:atom) is semidet.

get_deadlock_message(_, Text) :-
    deadlock(String),
    atom_string(Text, String).

%!  throw_nesting_error(+Limit, -Unused) is det.

throw_nesting_error(Limit, _) :-
    throw_source_error(head(def(_, _)),
                       "operators are nested more than ~w deep; name the subexpressions with def/2", [Limit]).

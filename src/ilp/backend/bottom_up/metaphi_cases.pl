:- module(metaphi_cases,
          [ load_into/2,        % +Role, +Program
            get_answers/5,      % +Role, +Signature, +Input, +Limit, -Result
            role_goal/5,        % +Role, +Signature, +Input, -Outputs, -Goal
            label_inputs/4,     % +Model, +Trust, +Inputs, -Cases
            compare_on_cases/4  % +Model, +Trust, +Cases, -Comparison
          ]).

/** <module> Comparing a candidate with the reference program

Both define the target, so each is loaded into a module of its own, named by its role: `reference` or `candidate`.
A case is case(Input, Answers, Inferences, Violated): the reference's sorted answers, each a list of outputs, its
cost, and the invariants whose violation excuses a candidate that answers differently.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(metaphi_bottom_up_options).
:- use_module(metaphi_declarations).
:- use_module(metaphi_inputs).
:- use_module(metaphi_invariants).
:- use_module(metaphi_execution).
:- use_module(metaphi_operators).
:- use_module(metaphi_printing).

:- dynamic loaded/2.

role_module(reference, metaphi_reference).
role_module(candidate, metaphi_candidate).

%!  load_into(+Role:atom, +Program:list) is det.
%
%   Replaces the program that has Role.

load_into(Role, Program) :-
    role_module(Role, Module),
    forall(retract(loaded(Role, Head)), retractall(Module:Head)),
    forall(( member(Clause, Program), clause_indicator(Clause, Name/Arity), functor(Head, Name, Arity),
             \+ loaded(Role, Head) ),
           ( ( current_predicate(system:Name/Arity) -> redefine_system_predicate(Module:Head) ; true ),
             dynamic(Module:Name/Arity),
             assertz(loaded(Role, Head))
           )),
    forall(member(Term, Program), load_term(Module, Term)).

load_term(Module, Term) :-
    (   Term = (:- Directive)
    ->  (   functor(Directive, Name, _), memberchk(Name, [table, use_module, ensure_loaded, dynamic])
        ->  call(Module:Directive)
        ;   true
        )
    ;   assertz(Module:Term)
    ).

%!  role_goal(+Role:atom, +Signature:dict, +Input:list, -Outputs:list, -Goal) is det.

role_goal(Role, Signature, Input, Outputs, Module:Goal) :-
    role_module(Role, Module),
    target_goal(Signature, Input, Outputs, Goal).

%!  get_answers(+Role:atom, +Signature:dict, +Input:list, +Limit:integer, -Result) is det.
%
%   Result is answers(Answers, Inferences), or `unknown` after an error or at Limit. A target without outputs is
%   proved once, and has the answer [] or none.

get_answers(Role, Signature, Input, Limit, Result) :-
    role_goal(Role, Signature, Input, Outputs, Goal),
    (   Outputs == []
    ->  collect_answers(once(Goal), Outputs, Limit, Result)
    ;   collect_answers(Goal, Outputs, Limit, Result)
    ).

collect_answers(Goal, Outputs, Limit, Result) :-
    Box = box(_),
    measure_tree_cost(metaphi_cases:store_answers(Goal, Outputs, Box), first, Limit, Outcome, Inferences),
    arg(1, Box, Answers),
    ( Outcome == true, ground(Answers) -> Result = answers(Answers, Inferences) ; Result = unknown ).

:- public store_answers/3.

store_answers(Goal, Outputs, Box) :-
    findall(Outputs, Goal, Repeated),
    sort(Repeated, Answers),
    nb_setarg(1, Box, Answers).

%!  label_inputs(+Model:dict, +Trust:atom, +Inputs:list, -Cases:list) is det.
%
%   Cases are those of Inputs, which are smallest first, that the reference answers within the limits. Trust is `given`
%   for the user's own program, and `learned` for one that only fits the examples.

label_inputs(Model, Trust, Inputs, Cases) :-
    label_limits(_, Budget),
    label_inputs(Inputs, Model, Trust, Budget, Cases).

label_inputs([Input|Inputs], Model, Trust, Budget, Cases) :-
    Budget > 0,
    !,
    get_dict(signature, Model, Signature),
    statistics(inferences, Before),
    (   reference_answers(Signature, Input, answers(Answers, Inferences))
    ->  excusing_invariants(Model, Trust, Input, Answers, Violated),
        Cases = [case(Input, Answers, Inferences, Violated)|Rest]
    ;   Cases = Rest
    ),
    statistics(inferences, After),
    Remaining is Budget - (After - Before),
    label_inputs(Inputs, Model, Trust, Remaining, Rest).
label_inputs(_, _, _, _, []).

% A tiny input gets a low limit, because there a long run means a loop. A function that loops or raises an error only
% on backtracking still has its first answer.
reference_answers(Signature, Input, Result) :-
    label_limits(MaxLimit, _),
    ( member(Value, Input), ( Value == 0 ; Value == [] ) -> Limit is MaxLimit // 20 ; Limit = MaxLimit ),
    role_goal(reference, Signature, Input, Outputs, Goal),
    collect_answers(once(Goal), Outputs, Limit, First),
    First = answers(Answers, Inferences),
    (   ( Answers == [] ; Outputs == [] )
    ->  Result = First
    ;   ExhaustionLimit is min(Limit, 5000 + 20 * Inferences),
        collect_answers(Goal, Outputs, ExhaustionLimit, All),
        ( All \== unknown -> Result = All ; get_dict(is_functional, Signature, true), Result = First )
    ).

% Where the user's program has an answer, a small input is no excuse.
excusing_invariants(Model, Trust, Input, Answers, Violated) :-
    get_dict(invariants, Model, Invariants),
    ( declares(precondition(_)) -> All = [] ; violated_invariants(Invariants, Input, All) ),
    ( Trust == given, Answers \== [] -> exclude(is_minimum_size, All, Violated) ; Violated = All ).

is_minimum_size(argument(_, min_size(_))).

%!  compare_on_cases(+Model:dict, +Trust:atom, +Cases:list, -Comparison) is det.
%
%   Comparison is counterexample(Case) for the first case without an excuse on which the candidate differs. Otherwise
%   it is agrees(Differences), with a Case-Result for each excused case on which it does.

compare_on_cases(Model, Trust, Cases, Comparison) :-
    get_dict(signature, Model, Signature),
    (   member(Case, Cases), arg(4, Case, []), differs(Signature, Case, _)
    ->  Comparison = counterexample(Case)
    ;   findall(Case-Result, ( member(Case, Cases), arg(4, Case, [_|_]), differs(Signature, Case, Result) ),
                Differences),
        (   find_unexcused_variant(Model, Trust, Differences, Variant)
        ->  Comparison = counterexample(Variant)
        ;   Comparison = agrees(Differences)
        )
    ).

% A violated invariant is no excuse if the candidate also differs on the same structure with valid elements.
find_unexcused_variant(Model, Trust, Differences, Variant) :-
    get_dict(signature, Model, Signature),
    limit(30, member(case(Input, _, _, _)-_, Differences)),
    between(1, 3, _),
    redraw_elements(Model, Input, Redrawn),
    label_inputs(Model, Trust, [Redrawn], [Variant]),
    arg(4, Variant, []),
    differs(Signature, Variant, _).

% The reference may end early on a large input by chance, so a run that exceeds the limit is repeated under one that
% grows with the input.
differs(Signature, case(Input, Answers, Inferences, _), Result) :-
    Limit is 3000 + 20 * Inferences,
    get_answers(candidate, Signature, Input, Limit, First),
    (   First == unknown, input_size(Input, Size), Size > 16
    ->  HigherLimit is Limit + 200 * min(ceiling(Size), 256),
        get_answers(candidate, Signature, Input, HigherLimit, Result)
    ;   Result = First
    ),
    Result \= answers(Answers, _).

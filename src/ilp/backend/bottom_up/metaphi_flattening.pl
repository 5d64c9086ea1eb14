:- module(metaphi_flattening, [flatten_rules/3, remove_part/3, add_entry_test/3]).

/** <module> From the search's expressions to the clauses that a Prolog programmer would write

A rule is rule(Predicate, ParameterCount, Conditions, Outputs), where Predicate is `target` or `helper`. An expression
is one of these:

  - parameter(Index)
  - apply(Operator, OutputIndex, Arguments); choose/3 is the same for an operator with several answers
  - helper(OutputIndex, Arguments)
  - equal(Expression, Expression), or `true`
  - select(Alternatives), a list of Test-Value, which becomes a predicate with a clause for each

Equal calls are made once, equalities become repeated variables, and a helper that adds nothing is the target.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2, nth0/3, nth0/4, select/3, select/4]).
:- use_module(library(apply), [convlist/3, foldl/4, foldl/5, maplist/3, partition/4]).
:- use_module(library(occurs), [contains_var/2, sub_term/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(metaphi_printing).

%!  flatten_rules(+Signature:dict, +Rules:list, -Clauses:list) is semidet.
%
%   Fails if the target has no clause, or calls a helper that has none.

flatten_rules(Signature0, Rules0, Clauses) :-
    sub_term(select(Alternatives), Rules0),
    !,
    extract_selection(Signature0, Alternatives, Signature, Call, Selecting),
    mapsubterms(replace_term(select(Alternatives), Call), Rules0, Rules),
    flatten_rules(Signature, Rules, Others),
    append(Others, Selecting, Clauses).
flatten_rules(Signature, Rules0, Clauses) :-
    drop_unused_parameters(Rules0, Rules),
    partition(is_target_rule, Rules, Entries, Helpers),
    (   \+ sub_term(helper(_, _), Entries)
    ->  Kept = Entries, Helper = none
    ;   Helpers = [rule(_, Count, _, Outputs)|_],
        length(Outputs, OutputCount),
        (   Entries = [Entry], passes_through(Entry, Count, OutputCount)
        ->  Kept = Helpers, get_dict(target, Signature, Helper)
        ;   Kept = Rules, make_helper(Signature, Count, OutputCount, Helper)
        )
    ),
    convlist(flatten_rule(Signature, Helper), Kept, Clauses),
    Clauses \== [].

replace_term(Old, New, Term, New) :-
    Term == Old.

% The new predicate becomes one more operator. Its inputs are the parameters and recursive results that it uses.
extract_selection(Signature0, Alternatives, Signature, apply(Number, 0, Operands), Clauses) :-
    find_operands(Alternatives, Repeated, []),
    sort(Repeated, Operands),
    mapsubterms(operand_parameter(Operands), Alternatives, Local),
    length(Operands, Count),
    name_helper(Signature0, select, Count, 1, Operator),
    findall(rule(helper, Count, [Test], [Value]), member(Test-Value, Local), Rules),
    convlist(flatten_rule(Signature0, Operator), Rules, Clauses),
    get_dict(operators, Signature0, Operators),
    length(Operators, Number),
    append(Operators, [Operator], Extended),
    put_dict(operators, Signature0, Extended, Signature).

find_operands(Term, Operands, Rest) :-
    (   ( Term = parameter(_) ; Term = helper(_, _) ) -> Operands = [Term|Rest]
    ;   compound(Term) -> Term =.. [_|Parts], foldl(find_operands, Parts, Operands, Rest)
    ;   Operands = Rest
    ).

operand_parameter(Operands, Operand, parameter(Index)) :-
    nth0(Index, Operands, Operand).

is_target_rule(rule(target, _, _, _)).

passes_through(rule(_, Count, Conditions, Outputs), Count, OutputCount) :-
    findall(parameter(Index), ( between(1, Count, Number), Index is Number - 1 ), Parameters),
    length(Outputs, OutputCount),
    forall(member(Condition, Conditions), memberchk(Condition, [true, helper(0, Parameters)])),
    forall(nth0(Index, Outputs, Output), Output == helper(Index, Parameters)).

% A parameter that the helper only passes on to itself is removed.
drop_unused_parameters(Rules0, Rules) :-
    (   memberchk(rule(helper, Count, _, _), Rules0),
        between(1, Count, Number),
        Index is Number - 1,
        maplist(drop_parameter(Index), Rules0, Rules1)
    ->  drop_unused_parameters(Rules1, Rules)
    ;   Rules = Rules0
    ).

% Fails if the rule uses the parameter.
drop_parameter(Index, rule(Predicate, Count0, Conditions0, Outputs0), rule(Predicate, Count, Conditions, Outputs)) :-
    ( Predicate == helper -> Count is Count0 - 1 ; Count = Count0 ),
    maplist(drop_argument(Predicate, Index), [Conditions0, Outputs0], [Conditions, Outputs]).

drop_argument(Predicate, Index, Term0, Term) :-
    (   Term0 = parameter(Used), Predicate == helper
    ->  Used =\= Index,
        ( Used > Index -> Shifted is Used - 1, Term = parameter(Shifted) ; Term = Term0 )
    ;   Term0 = helper(OutputIndex, Arguments0)
    ->  nth0(Index, Arguments0, _, Others),
        drop_argument(Predicate, Index, Others, Arguments),
        Term = helper(OutputIndex, Arguments)
    ;   compound(Term0)
    ->  Term0 =.. [Name|Parts0],
        maplist(drop_argument(Predicate, Index), Parts0, Parts),
        Term =.. [Name|Parts]
    ;   Term = Term0
    ).

make_helper(Signature, InputCount, OutputCount, Helper) :-
    get_dict(target, Signature, operator(_, TargetInputs, TargetOutputs, _, _)),
    (   length(TargetInputs, Count), InputCount > Count -> Suffix = acc
    ;   length(TargetOutputs, Count), OutputCount > Count -> Suffix = tupled
    ;   Suffix = helper
    ),
    name_helper(Signature, Suffix, InputCount, OutputCount, Helper).

name_helper(Signature, Suffix, InputCount, OutputCount, operator(Goal, Inputs, Outputs, _, _)) :-
    get_dict(target, Signature, operator(TargetGoal, _, _, _, _)),
    length(Inputs, InputCount),
    length(Outputs, OutputCount),
    functor(TargetGoal, TargetName, _),
    once(( between(1, inf, Number),
           ( Number =:= 1 -> Parts = [TargetName, '_', Suffix] ; Parts = [TargetName, '_', Suffix, Number] ),
           atomic_list_concat(Parts, Name),
           \+ current_predicate(user:Name/_)
         )),
    append(Inputs, Outputs, Arguments),
    Goal =.. [Name|Arguments].

% Fails if the rule's unifications contradict each other. Literals that need no recursive call come first, so that a
% clause fails early and ends in a tail call where it can.
flatten_rule(Signature, Helper, rule(Predicate, _, Conditions, Outputs), Clause) :-
    ( Predicate == helper -> Definition = Helper ; get_dict(target, Signature, Definition) ),
    copy_term(Definition, operator(Head, Parameters, OutputValues, _, _)),
    get_dict(operators, Signature, Operators),
    Context = context(Parameters, Operators, Helper, _Calls),
    foldl(flatten_expression(Context), Conditions, _, Literals, OutputLiterals),
    foldl(flatten_expression(Context), Outputs, OutputValues, OutputLiterals, []),
    keysort(Literals, Ordered),
    pairs_values(Ordered, Goals),
    ( Goals == [] -> Clause = Head ; join_goals(Goals, Body), Clause = (Head :- Body) ).

flatten_expression(context(Parameters, _, _, _), parameter(Index), Value, Literals, Literals) :-
    !,
    nth0(Index, Parameters, Parameter),
    unify_with_occurs_check(Value, Parameter).
flatten_expression(_, true, _, Literals, Literals) :-
    !.
flatten_expression(Context, equal(Left, Right), _, Literals, Rest) :-
    !,
    foldl(flatten_expression(Context), [Left, Right], [Value, Value], Literals, Rest).
flatten_expression(Context, Expression, Value, Literals, Rest) :-
    Context = context(_, Operators, Helper, Calls),
    (   Expression = helper(OutputIndex, Arguments)
    ->  Operator = Helper, Key = helper-Arguments
    ;   Expression =.. [_, Number, OutputIndex, Arguments], nth0(Number, Operators, Operator), Key = Number-Arguments
    ),
    % Calls is a partial list, so looking up a new key adds it.
    ( sub_term(choose(_, _, _), Expression) -> true ; memberchk(Key-Outputs, Calls) ),
    (   nonvar(Outputs)
    ->  Literals = Rest
    ;   copy_term(Operator, operator(Goal, Inputs, Outputs, _, _)),
        foldl(flatten_expression(Context), Arguments, Inputs, Literals, Last),
        ( sub_term(helper(_, _), Expression) -> Phase = 2 ; Phase = 1 ),
        ( Goal = (Left = Right) -> unify_with_occurs_check(Left, Right), Last = Rest ; Last = [Phase-Goal|Rest] )
    ),
    ( nth0(OutputIndex, Outputs, Output) -> unify_with_occurs_check(Value, Output) ; true ).

%!  remove_part(+Signature:dict, +Program:list, -Simpler:list) is nondet.
%
%   Simpler lacks one clause of a predicate that has others, or one literal that binds nothing in use, together with
%   the literals that only it needed.

remove_part(_, Program, Simpler) :-
    select(Clause, Program, Simpler),
    clause_indicator(Clause, Indicator),
    \+ \+ ( member(Other, Simpler), clause_indicator(Other, Indicator) ).
remove_part(Signature, Program, Simpler) :-
    select((Head :- Body), Program, Clause, Simpler),
    get_dict(operators, Signature, Operators),
    split_goals(Body, Goals),
    select(Removed, Goals, Others),
    has_unused_outputs(Operators, Removed, Head-Others, _),
    term_variables(Removed, Freed),
    remove_dead_goals(Operators, Head, Freed, Others, Kept),
    ( Kept == [] -> Clause = Head ; join_goals(Kept, KeptBody), Clause = (Head :- KeptBody) ).

has_unused_outputs(Operators, Goal, Rest, Outputs) :-
    member(Operator, Operators),
    copy_term(Operator, operator(General, _, Outputs, _, _)),
    subsumes_term(General, Goal),
    !,
    General = Goal,
    \+ ( member(Output, Outputs), ( nonvar(Output) ; contains_var(Output, Rest) ) ).

remove_dead_goals(Operators, Head, Freed, Goals, Kept) :-
    (   select(Goal, Goals, Others),
        has_unused_outputs(Operators, Goal, Head-Others, Outputs),
        member(Output, Outputs),
        contains_var(Output, Freed)
    ->  remove_dead_goals(Operators, Head, Freed-Goal, Others, Kept)
    ;   Kept = Goals
    ).

%!  add_entry_test(+Signature:dict, +Program:list, -Guarded:list) is nondet.
%
%   Guarded has one more literal at the start of the target's only clause, which fails for some values of one input.

add_entry_test(Signature, [Clause|Helpers], [(Head :- Guarded)|Helpers]) :-
    copy_term(Clause, (Head :- Body)),
    clause_indicator(Clause, Indicator),
    \+ ( member(Other, Helpers), clause_indicator(Other, Indicator) ),
    _{target:Target, operators:Operators} :< Signature,
    copy_term(Target, operator(Head, Inputs, _, Types, _)),
    nth0(Index, Types, Type),
    nth0(Index, Inputs, Input),
    member(Operator, Operators),
    copy_term(Operator, operator(Test, [Input], _, [Type], _)),
    (   Test = (Left = Right)
    ->  unify_with_occurs_check(Left, Right), Guarded = Body
    ;   join_goals([Test, Body], Guarded)
    ).

split_goals(Body, Goals) :-
    ( Body = (Goal, Rest) -> Goals = [Goal|Others], split_goals(Rest, Others) ; Goals = [Body] ).

join_goals([Goal|Goals], Body) :-
    (   Goals == [] -> Body = Goal
    ;   Goal = (First, Second) -> join_goals([First, Second|Goals], Body)
    ;   Body = (Goal, Rest), join_goals(Goals, Rest)
    ).

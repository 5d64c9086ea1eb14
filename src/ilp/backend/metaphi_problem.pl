:- module(metaphi_problem, [encode_problem/5, current_problem/2, is_noisy/0, reserve_names/1, get_counterexamples/2]).

/** <module> Encoding a task as the engine's problem

The engine receives a short description, and then requests each template and example goal by its number.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3]).
:- use_module(library(apply), [convlist/3, foldl/5, maplist/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(metaphi_background).
:- use_module(metaphi_clause).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_constants).
:- use_module(metaphi_declarations).
:- use_module(metaphi_guards).
:- use_module(metaphi_interpreted).
:- use_module(metaphi_purity).
:- use_module(metaphi_templates).
:- autoload(metaphi_prolog(metaphi_modes), [typed_instances/3]).

:- public template_part/2, interpreted_part/2, goal_part/2, is_correct_answer/2, satisfies_guard/2.
:- dynamic reserved/1.

%!  reserve_names(+Names:list(atom)) is det.
%
%   Later searches must not use Names for invented predicates.

reserve_names(Names) :-
    forall(member(Name, Names), assertz(reserved(Name))).

%!  current_problem(+Key:atom, -Value) is det.
%
%   A part of the problem being searched: task, options, invented, examples, templates, interpreted or goals.

current_problem(Key, Value) :-
    b_getval(metaphi_problem, Problem),
    get_dict(Key, Problem, Value).

%!  is_noisy is semidet.
%
%   The current problem's examples may be wrong.

is_noisy :-
    current_problem(options, Options),
    get_dict(noise, Options, true).

%!  get_counterexamples(+Task:dict, -Examples:list) is det.
%
%   Examples were added by metaphi_validation. A program must be consistent with them, but they add nothing to its cost.

get_counterexamples(Task, Examples) :-
    ( get_dict(validation, Task, State) -> get_dict(counterexamples, State, Examples) ; Examples = [] ).

%!  encode_problem(+Task:dict, +Options:dict, +Inventions:integer, -Description:list, -Notes:list) is det.
%
%   Makes Task the current problem. Description is its encoding, and Notes say which metarules can never apply.

encode_problem(Task, Options, Inventions, Description, Notes) :-
    _{targets:Targets, body:Body, metarules:Metarules, interpreted:Interpreted, examples:TaskExamples} :< Task,
    invented_names(Targets, Inventions, Invented),
    findall(Name/_, member(Name, Invented), InventedHeads),
    append(Targets, InventedHeads, Heads),
    declare_types(Task, Heads),
    maplist(metarule_instances(Task, Heads), Metarules, Groups),
    append(Groups, Guarded),
    ( get_dict(modes, Task, Modes) -> typed_instances(Modes, Guarded, Instances) ; Instances = Guarded ),
    initialise_symbols(Task, Options, Instances),
    forall(member(Target, Targets), add_symbol(Target, target(Target), _)),
    forall(member(Name, Invented), add_symbol(Name, row(Name, -1, -1, []), _)),
    forall(( member(Indicator, Body) ; member(interpreted(Indicator, _, _), Interpreted) ), named_symbol(Indicator, _)),
    convlist(instance_template(Heads), Instances, Templates),
    find_rotations(Templates),
    sort_examples(TaskExamples, Examples),
    get_counterexamples(Task, Counterexamples),
    encode_goals(Examples, Counterexamples, Templates, EncodedGoals),
    goal_symbol(metaphi_problem:is_correct_answer(_, _), uncounted, AnswerCheck, _),
    goal_symbol(metaphi_problem:satisfies_guard(_, _), uncounted, GuardCheck, _),
    findall(Symbol-Parts, ( symbol_row(_-Row), symbol(Task, Row, Symbol, Parts) ), Rows),
    foldl(assign_part_numbers, Rows, Symbols, 0, _),
    pairs_values(Rows, PartLists),
    append(PartLists, InterpretedParts),
    ( is_overapproximate(Targets, Instances) -> Overapproximate = 1 ; Overapproximate = 0 ),
    maplist(list_array, [Templates, InterpretedParts, EncodedGoals], [TemplateArray, InterpretedArray, GoalArray]),
    b_setval(metaphi_problem, _{task:Task, options:Options, invented:Invented, examples:Examples,
                                templates:TemplateArray, interpreted:InterpretedArray, goals:GoalArray}),
    maplist(length, [Targets, Heads, Templates, EncodedGoals], [TargetCount, HeadCount, TemplateCount, GoalCount]),
    Description = [ symbols-Symbols, targets-TargetCount, heads-HeadCount, templates-TemplateCount,
                    goals-GoalCount, answer_check-AnswerCheck, guard_check-GuardCheck,
                    overapproximate-Overapproximate ],
    findall(Note, inapplicable_metarule_note(Task, Metarules, Groups, Note), Notes).

list_array(Items, Term) :-
    compound_name_arguments(Term, items, Items).

metarule_instances(Task, Heads, Metarule, Instances) :-
    guarded_instances(Metarule, Task, Heads, Instances).

invented_names(Targets, MaxInventions, Names) :-
    Targets = [Target/_|_],
    length(Targets, TargetCount),
    constant(max_heads, Max),
    (   TargetCount < Max -> true ; error_at(here, "the examples are of more than ~d predicates; split the task", [Max - 1]) ),
    Count is min(MaxInventions, Max - TargetCount),
    once(findnsols(Count, Name, unused_name(Target, Targets, Name), Names)).

unused_name(Target, Targets, Name) :-
    between(1, inf, Number),
    atomic_list_concat([Target, '_', Number], Name),
    \+ memberchk(Name/_, Targets),
    \+ reserved(Name),
    \+ ( current_functor(Name, Arity), current_predicate(user:Name/Arity) ).

initialise_symbols(Task, Options, Instances) :-
    _{targets:Targets, body:Body, interpreted:Interpreted, examples:Examples} :< Task,
    findall(Goal, ( member(Name/Arity, Body), functor(Goal, Name, Arity)
                  ; member(interpreted(_, Clauses, _), Interpreted), member((_ :- Goal), Clauses)
                  ; member(instance(_, _, _, Literals, _, _), Instances), member(Literal, Literals),
                    Literal \= [_|_], literal_goal(Literal, Goal)
                  ; member(instance(_, _, _, Literals, _, _), Instances), member([Name|Arguments], Literals),
                    atom(Name), Goal =.. [Name|Arguments]
                  ; member(Name/Arity, Targets), functor(Head, Name, Arity), has_rule(Head, Goal)
                  ; member(example(neg, Goal, _, _), Examples), functor(Goal, Name, Arity),
                    \+ memberchk(Name/Arity, Targets)
                  ),
            Called),
    findall(Goal, named_predicate(Instances, Goal), Named),
    append(Called, Named, Goals),
    action_cost_predicate(Task, Options, CostPredicate),
    reset_symbols(_{targets:Targets, body:Body, interpreted:Interpreted, cost_predicate:CostPredicate, goals:Goals, named:Named}).

has_rule(Head, Body) :-
    declares(Head),
    predicate_property(user:Head, number_of_rules(Rules)),
    Rules > 0,
    unqualified_clause(user:Head, Body),
    Body \== true.

% A predicate that a guard passes by name, for a higher-order predicate to call.
named_predicate(Instances, Goal) :-
    member(instance(_, Substitutions, _, _, _, _), Instances),
    member(Name, Substitutions),
    atom(Name),
    current_functor(Name, Arity),
    current_predicate(user:Name/Arity),
    functor(Goal, Name, Arity).

% Calls inside an action have no cost, so if the engine interprets any action, only verification computes resource
% costs.
action_cost_predicate(Task, Options, CostPredicate) :-
    _{targets:Targets, body:Body, interpreted:Interpreted} :< Task,
    (   get_dict(cost, Options, resource),
        \+ ( member(Action, Body), ( memberchk(Action, Targets) ; memberchk(interpreted(Action, _, _), Interpreted) ) )
    ->  get_dict(cost_predicate, Task, CostPredicate)
    ;   CostPredicate = none
    ).

% With a cut in a target's clauses, adding a clause can remove answers.
is_overapproximate(Targets, Instances) :-
    (   member(Name/Arity, Targets), functor(Head, Name, Arity), has_rule(Head, Body)
    ;   member(instance(_, _, _, Literals, _, _), Instances), member(@(Body), Literals)
    ),
    has_cut(Body),
    !.

symbol(_, row(Name, Arity, Stub, Traits), Symbol, []) :-
    build_symbol(Name, Arity, Stub, 0, Traits, Symbol).
symbol(Task, target(Name/Arity), Symbol, Parts) :-
    functor(Head, Name, Arity),
    (   declares(Head)
    ->  symbol(Task, named(Name/Arity), Symbol, Parts)
    ;   body_predicate_flag(Task, Name/Arity, IsBodyPredicate),
        build_symbol(Name, Arity, -1, IsBodyPredicate, [], Symbol),
        Parts = []
    ).
symbol(Task, named(Name/Arity), Symbol, Parts) :-
    body_predicate_flag(Task, Name/Arity, IsBodyPredicate),
    (   interpreted_source(Name/Arity, Clauses, IsEquivalent)
    ->  interpreted_templates(Clauses, IsEquivalent, Parts),
        build_symbol(Name, Arity, -1, IsBodyPredicate, [], Symbol)
    ;   create_call_stub(Name/Arity, Stub, Traits),
        build_symbol(Name, Arity, Stub, IsBodyPredicate, Traits, Symbol),
        Parts = []
    ).

body_predicate_flag(Task, Indicator, IsBodyPredicate) :-
    _{body:Body, interpreted:Interpreted} :< Task,
    ( ( memberchk(Indicator, Body) ; memberchk(interpreted(Indicator, _, _), Interpreted) ) -> IsBodyPredicate = 1
    ; IsBodyPredicate = 0 ).

build_symbol(Name, Arity, Stub, IsBodyPredicate, Traits,
             symbol(Name, Arity, Stub, IsBodyPredicate, Memoised, MinInferences, Counted, _, Facts, Pure)) :-
    ( Stub >= 0, Name \== '$goal', is_pure(Name/Arity) -> Pure = 1 ; Pure = 0 ),
    ( Traits = [facts(Count)] -> Facts = Count ; Facts = 0 ),
    lacks_traits(Traits, [side_effects, reads_dynamic], Memoised),
    lacks_traits(Traits, [inline, uncounted], MinInferences),
    lacks_traits(Traits, [side_effects, reads_dynamic, tabled, uncounted], Counted).

lacks_traits(Traits, Forbidden, Flag) :-
    ( member(Trait, Forbidden), memberchk(Trait, Traits) -> Flag = 0 ; Flag = 1 ).

assign_part_numbers(Symbol-Parts, Symbol, Before, After) :-
    length(Parts, Count),
    First is Before + 1,
    After is Before + Count,
    findall(Number, between(First, After, Number), Numbers),
    arg(8, Symbol, Numbers).

sort_examples(Examples, Sorted) :-
    map_list_to_pairs(example_sort_key, Examples, Pairs),
    keysort(Pairs, Ordered),
    pairs_values(Ordered, Sorted).

example_sort_key(example(Sign, Goal, _, _), Rank-Size) :-
    ( Sign == pos -> Rank = 0 ; Rank = 1 ),
    term_size(Goal, Size).

% An encoded goal is goal(Part, Example, Variables-Check), where Example is the number of the example whose cost it
% gives, or 0. Queries come first if their outputs are plain variables, as they then prune best; otherwise the examples
% do.
encode_goals(Examples, Counterexamples, Templates, EncodedGoals) :-
    findall(Kind-EncodedGoal,
            ( ( nth1(Number, Examples, Example) ; Number = 0, member(Example, Counterexamples) ),
              encode_example(Example, Number, Kind, EncodedGoal) ),
            Pairs),
    (   ( has_constants(Templates) ; member(example(pos, _, Query, _), Examples), has_hidden_output(Query) )
    ->  Order = [example_positive, example_positive_query, example_negative, example_negative_query]
    ;   Order = [example_positive_query, example_positive, example_negative, example_negative_query]
    ),
    findall(EncodedGoal, ( member(Kind, Order), member(Kind-EncodedGoal, Pairs) ), EncodedGoals).

has_constants(Templates) :-
    member(template(Part, _), Templates),
    arg(4, Part, Metavariables),
    constant(metavariable_constant, Kind),
    memberchk(metavariable(Kind, _), Metavariables).

has_hidden_output(Query) :-
    compound(Query),
    arg(_, Query, Argument),
    compound(Argument),
    \+ ground(Argument).

encode_example(example(Sign, Goal, Query, Check), Number, Kind, EncodedGoal) :-
    example_kinds(Sign, BaseKind, QueryKind),
    (   Goal == Query
    ->  Kind = BaseKind, encode_goal(Kind, Goal, true, Number, EncodedGoal)
    ;   Kind = BaseKind, encode_goal(Kind, Goal, true, 0, EncodedGoal)
    ;   Kind = QueryKind, encode_goal(Kind, Query, Check, Number, EncodedGoal)
    ).

example_kinds(pos, example_positive, example_positive_query).
example_kinds(neg, example_negative, example_negative_query).

encode_goal(Kind, Goal, Check, Number, goal(Part, Number, Variables-Check)) :-
    Goal =.. [Name|Arguments],
    length(Arguments, Arity),
    named_symbol(Name/Arity, Symbol),
    term_variables(Goal, Variables),
    expected_outputs(Check, Variables, Expected),
    HasCost is sign(Number),
    constant(Kind, KindNumber),
    Part = example(Variables, KindNumber, Symbol, Arguments, Expected, HasCost).

expected_outputs(Check, Variables, Expected) :-
    (   member(Form, [First == Other, First = Other, subsumes_term(First, Other)]),
        subsumes_term(Form, Check),
        Form = Check,
        ( var(First), ground(Other), Form \= subsumes_term(_, _) -> Output = First-Other
        ; var(Other), ground(First), Output = Other-First )
    ->  maplist(expected_output(Output), Variables, Expected)
    ;   Expected = 0
    ).

expected_output(Output-Value, Variable, Expected) :-
    ( Variable == Output -> Expected = is(Value) ; Expected = 0 ).

inapplicable_metarule_note(Task, Metarules, Groups, Note) :-
    nth1(Position, Metarules, metarule(Name, _, _, Body, _, _, Location)),
    Location \== here,
    nth1(Position, Groups, Instances),
    (   Instances == []
    ->  Reason = "its guard has no solution among the declared predicates (to keep two unbound ones apart, use dif/2)"
    ;   member([Predicate|Arguments], Body), var(Predicate), length(Arguments, Arity), \+ has_arity(Task, Arity)
    ->  format(string(Reason), "no predicate that it could call has ~d arguments", [Arity])
    ),
    format_location(Location, LocationText),
    format(string(Note), "~w: metarule ~w cannot apply: ~w", [LocationText, Name, Reason]).

has_arity(Task, Arity) :-
    _{targets:Targets, body:Body, interpreted:Interpreted, metarules:Metarules} :< Task,
    (   memberchk(_/Arity, Targets)
    ;   memberchk(_/Arity, Body)
    ;   memberchk(interpreted(_/Arity, _, _), Interpreted)
    ;   member(metarule(_, _, [_|Arguments], _, _, _, _), Metarules), length(Arguments, Arity)
    ),
    !.

% Callbacks of the engine

template_part(Number, Part) :-
    current_problem(templates, Templates),
    arg(Number, Templates, template(Part, _)).

interpreted_part(Number, Part) :-
    current_problem(interpreted, Parts),
    arg(Number, Parts, Part).

goal_part(Number, Part) :-
    current_problem(goals, EncodedGoals),
    arg(Number, EncodedGoals, goal(Part, _, _)).

%!  is_correct_answer(+EncodedGoal:integer, +Values:list) is semidet.
%
%   Values, for the variables of the encoded goal with this number, are a correct answer to its query.

is_correct_answer(Number, Values) :-
    current_problem(goals, EncodedGoals),
    arg(Number, EncodedGoals, goal(_, _, Test)),
    \+ \+ ( Test = Values-Check, user:Check ).

%!  satisfies_guard(+Template:integer, +Values:list) is semidet.
%
%   The guard of Template holds for these Values of its metavariables.

satisfies_guard(Number, Values) :-
    current_problem(templates, Templates),
    arg(Number, Templates, template(_, source(_, _, Metavariables, _, Guard))),
    \+ \+ ( Metavariables = Values, call(Guard) ).

:- module(metaphi_bias, [add_bias/2]).

/** <module> Types, directions and limits on clauses

They come from a Popper directory or from the task's own facts. Without metarules they define the mode space,
and the task gets the key bias. Beside metarules they rule out instances, and it gets the key modes.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, append/3, member/2, reverse/2, subtract/3]).
:- use_module(library(apply), [include/3]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_metarules).
:- use_module(metaphi_modes).
:- use_module(metaphi_reader).
:- use_module(metaphi_session).

% Command-line options take precedence.
bias_fact(_, Fact, here) :-
    ( Fact = max_vars(_) ; Fact = max_body(_) ; Fact = max_literals(_) ),
    command_line_options(Options),
    memberchk(Fact, Options).
bias_fact(Source, Fact, Location) :-
    ( Source == popper -> source_fact(Source, Fact, Location) ; declared(Fact, Location) ).
bias_fact(Source, type_limit(Type, exactly, 1), Location) :-
    source_fact(Source, unique_type(Type), Location).

%!  add_bias(+Task0:dict, -Task:dict) is det.
%
%   Task is Task0 if it declares no bias, as where type/2 is only background.

add_bias(Given, Task) :-
    _{targets:Targets, body:Body, notes:Earlier, source:Source} :< Given,
    append(Targets, Body, Predicates),
    findall(Parsed, read_mode(Source, Predicates, Parsed), ParsedModes),
    select_modes(ParsedModes, [], Modes, ModeNotes),
    findall(Note, bias_warning(Source, Targets, Modes, Note), OtherNotes),
    append([Earlier, ModeNotes, OtherNotes], Notes),
    put_dict(notes, Given, Notes, Task0),
    (   Modes == [], Source \== popper, \+ bias_fact(Source, max_vars(_), _), \+ bias_fact(Source, max_body(_), _)
    ->  Task = Task0
    ;   declared_metarules([_|_])
    ->  get_dict(metarules, Task0, All),
        include(is_within_limits(Source), All, Metarules),
        put_dict(_{metarules:Metarules, modes:Modes}, Task0, Task)
    ;   get_dict(interpreted, Task0, Interpreted),
        forall(( member(Indicator, Predicates) ; member(interpreted(Indicator, _, _), Interpreted) ), check_arity(Indicator)),
        check_targets(Source, Targets, Modes),
        subtract(Body, Targets, Background),
        goal_flag(Background \== Body, TargetInBody),
        bias(Source, Targets, Modes, TargetInBody, Bias),
        put_dict(_{metarules:[], bias:Bias, body:Background}, Task0, Task)
    ).

% Parsed is mode(Mode, Location), where Mode is type(Name/Arity, Types) or direction(Name/Arity, Directions), or else
% ignored(Note). In a task file, a fact about no predicate of the task is background.
read_mode(Source, Predicates, Parsed) :-
    member(Kind, [type, direction]),
    ( Source == popper -> true ; \+ memberchk(Kind/2, Predicates) ),
    Fact =.. [Kind, Given, Tuple],
    bias_fact(Source, Fact, Location),
    nonvar(Given),
    ( Given = Name/_ -> atom(Name) ; Name = Given ),
    (   \+ memberchk(Name/_, Predicates)
    ->  Source == popper,
        \+ bias_fact(Source, body_pred(Name, _), _),
        \+ bias_fact(Source, head_pred(Name, _), _),
        ignore_mode(Location, "this ~w has no effect: ~q is neither a head_pred nor a body_pred", [Kind, Name], Parsed)
    ;   \+ ground(Tuple)
    ->  ignore_mode(Location, "this ~w contains a variable, so it is ignored; write names in lower case", [Kind], Parsed)
    ;   tuple_items(Tuple, Items),
        length(Items, Arity),
        (   \+ memberchk(Name/Arity, Predicates)
        ->  \+ bias_fact(Source, body_pred(Name, Arity), _),
            memberchk(Name/Expected, Predicates),
            ignore_mode(Location, "~w has ~d arguments, but this ~w has ~d, so it is ignored; give one for each",
                        [Name, Expected, Kind, Arity], Parsed)
        ;   Kind == direction, member(Item, Items), \+ memberchk(Item, [in, out])
        ->  error_at(Location, "~p is not a direction; write in or out", [Item])
        ;   Mode =.. [Kind, Name/Arity, Items],
            Parsed = mode(Mode, Location)
        )
    ).

ignore_mode(Location, Format, Arguments, ignored(Note)) :-
    format_at(Location, Format, Arguments, Note).

% The first type and the first direction of each predicate count.
select_modes([], Reversed, Modes, []) :-
    reverse(Reversed, Modes).
select_modes([ignored(Note)|ParsedModes], Earlier, Modes, [Note|Notes]) :-
    select_modes(ParsedModes, Earlier, Modes, Notes).
select_modes([mode(Mode, Location)|ParsedModes], Earlier, Modes, Notes) :-
    Mode =.. [Kind, Indicator, _],
    First =.. [Kind, Indicator, _],
    (   \+ memberchk(First, Earlier)
    ->  select_modes(ParsedModes, [Mode|Earlier], Modes, Notes)
    ;   memberchk(Mode, Earlier)
    ->  select_modes(ParsedModes, Earlier, Modes, Notes)
    ;   ignore_mode(Location, "this ~w has no effect: ~q already has another", [Kind, Indicator], Ignored),
        select_modes([Ignored|ParsedModes], Earlier, Modes, Notes)
    ).

tuple_items(Tuple, Items) :-
    (   is_list(Tuple) -> Items = Tuple
    ;   Tuple = (First, Rest) -> Items = [First|Others], tuple_items(Rest, Others)
    ;   Items = [Tuple]
    ).

get_limit(Source, Name, Default, Value) :-
    Fact =.. [Name, Given],
    ( bias_fact(Source, Fact, Location) -> check_bias_limit(Fact, Location), Value = Given ; Value = Default ).

check_arity(Name/Arity) :-
    get_bias_limit(arity, Max),
    (   Arity =< Max
    ->  true
    ;   error_at(here, "~q has more than ~d arguments; group some in a term", [Name/Arity, Max])
    ).

check_targets(Source, Targets, Modes) :-
    forall(( Source == popper, bias_fact(Source, unique_type(Type), Location), member(Target, Targets),
             count_arguments(Modes, Target, Type, Count), Count > 1
           ),
           error_at(Location, "~q has ~d arguments of type ~q, but unique_type allows one; remove it", [Target, Count, Type])),
    get_limit(Source, max_vars, 6, Variables),
    forall(( member(Name/Arity, Targets), Arity > Variables ),
           error_at(here, "~q has more arguments than max_vars allows; raise that", [Name/Arity])),
    forall(( member(Name/Arity, Targets), Source == popper, \+ bias_fact(Source, head_pred(Name, Arity), _) ),
           ( once(bias_fact(Source, head_pred(_, _), Location)),
             error_at(Location, "there are positive examples of ~q; declare it with head_pred", [Name/Arity]) )).

bias_warning(Source, _, _, Note) :-
    source_note(Source, Note).
bias_warning(Source, Targets, Modes, Note) :-
    Source == popper,
    bias_fact(Source, type_limit(Type, Relation, Count), Location),
    (   \+ ( member(type(_, Types), Modes), memberchk(Type, Types) )
    ->  format_at(Location, "this limit has no effect: no argument has the type ~q", [Type], Note)
    ;   Relation == exactly,
        \+ ( member(Target, Targets), count_arguments(Modes, Target, Type, Count) ),
        format_at(Location, "this constraint is honoured only as an upper limit", [], Note)
    ).
bias_warning(Source, Targets, _, Note) :-
    Source == popper,
    bias_fact(Source, head_pred(Name, Arity), Location),
    \+ memberchk(Name/Arity, Targets),
    format_at(Location, "this head_pred has no effect: there is no positive example of ~q", [Name/Arity], Note).
bias_warning(Source, _, _, Note) :-
    Source == popper,
    member(Name, [max_vars, max_body, max_clauses, max_literals]),
    Fact =.. [Name, _],
    findall(Fact-Location, source_fact(Source, Fact, Location), [First-_|Others]),
    member(Other-Location, Others),
    format_at(Location, "~p has no effect: the bias already has ~p", [Other, First], Note).
bias_warning(Source, Targets, _, Note) :-
    Source == popper,
    \+ bias_fact(Source, enable_recursion, _),
    \+ bias_fact(Source, enable_pi, _),
    \+ ( member(Name/Arity, Targets), bias_fact(Source, body_pred(Name, Arity), _) ),
    once(bias_fact(Source, max_clauses(_), Location)),
    format_at(Location, "max_clauses has no effect without enable_recursion or enable_pi; --max-clauses limits the program", [], Note).

count_arguments(Modes, Indicator, Type, Count) :-
    memberchk(type(Indicator, Types), Modes),
    include(==(Type), Types, Matching),
    length(Matching, Count).

% A task file has recursion and invention unless it says otherwise, as it would with metarules. A target that is
% also a body predicate enables recursion.
bias(Source, Targets, Modes, TargetInBody, Bias) :-
    get_limit(Source, max_vars, 6, Variables),
    get_limit(Source, max_body, 10, MaxBody),
    get_limit(Source, max_literals, -1, Literals),
    (   ( Source == popper ; bias_fact(Source, enable_recursion, _) ; bias_fact(Source, enable_pi, _) )
    ->  goal_flag(( bias_fact(Source, enable_recursion, _) ; TargetInBody =:= 1 ), Recursion),
        ( bias_fact(Source, enable_pi, _) -> get_limit(Source, max_clauses, 2, Clauses), Inventions is Clauses - 1 ; Inventions = 0 )
    ;   goal_flag(\+ bias_fact(Source, no_recursion, _), Recursion),
        ( get_setting(max_inv_preds, Inventions) -> true ; Inventions = 1 )
    ),
    goal_flag(( \+ bias_fact(Source, non_datalog, _), \+ memberchk(_/0, Targets) ), Datalog),
    ( bias_fact(Source, max_clauses(Count), Location) -> MaxClauses = max_clauses(Count)-Location ; MaxClauses = max_clauses(3)-here ),
    findall(Limit,
            ( Source == popper,
              member(Limit, [type_limit(_, _, _), max_occurrences(_, _), needs_recursion(_, _)]),
              bias_fact(Source, Limit, _)
            ),
            Constraints),
    findall(Limit,
            ( member(Limit, [max_vars(_), max_body(_), max_literals(_), max_clauses(_)]), bias_fact(Source, Limit, _) ),
            Stated),
    Bias = bias{modes:Modes, max_vars:Variables, max_body:MaxBody, max_literals:Literals, max_clauses:MaxClauses,
                recursion:Recursion, inventions:Inventions, datalog:Datalog, constraints:Constraints,
                stated_limits:Stated}.

is_within_limits(Source, metarule(_, Existential, [_|Arguments], Body, _, _, _)) :-
    term_variables(Existential, Substitutions),
    term_variables(Substitutions-Arguments-Body, All),
    append(Substitutions, Variables, All),
    forall(member(Name-Items, [max_vars-Variables, max_body-Body]),
           ( length(Items, Count), get_limit(Source, Name, Count, Max), Count =< Max )).

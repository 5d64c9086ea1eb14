:- module(metaphi_plain_file, [read_plain_file/3, parse_goal/2, check_defined/3]).

/** <module> A task from one plain Prolog file

The predicate that --goal names, with those that call it back, is the reference program. The file's other predicates are
the background. Types and directions come from running each predicate on random values.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(apply), [convlist/3, maplist/3, partition/4]).
:- use_module(metaphi_builtin_operators).
:- use_module(metaphi_cases).
:- use_module(metaphi_mode_inference).
:- use_module(metaphi_operators).
:- use_module(metaphi_program).
:- use_module(metaphi_call_graph).
:- use_module(metaphi_request).

%!  parse_goal(+Text:string, -Goal) is det.
%
%   Text is a call such as "rev([1,2],R)", a mode such as "rev(+,-)", or Name/Arity.

parse_goal(Text, Goal) :-
    catch(term_string(Term, Text, [module(user)]), error(syntax_error(_), _), true),
    (   nonvar(Term), Term = Name/Arity, atom(Name), integer(Arity), Arity > 0
    ->  functor(Goal, Name, Arity)
    ;   compound(Term), Term \= _/_
    ->  Goal = Term
    ;   user_error("--goal ~w: write a call such as 'rev([1,2,3],R)', or Name/Arity", [Text])
    ).

%!  check_defined(+File:text, +Program:list, +Goal) is det.

check_defined(File, Program, Goal) :-
    functor(Goal, Name, Arity),
    (   member(Clause, Program), clause_indicator(Clause, Name/Arity)
    ->  true
    ;   user_error("~w: this program does not define ~q", [File, Name/Arity])
    ).

%!  read_plain_file(+Request:dict, +Program:list, -Problem:dict) is det.
%
%   Loads the background of Program. Problem is as in metaphi_optimize.

read_plain_file(Request, Program,
                _{task:Task, signature:Signature, reference:Reference, inputs:Inputs, background:Background}) :-
    get_dict(name, Request, File),
    (   get_dict(goal, Request, Text)
    ->  parse_goal(Text, Goal)
    ;   user_error("~w: name the predicate to optimize with --goal, or give a task before the program", [File])
    ),
    check_defined(File, Program, Goal),
    functor(Goal, Name, Arity),
    find_callers(Program, [Name/Arity], Callers),
    partition(belongs_to(Callers), Program, Own, Others),
    partition(is_script_directive, Others, _, Background),
    add_program(Background),
    find_called(Own, [Name/Arity], Called),
    partition(belongs_to(Called), Own, Reference, _),
    load_into(reference, Reference),
    (   infer_target(Goal, Program, Target, Inputs, Types)
    ->  true
    ;   user_error("--goal ~w: found no inputs on which this has a ground answer; \c
                    give a call that succeeds, such as 'rev([1,2,3],R)'",
                   [Text])
    ),
    list_body_predicates(Program, Callers, Indicators),
    convlist(infer_operator(Types), Indicators, Operators),
    builtin_operators(Types, Reference, Builtins),
    append([Builtins, Operators], All),
    make_signature(Target, All, false, Plain),
    put_dict(has_typical_inputs, Plain, false, Signature),
    Task = task{examples:[], tests:[], targets:[Name/Arity], body:Indicators, cost_predicate:none, notes:[]}.

belongs_to(Indicators, Term) :-
    (   Term = (:- table(Indicator)) -> true ; clause_indicator(Term, Indicator) ),
    memberchk(Indicator, Indicators).

% A directive that runs the program, rather than one that declares something.
is_script_directive((:- Directive)) :-
    functor(Directive, Name, _),
    \+ memberchk(Name, [use_module, ensure_loaded, dynamic, discontiguous, op, set_prolog_flag, table]).

calls(Program, Caller, Name/Arity) :-
    member(Clause, Program),
    Clause = (_ :- Body),
    clause_indicator(Clause, Caller),
    findall(Indicator, ( member(Defining, Program), clause_indicator(Defining, Indicator) ), Defined),
    subgoal(user:Body, Defined, _:Goal),
    functor(Goal, Name, Arity).

find_callers(Program, Known, Callers) :-
    (   calls(Program, Caller, Callee), memberchk(Callee, Known), \+ memberchk(Caller, Known)
    ->  find_callers(Program, [Caller|Known], Callers)
    ;   Callers = Known
    ).

find_called(Program, Known, Called) :-
    (   calls(Program, Caller, Callee), memberchk(Caller, Known), \+ memberchk(Callee, Known)
    ->  find_called(Program, [Callee|Known], Called)
    ;   Called = Known
    ).

% The file's own predicates and the library predicates that it calls, unless running them could change anything.
list_body_predicates(Program, Excluded, Indicators) :-
    findall(Indicator, ( member(Clause, Program), clause_indicator(Clause, Indicator) ; calls(Program, _, Indicator) ),
            Repeated),
    sort(Repeated, All),
    findall(Name/Arity,
            ( member(Name/Arity, All),
              \+ memberchk(Name/Arity, Excluded),
              functor(Goal, Name, Arity),
              is_pure(Goal),
              ( predicate_property(user:Goal, built_in) -> is_pure_builtin(Name/Arity) ; true )
            ),
            Indicators).

% Inference calls a predicate on random values, so it must reach only built-ins that are known to be harmless.
is_pure(Goal) :-
    reachable_predicates([Goal], [], Reached),
    forall(member(Module:Name/Arity, Reached),
           (   functor(Head, Name, Arity), predicate_property(Module:Head, built_in)
           ->  ( is_pure_builtin(Name/Arity) ; is_control_builtin(Name/Arity) )
           ;   module_property(Module, class(user)) -> true
           ;   memberchk(Module, [lists, apply, pairs, ordsets, assoc, aggregate, error])
           )).

is_pure_builtin(Indicator) :-
    memberchk(Indicator, [length/2, msort/2, sort/2, sort/4, keysort/2, memberchk/2, between/3, succ/2, plus/3]).

is_control_builtin(Name/_) :-
    memberchk(Name, [ true, fail, false, !, ',', ;, ->, *->, \+, =, \=, ==, \==, @<, @=<, @>, @>=, is, <, =<, >,
                      >=, =:=, =\=, compare, var, nonvar, atom, atomic, number, integer, compound, is_list, ground,
                      functor, arg, =.., once, findall, forall ]).

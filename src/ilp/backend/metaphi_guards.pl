:- module(metaphi_guards, [declare_types/2, guarded_instances/4, shares_variable/2]).

/** <module> Running the guards of metarules

A guard that constrains only the substitutions runs before the search, and each of its solutions is an instance of the
metarule. A guard that reads the head's arguments runs when the clause is called.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(apply), [foldl/5, include/3]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_execution).
:- use_module(metaphi_metagol, []).
:- use_module(metaphi_request).

max_guard_solutions(100000).

%!  declare_types(+Task:dict, +Heads:list) is det.
%
%   Fills metagol:type/3. Heads holds Name/Arity, with the arity of an invented name unbound.

declare_types(Task, Heads) :-
    retractall(metagol:type(_, _, _)),
    _{body:Body, interpreted:Interpreted} :< Task,
    forall(( member(Name/Arity, Heads), Kind = head_pred
           ; declared(head_pred(Name/Arity), _), \+ memberchk(Name/Arity, Heads), Kind = head_pred
           ; member(Name/Arity, Body), Kind = body_pred
           ; member(interpreted(Name/Arity, _, _), Interpreted), Kind = ibk_head_pred
           ),
           assertz(metagol:type(Name, Arity, Kind))).

%!  guarded_instances(+Metarule, +Task:dict, +Heads:list, -Instances:list) is det.
%
%   Each of Instances is instance(Name, Substitutions, Head, Body, HeadMetavariables, Check). HeadMetavariables are the
%   variables that the guard binds to targets or invented names. Check is none, at_call(Goal), or when_bound(Goal) if
%   the guard must run again once the substitutions are bound.

guarded_instances(metarule(Name, Substitutions, Head, Body, true, _, _), _, _,
                  [instance(Name, Substitutions, Head, Body, [], none)]) :-
    !.
guarded_instances(metarule(Name, Substitutions, Head, Body, Guard, Signature, Location), Task, Heads, Instances) :-
    build_signature(Guard, Heads, Signature),
    ( contains_functor(type/3, Guard), \+ declares(type(_, _, _)) -> Goal = metagol:Guard ; Goal = user:Guard ),
    term_variables(Head-Body, Variables),
    (   member(Variable, Variables), shares_variable(Variable, Guard), \+ shares_variable(Variable, Substitutions)
    ->  Instances = [instance(Name, Substitutions, Head, Body, [], at_call(Goal))]
    ;   enumerate_guard(Substitutions, Head, Goal, Heads, Name-Location, Solutions),
        findall(Instance,
                ( member(Solution, Solutions),
                  instance(Solution, Name, Substitutions, Head, Body, Goal, Heads, Instance),
                  uses_declared_predicates(Instance, Body, Task)
                ),
                WithDuplicates),
        distinct_variants(WithDuplicates, Instances)
    ).

% Release 1.0 lists Name/Arity; later ones sym(Name, Arity, Used).
build_signature(Guard, Heads, Signature) :-
    (   contains_functor(sym/3, Guard)
    ->  findall(sym(Name, Arity, _), member(Name/Arity, Heads), Signature)
    ;   copy_term(Heads, Signature)
    ).

contains_functor(Name/Arity, Term) :-
    compound(Term),
    ( compound_name_arity(Term, Name, Arity) -> true ; arg(_, Term, Argument), contains_functor(Name/Arity, Argument) -> true ).

%!  shares_variable(+First, +Other) is semidet.

shares_variable(First, Other) :-
    term_variables(First, Variables),
    term_variables(Other, Others),
    member(Variable, Variables),
    member(Same, Others),
    Variable == Same,
    !.

enumerate_guard(Substitutions, [Self|_], Goal, Heads, Name-Location, Solutions) :-
    Box = box(_),
    max_guard_solutions(Max),
    Limit is 100 * Max,
    (   shares_variable(Self, Goal) -> Generator = ( lists:member(Self/_, Heads), Goal ) ; Generator = Goal ),
    run_limited(metaphi_guards:collect_solutions(Substitutions, Generator, Name-Location, Box), Limit, Outcome),
    (   Outcome == true, arg(1, Box, Solutions), length(Solutions, Count), Count =< Max
    ->  true
    ;   error_at(Location, "the guard of metarule ~w does not end within ~D solutions; give it a range", [Name, Max])
    ).

:- public collect_solutions/4.

collect_solutions(Substitutions, Goal, Metarule, Box) :-
    max_guard_solutions(Max),
    MaxPlusOne is Max + 1,
    once(findnsols(MaxPlusOne, Plain,
                   ( catch_background(Goal, Exception, defer_guard(Exception, Substitutions, Goal, Metarule)),
                     copy_term(Substitutions, Plain, _) ),
                   Solutions)),
    nb_setarg(1, Box, Solutions).

% An exception ends the enumeration with one solution that binds nothing, so the guard runs again for each substitution
% that the search finds. An instantiation error only means that the guard needs those values.
defer_guard(Exception, Substitutions, Goal, Name-Location) :-
    (   subsumes_term(error(instantiation_error, _), Exception)
    ->  true
    ;   format(string(Source), "the guard of metarule ~w", [Name]),
        record_exception(Location, Source, Exception, "that instance is left out"),
        shares_variable(Substitutions, Goal)
    ).

instance(Solution, Name, Substitutions0, Head0, Body0, Goal0, Heads,
         instance(Name, Substitutions, Head, Body, HeadMetavariables, Check)) :-
    copy_term(Substitutions0-Head0-Body0-Goal0, Substitutions-Head-Body-Goal),
    foldl(bind_substitution(Head, Body, Heads), Substitutions, Solution, HeadMetavariables, []),
    ( shares_variable(Substitutions, Goal) -> Check = when_bound(Goal) ; Check = none ).

% A metavariable bound to an invented name stays unbound, because the search decides which predicates are invented.
bind_substitution([Self|_], Body, Heads, Variable, Value, Metavariables, Rest) :-
    (   var(Variable), Variable \== Self, atom(Value), memberchk(Value/_, Heads),
        member(Literal, Body), Literal = [Predicate|_], Predicate == Variable
    ->  Metavariables = [Variable|Rest]
    ;   Variable = Value,
        Metavariables = Rest
    ).

% A guard cannot enable a predicate that the task does not declare.
uses_declared_predicates(instance(_, _, [Self|_], Body, _, _), OriginalBody, Task) :-
    _{body:BodyPredicates, interpreted:Interpreted} :< Task,
    forall(( nth1(Position, OriginalBody, [Variable|_]), var(Variable),
             nth1(Position, Body, [Name|Arguments]), nonvar(Name), Name \== Self
           ),
           ( length(Arguments, Arity),
             ( memberchk(Name/Arity, BodyPredicates) ; memberchk(interpreted(Name/Arity, _, _), Interpreted) )
           )).

distinct_variants(Terms, Distinct) :-
    trie_new(Seen),
    include(trie_insert(Seen), Terms, Distinct),
    trie_destroy(Seen).

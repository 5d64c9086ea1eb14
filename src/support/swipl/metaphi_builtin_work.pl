:- module(metaphi_builtin_work,
          [ reachable_builtins/2,      % +Reachable, -Builtins
            with_builtin_accounting/2, % +Builtins, :Goal
            instrument_builtins/1,     % +Builtins
            has_instrumented_builtins/0
          ]).

/** <module> Counting the work inside built-ins, for the runtime cost

An instrumented built-in is wrapped, so it is counted for every caller. Its wrapper reports the size of the operation,
and its own inferences, to the counters of builtin_work.c. While any built-in is instrumented, the costs of
metaphi_execution and of the engine's background calls are runtime costs.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(library(apply), [maplist/2]).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_wrappers).

:- meta_predicate with_builtin_accounting(+, 0).
:- dynamic measure_resource_cost/2, instrumented_list/1.

%!  builtin_work(?Head, ?CallWork, ?AnswerWork) is nondet.
%
%   A call of Head costs CallWork, and each answer AnswerWork. Both are a measure of builtin_work.c, or
%   if(Test, Measure) with a Test that is compiled inline. Built-ins of constant time, such as atom_length/2 and arg/3,
%   and those written in Prolog, have no entry.

builtin_work(msort(List, _), sort(List), none).
builtin_work(sort(List, _), sort(List), none).
builtin_work(sort(_, _, List, _), sort(List), none).
builtin_work(keysort(List, _), sort(List), none).

builtin_work(is_list(List), elements(List), none).
builtin_work(Head, CallWork, AnswerWork) :-
    private_builtin_work(Head, CallWork, AnswerWork).

builtin_work(compare(_, First, Other), comparison(First, Other), none).
builtin_work(Head, comparison(First, Other), none) :-
    member(Name, [==, \==, @<, @=<, @>, @>=, =@=, \=@=, \=, ?=, subsumes_term]),
    Head =.. [Name, First, Other].

builtin_work(Term =.. List, arguments(Term, List), none).
builtin_work(compound_name_arguments(Term, Name, List), arguments(Term, [Name|List]), none).
builtin_work(functor(Term, _, Arity), if(var(Term), integer(Arity)), none).
builtin_work(compound_name_arity(Term, _, Arity), if(var(Term), integer(Arity)), none).
builtin_work(dict_pairs(_, _, Pairs), none, sort(Pairs)).
builtin_work(Head, term(Term), none) :-
    member(Head,
           [ copy_term(Term, _), copy_term_nat(Term, _), duplicate_term(Term, _), ground(Term), nonground(Term, _),
             term_variables(Term, _), term_variables(Term, _, _), term_attvars(Term, _), numbervars(Term, _, _, _),
             acyclic_term(Term), cyclic_term(Term), unify_with_occurs_check(Term, _), term_hash(Term, _),
             variant_sha1(Term, _), variant_hash(Term, _), assert(Term), asserta(Term), assertz(Term),
             asserta(Term, _), assertz(Term, _), recorda(_, Term), recordz(_, Term), recorda(_, Term, _),
             recordz(_, Term, _)
           ]).

builtin_work(Head, text(First, Other), none) :-
    member(Name, [ atom_codes, atom_chars, atom_number, atom_string, number_codes, number_chars, number_string, name,
                   string_chars, string_codes, string_to_atom, text_to_string, upcase_atom, downcase_atom, string_upper,
                   string_lower, atomic_list_concat, atomics_to_string
                 ]),
    Head =.. [Name, First, Other].
builtin_work(atomic_list_concat(Parts, _, Text), text(Parts, Text), none).
builtin_work(split_string(Text, _, _, _), text(Text), none).
builtin_work(normalize_space(_, Text), text(Text), none).
builtin_work(sub_atom_icasechk(Text, _, _), text(Text), none).
builtin_work(atom_to_term(Text, _, _), text(Text), none).
builtin_work(read_term_from_atom(Text, _, _), text(Text), none).
builtin_work(Head, none, text(Text)) :-
    member(Head,
           [ atom_concat(_, _, Text), string_concat(_, _, Text), text_concat(_, _, Text), term_to_atom(_, Text),
             term_string(_, Text)
           ]).
builtin_work(format(Output, _, _), none, sink(Output)).
% A search for Part scans Text once in all.
builtin_work(Head, if(( nonvar(Part), var(Before), var(After) ), text(Text)), text(Part)) :-
    member(Name, [sub_atom, sub_string]),
    Head =.. [Name, Text, Before, _, After, Part].

%!  reachable_builtins(+Reachable:list, -Builtins:list) is det.
%
%   Builtins are the Name/Arity to instrument for code that calls the predicates Reachable, as reached/3 gives them. That
%   walk does not enter libraries, so a library predicate or an unknown goal needs all built-ins.

reachable_builtins(Reachable, Builtins) :-
    findall(Callee, ( member(Indicator, Reachable), direct_callee(Indicator, Callee) ), Callees),
    (   Callees == []
    ->  Builtins = []
    ;   ( memberchk(any, Callees) -> Selected = [_] ; Selected = Callees ),
        findall(Name/Arity,
                ( builtin_work(Head, _, _), functor(Head, Name, Arity), memberchk(Name/Arity, Selected) ),
                Builtins)
    ).

direct_callee(Module:Name/Arity, Callee) :-
    functor(Head, Name, Arity),
    (   library_callees(Module:Name/Arity, Callees)
    ->  member(Callee, Callees)
    ;   module_property(Module, class(user)), Module \== metagol, \+ sub_atom(Module, 0, _, _, metaphi)
    ->  fail
    ;   predicate_attribute(Module:Head, foreign, 1), \+ predicate_attribute(Module:Head, transparent, 1)
    ->  Callee = Name/Arity
    ;   Callee = any
    ).

% The built-ins behind the commonest predicates that are written in Prolog. Wrapping fewer is quicker.
library_callees(Indicator, Callees) :-
    private_callees(Indicator, Callees).
library_callees(Indicator, []) :-
    memberchk(Indicator, [ system:once/1, system:ignore/1, system:not/1, system:forall/2, system:catch/3,
                           lists:member/2, lists:append/3, lists:select/3, lists:last/2
                         ]).

%!  with_builtin_accounting(+Builtins:list, :Goal) is semidet.
%
%   Runs Goal once with the Builtins instrumented, and any that Goal passes to instrument_builtins/1.

with_builtin_accounting(Builtins, Goal) :-
    findall(Indicator, measure_resource_cost(Indicator, _), Outer),
    setup_call_cleanup(instrument_builtins(Builtins), once(Goal), uninstrument_all_except(Outer)).

uninstrument_all_except(Retained) :-
    retractall(instrumented_list(_)),
    forall(( measure_resource_cost(Indicator, Head), \+ memberchk(Indicator, Retained) ),
           ( retract(measure_resource_cost(Indicator, _)), unwrap(system:Head, metaphi_work) )).

%!  instrument_builtins(+Builtins:list) is det.
%
%   Call this within with_builtin_accounting/2. A built-in that this version of SWI-Prolog lacks, or defines in Prolog, is
%   skipped.

instrument_builtins(Builtins) :-
    ( instrumented_list(Builtins) -> true ; maplist(instrument_builtin, Builtins), assertz(instrumented_list(Builtins)) ).

instrument_builtin(Name/Arity) :-
    functor(Head, Name, Arity),
    (   \+ measure_resource_cost(Name/Arity, _), predicate_attribute(system:Head, foreign, 1)
    ->  once(builtin_work(Head, CallWork, AnswerWork)),
        % A charge is one inference, and the call of the wrapped built-in is another.
        charge_goal(CallWork, 2, Before),
        (   AnswerWork == none
        ->  Body = (Before, Call)
        ;   charge_goal(AnswerWork, 1, After),
            Body = (Before, Call, After)
        ),
        assertz(measure_resource_cost(Name/Arity, Head)),
        wrap(system:Head, metaphi_work, Call, Body)
    ;   true
    ).

charge_goal(if(Test, Work), Overhead, ( Test -> Charge ; NoCharge )) :-
    !,
    charge_goal(Work, Overhead, Charge),
    charge_goal(none, Overhead, NoCharge).
charge_goal(Work, Overhead, metaphi_foreign:charge(Measure, Overhead, First, Second)) :-
    Work =.. [Measure|Terms],
    once(( Terms = [First, Second] ; Terms = [First], Second = [] ; First = [], Second = [] )).

%!  has_instrumented_builtins is semidet.

has_instrumented_builtins :-
    measure_resource_cost(_, _),
    !.

:- module(metaphi_wrappers, [unwrap/2, retain_wrapper/2, without_halt/1]).

/** <module> Temporary predicate wrappers

SWI-Prolog 9.0 releases a wrapper's name and closure once too often when it is removed, and the next
atom collection then corrupts the heap. So a permanent reference to both is stored first.
*/

:- set_module(base(system)).
:- use_module(library(lists), [member/2]).
:- use_module(metaphi_compatibility).

:- meta_predicate without_halt(0).
:- dynamic retained/4.

%!  unwrap(+Head:qualified, +Name:atom) is det.

unwrap(Module:Head, Name) :-
    retain_wrapper(Module:Head, Name),
    functor(Head, Functor, Arity),
    ignore(unwrap_predicate(Module:Functor/Arity, Name)).

%!  retain_wrapper(+Head:qualified, +Name:atom) is det.
%
%   Call this before anything else, such as untable/1, removes the wrapper.

retain_wrapper(Head, Name) :-
    forall(wrapper_closure(Head, Name, Closure), assertz(retained(Closure, Closure, Name, Name))).

%!  without_halt(:Goal) is semidet.
%
%   Runs Goal once, with halt/1 and abort/0 raising metaphi_halt instead of ending the process.

without_halt(Goal) :-
    wrapper_closure(system:halt(_), metaphi, _),
    !,
    once(Goal).
without_halt(Goal) :-
    setup_call_cleanup(forall(member(Head, [halt(_), abort]), wrap(system:Head, metaphi, _, throw(metaphi_halt))),
                       once(Goal),
                       forall(member(Head, [halt(_), abort]), unwrap(system:Head, metaphi))).

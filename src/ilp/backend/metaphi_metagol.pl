:- module(metagol, [set_option/1]).

/** <module> The predicates that scripts expect in the module metagol

These are the settings, and the predicates that guards and functional tests call. The module imports nothing, because an
import would hide the task's own predicates from a guard.
*/

:- multifile functional/0, max_clauses/1, min_clauses/1, max_inv_preds/1, max_inferences/1, timeout/1,
             interpreted_bk/2.
:- dynamic functional/0, max_clauses/1, min_clauses/1, max_inv_preds/1, max_inferences/1, timeout/1,
           interpreted_bk/2.

%!  type(?Name, ?Arity, ?Kind) is nondet.
%
%   During a search, Kind is head_pred for the targets and invented names, body_pred for the body
%   predicates and ibk_head_pred for interpreted background.

:- dynamic type/3.

%!  set_option(+Setting) is det.

set_option(Setting) :-
    functor(Setting, Name, Arity),
    functor(Old, Name, Arity),
    dynamic(Name/Arity),
    retractall(Old),
    assertz(Setting).

%!  prove_deduce(+Atoms:list, ?Signature, ?Program) is nondet.
%!  prove_deduce(+Atoms:list, ?Signature, ?Program, -Cost) is nondet.
%
%   Proves one atom in list notation, or a list of them, by the program that is being tested.

prove_deduce(Atoms, _, _) :-
    (   Atoms = [Name|_], atom(Name) -> prove_atoms([Atoms]) ; prove_atoms(Atoms) ).

prove_deduce(Atoms, Signature, Program, 0) :-
    prove_deduce(Atoms, Signature, Program).

prove_atoms([]).
prove_atoms([Atom|Atoms]) :-
    Goal =.. Atom,
    call(user:Goal),
    prove_atoms(Atoms).

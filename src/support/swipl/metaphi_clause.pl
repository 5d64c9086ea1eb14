:- module(metaphi_clause, [unqualified_clause/2, unqualified_clause/3]).

/** <module> Reading clause bodies as they were written

clause/3 may qualify a body with the module that it runs in. SWI-Prolog 11 does so for every rule of a multifile
predicate, and SWI-Prolog 9 for a predicate that has a rule from another module. Code that inspects a body uses this
module instead.
*/

:- set_module(base(system)).

%!  unqualified_clause(+Head:qualified, -Body) is nondet.
%!  unqualified_clause(+Head:qualified, -Body, -Reference) is nondet.
%
%   As clause/2 and clause/3, except that Body is never qualified with the module of Head.

unqualified_clause(Module:Head, Body) :-
    clause(Module:Head, Stored),
    strip_own_module(Module, Stored, Body).

unqualified_clause(Module:Head, Body, Reference) :-
    clause(Module:Head, Stored, Reference),
    strip_own_module(Module, Stored, Body).

strip_own_module(Module, Stored, Body) :-
    ( subsumes_term(Module:_, Stored) -> Stored = _:Body ; Body = Stored ).

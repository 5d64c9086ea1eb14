:- module(metaphi_expansion, [patch_expansion/0, has_no_dict_function/1]).

/** <module> Two fast paths for SWI-Prolog's term expansion

SWI-Prolog reads the autoloader's whole index before it runs a directive that is not defined yet. Skipping that takes a
small task with `:- metarules(...)` from 27 ms to 24 ms.

It also rebuilds each clause in search of functions on dicts, by a recursion that takes 900 bytes for each element of a
list. Skipping that takes a task with a list of a million elements from 4.2 s and 1.1 GB to 0.8 s and 0.2 GB.
*/

:- set_module(base(system)).
:- use_module(metaphi_call_graph).
:- use_module(metaphi_compatibility).

%!  patch_expansion is det.
%
%   The patches last until the process exits, and do not change the clauses that are loaded.

patch_expansion :-
    forall(( fast_path(Head, Condition), expansion_head(Head, Qualified), \+ wrapper_closure(Qualified, metaphi, _) ),
           wrap(Qualified, metaphi, Original, metaphi_expansion:( Condition -> true ; Original ))).

fast_path(prepare_directive(Goal, Module), is_preloaded(Goal, Module)).
fast_path(replace_functions(Term, Evaluation, Replaced, _), ( has_no_dict_function(Term), Evaluation = true, Replaced = Term )).

:- public is_preloaded/2.

is_preloaded(Goal, _) :-
    subsumes_term(include(_), Goal).
is_preloaded(Goal, Module) :-
    callable(Goal),
    functor(Goal, Name, Arity, _),
    \+ current_predicate(Module:Name/Arity),
    import_preloaded(Module:Name/Arity).

%!  has_no_dict_function(+Term) is semidet.
%
%   Term has no function on dicts.

has_no_dict_function(Term) :-
    (   compound(Term)
    ->  (   Term = [_|_]
        ->  items_have_no_dict_function(Term)
        ;   \+ is_dict_function(Term),
            compound_name_arguments(Term, _, Arguments),
            items_have_no_dict_function(Arguments)
        )
    ;   true
    ).

items_have_no_dict_function(List) :-
    (   nonvar(List), List = [Item|Items]
    ->  ( compound(Item) -> has_no_dict_function(Item) ; true ),
        items_have_no_dict_function(Items)
    ;   has_no_dict_function(List)
    ).

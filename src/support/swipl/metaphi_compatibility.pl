:- module(metaphi_compatibility,
          [ term_size/2,              % +Term, -Words
            is_term_within/2,         % +Term, +MaxWords
            predicate_attribute/3,    % +Head, +Name, -Value
            has_local_attribute/3,    % +Head, +Name, -Value
            wrap/4,                   % +Head, +Name, -Wrapped, +Body
            wrapper_closure/3,        % +Head, +Name, -Closure
            with_findall_cleanup/1,   % :Goal
            with_input_context/1,     % :Goal
            store_clause/2,           % +Clause, +Source
            import_loaded_module/3,   % +Module, +Importer, +Options
            expansion_head/2,         % +Head, -Qualified
            is_dict_function/1,       % +Term
            private_builtin_work/3,   % ?Head, ?CallWork, ?AnswerWork
            private_callees/2         % ?Indicator, ?Callees
          ]).

/** <module> The only module that names private predicates of SWI-Prolog

Each entry says why no public predicate serves. tests/support/swipl/compatibility.pl tests each of them.
*/

:- set_module(base(system)).

:- meta_predicate with_findall_cleanup(0), with_input_context(0).

%!  term_size(+Term, -Words:integer) is det.
%!  is_term_within(+Term, +MaxWords:integer) is semidet.
%
%   As term_size/2 of library(terms), which every start would have to load. is_term_within/2 stops at MaxWords.

term_size(Term, Words) :-
    '$term_size'(Term, _, Words).

is_term_within(Term, MaxWords) :-
    '$term_size'(Term, MaxWords, _).

%!  predicate_attribute(+Head:qualified, +Name:atom, -Value) is semidet.
%!  has_local_attribute(+Head:qualified, +Name:atom, -Value) is semidet.
%
%   As predicate_property/2, which would run the autoloader for an undefined Head. A Boolean Value is 0 or 1.
%   has_local_attribute/3 ignores the predicates that the module of Head inherits.

predicate_attribute(Head, Name, Value) :-
    '$get_predicate_attribute'(Head, Name, Value).

has_local_attribute(Head, Name, Value) :-
    '$c_current_predicate'(_, Head),
    '$get_predicate_attribute'(Head, Name, Value).

%!  wrap(+Head:qualified, +Name:atom, -Wrapped:callable, +Body:callable) is det.
%
%   Calls of Head run Body, in which Wrapped calls the original predicate. Unlike with wrap_predicate/4, an unqualified
%   Body keeps the caller's context module.

wrap(Head, Name, Wrapped, Body) :-
    '$wrap_predicate'(Head, Name, _, Wrapped, Body).

%!  wrapper_closure(+Head:qualified, +Name:atom, -Closure) is semidet.
%
%   Closure is the blob through which the wrapper Name calls Head. current_predicate_wrapper/4 omits it.

wrapper_closure(Head, Name, Closure) :-
    '$wrapped_implementation'(Head, Name, Call),
    ( compound(Call) -> compound_name_arity(Call, Closure, _) ; Closure = Call ).

%!  with_findall_cleanup(:Goal) is semidet.
%
%   Runs Goal once. An inference limit that is reached just as findall/3 starts leaves that call's bag on SWI-Prolog's
%   stack, where an enclosing findall/3 would use it. Such bags are destroyed.

with_findall_cleanup(Goal) :-
    setup_call_cleanup(( '$new_findall_bag', \+ '$add_findall_bag'(metaphi_sentinel_bag) ), once(Goal), destroy_bags).

destroy_bags :-
    '$collect_findall_bag'(Contents, []),
    '$destroy_findall_bag',
    ( Contents == [metaphi_sentinel_bag] -> true ; destroy_bags ).

%!  with_input_context(:Goal) is semidet.
%
%   Runs Goal once, and then restores source_location/2, which read_term/3 changes.

with_input_context(Goal) :-
    setup_call_cleanup('$push_input_context'(metaphi), once(Goal), '$pop_input_context').

%!  store_clause(+Clause, +Source:atom) is det.
%
%   Adds the Clause that was just read from Source, without expansion. compile_aux_clauses/1 would lose its line number.

store_clause(Clause, Source) :-
    '$store_clause'(Clause, Source).

%!  import_loaded_module(+Module:atom, +Importer:atom, +Options:list) is det.
%
%   Imports from Module as the Options of load_files/2 say, without looking for its file.

import_loaded_module(Module, Importer, Options) :-
    '$import_from_loaded_module'(Module, Importer, Options).

%!  expansion_head(+Head, -Qualified) is semidet.
%
%   Head is a predicate of this release's term expansion, which has no hook that could replace it.

expansion_head(Head, '$expand':Head) :-
    has_local_attribute('$expand':Head, defined, 1).

%!  is_dict_function(+Term) is semidet.
%
%   Term expansion replaces Term by a call, as it does Dict.key.

is_dict_function(Term) :-
    '$expand':function(Term, _).

%!  private_builtin_work(?Head, ?CallWork, ?AnswerWork) is nondet.
%!  private_callees(?Indicator, ?Callees:list) is nondet.
%
%   The rows of builtin_work/3 and library_callees/2 in metaphi_builtin_work for the foreign predicates behind length/2,
%   memberchk/2, nth0/3 and findall/3. SWI-Prolog 11 has no '$memberchk'/3, so there memberchk/2 has only its tree cost.

private_builtin_work('$skip_list'(_, List, _), elements(List), none).
private_builtin_work('$length'(_, Length), none, integer(Length)).
private_builtin_work('$memberchk'(Element, List, _), search(Element, List), none).
private_builtin_work('$seek_list'(Index, List, _, _), seek(Index, List), none).
private_builtin_work('$add_findall_bag'(Answer), term([Answer]), none).

private_callees(system:length/2, ['$skip_list'/3, '$length'/2]).
private_callees(system:memberchk/2, ['$memberchk'/3]).

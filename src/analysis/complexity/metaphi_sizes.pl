:- module(metaphi_sizes, [sized_queries/2]).

/** <module> The sizes of a task's own examples, for a curve without sample/2 */

:- set_module(base(system)).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(metaphi_clause).
:- use_module(metaphi_call_graph).
:- use_module(metaphi_task).

%!  sized_queries(+Examples:list, -Sorted:list(pair)) is semidet.
%
%   Sorted has Size-Query for the first 200 positives of Examples, smallest first. Fails unless there are 4 distinct
%   sizes that span a factor of 4, or if the inputs are identifiers.

sized_queries(Examples, Sorted) :-
    once(findnsols(200, Size-Query,
                   ( member(example(pos, _, Query, _), Examples), query_input(Query, Input), input_size(Input, Size),
                     Size > 0 ),
                   Sized)),
    sort(1, @<, Sized, Distinct),
    Distinct = [MinSize-_, _, _, _|_],
    last(Distinct, MaxSize-_),
    MaxSize >= 4 * MinSize,
    \+ are_identifiers(Sized),
    keysort(Sized, Sorted).

% A compound argument is preferred: a constant next to a list is more likely an element than a size.
query_input(Query, Input) :-
    compound(Query),
    ( arg(_, Query, Input), ( compound(Input) ; Input == [] ) -> true ; arg(1, Query, Input) ).

input_size(Input, Size) :-
    (   integer(Input) -> Size is abs(Input)
    ;   ( atom(Input) ; string(Input) ) -> atom_length(Input, Size)
    ;   compound(Input), count_leaves([Input], 0, Size)
    ).

count_leaves([], Count, Count).
count_leaves([Term|Terms], Count0, Count) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        append(Arguments, Terms, Rest),
        count_leaves(Rest, Count0, Count)
    ;   ( Term == [] -> Count1 = Count0 ; Count1 is Count0 + 1 ),
        count_leaves(Terms, Count1, Count)
    ).

% Atomic inputs are identifiers, such as people or vertices, if the background mentions most of them.
are_identifiers(Sized) :-
    findall(Input, ( member(_-Query, Sized), query_input(Query, Input), atomic(Input) ), Repeated),
    sort(Repeated, Inputs),
    length(Inputs, Count),
    Count > 1,
    Majority is Count // 2 + 1,
    trie_new(Unseen),
    maplist(trie_insert(Unseen), Inputs, Inputs),
    once(findnsols(Majority, Input, ( background_constant(Input), trie_delete(Unseen, Input, _) ), Seen)),
    length(Seen, Majority).

background_constant(Constant) :-
    body_predicates(Indicators),
    findall(Goal, ( member(Name/Arity, Indicators), functor(Goal, Name, Arity) ), Goals),
    reachable_predicates(Goals, [], Reached),
    member(Module:Name/Arity, Reached),
    module_property(Module, class(user)),
    functor(Head, Name, Arity),
    catch(unqualified_clause(Module:Head, Body), error(permission_error(_, _, _), _), fail),
    constant_in(Head-Body, Constant).

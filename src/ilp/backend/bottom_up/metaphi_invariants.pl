:- module(metaphi_invariants, [infer_invariants/2, violated_invariants/3, is_order_invariant/1, invariant_text/2]).

/** <module> What all known inputs have in common

An efficient algorithm often relies on a property of its inputs, as a search relies on their order. Without a stated
precondition, the properties here stand in for it, if every example and every sample has them. An invariant is
argument(Index, Property), sizes(Index, Comparison, OtherIndex) or element(Index, OtherIndex), where
 indexes count the inputs from 1.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, max_list/2, member/2, min_list/2, nth1/3]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(metaphi_shapes).

%!  infer_invariants(+Inputs:list(list), -Invariants:list) is det.
%
%   Fewer than four inputs are no evidence.

infer_invariants(Inputs, Invariants) :-
    Inputs = [First, _, _, _|_],
    !,
    findall(argument(Index, Property),
            ( nth1(Index, First, _), maplist(nth1(Index), Inputs, Values), common_property(Values, Property) ),
            Invariants, SizeInvariants),
    findall(Invariant,
            ( nth1(Index, First, _), nth1(Other, First, _), Index \== Other,
              member(Invariant, [sizes(Index, =<, Other), sizes(Index, <, Other), element(Index, Other)]),
              forall(member(Input, Inputs), holds(Input, Invariant)),
              is_plausible(Inputs, Invariant)
            ),
            SizeInvariants).
infer_invariants(_, []).

% That one list is never longer than another is usually chance, unless their lengths are equal.
is_plausible(Inputs, Invariant) :-
    (   Invariant = sizes(Index, _, Other), Inputs = [First|_], nth1(Index, First, Value), \+ integer(Value)
    ->  forall(member(Input, Inputs), holds(Input, sizes(Other, =<, Index)))
    ;   true
    ).

% Examples rarely go down to the smallest size that is meant, so no bound above 2 is believed.
common_property(Values, min_size(Bound)) :-
    maplist(value_size, Values, Sizes),
    min_list(Sizes, Least),
    Least >= 0,
    Bound is min(Least, 2).
common_property(Values, Property) :-
    exclude(integer, Values, Structures),
    maplist(integer_leaves, Structures, Sequences),
    once(member([_, _, _, _|_], Sequences)),
    append(Sequences, Elements),
    min_list(Elements, Least),
    max_list(Elements, Greatest),
    (   member(Property, [ascending, descending, distinct]),
        forall(member(Sequence, Sequences), has_elements(Property, Sequence))
    ;   Least >= 0, Bound is min(Least, 1), Property = min_element(Bound)
    ;   Greatest =< 9, length(Elements, Count), Count >= 20, Property = max_element(Greatest)
    ).

%!  violated_invariants(+Invariants:list, +Input:list, -Violated:list) is det.

violated_invariants(Invariants, Input, Violated) :-
    exclude(holds(Input), Invariants, Violated).

holds(Input, argument(Index, Property)) :-
    nth1(Index, Input, Value),
    (   Property = min_size(Bound)
    ->  value_size(Value, Size), Size >= Bound
    ;   integer_leaves(Value, Elements), has_elements(Property, Elements)
    ).
holds(Input, element(Index, Other)) :-
    nth1(Index, Input, Element),
    nth1(Other, Input, Structure),
    compound(Structure),
    integer_leaves(Structure, Elements),
    memberchk(Element, Elements).
holds(Input, sizes(Index, Comparison, Other)) :-
    maplist(argument_size(Input), [Index, Other], [Size, OtherSize]),
    call(Comparison, Size, OtherSize).

argument_size(Input, Index, Size) :-
    nth1(Index, Input, Value),
    value_size(Value, Size).

has_elements(ascending, Elements) :-
    msort(Elements, Elements).
has_elements(descending, Elements) :-
    sort(0, @>=, Elements, Elements).
has_elements(distinct, Elements) :-
    sort(Elements, Distinct),
    length(Elements, Count),
    length(Distinct, Count).
has_elements(min_element(Bound), Elements) :-
    \+ ( member(Element, Elements), Element < Bound ).
has_elements(max_element(Bound), Elements) :-
    \+ ( member(Element, Elements), Element > Bound ).

%!  is_order_invariant(+Invariant) is semidet.

is_order_invariant(argument(_, ascending)).
is_order_invariant(argument(_, descending)).

%!  invariant_text(+Invariant, -Text:string) is det.

invariant_text(argument(Index, Property), Text) :-
    property_format(Property, Format, Arguments),
    format(string(Text), Format, [Index|Arguments]).
invariant_text(element(Index, Other), Text) :-
    format(string(Text), "input ~d is an element of input ~d", [Index, Other]).
invariant_text(sizes(Index, Comparison, Other), Text) :-
    ( Comparison == (<) -> Words = "smaller than" ; Words = "no larger than" ),
    format(string(Text), "input ~d is ~w input ~d", [Index, Words, Other]).

property_format(ascending, "input ~d is in ascending order", []).
property_format(descending, "input ~d is in descending order", []).
property_format(distinct, "input ~d has no repeated element", []).
property_format(min_size(Bound), "the size or value of input ~d is at least ~d", [Bound]).
property_format(min_element(Bound), "no element of input ~d is below ~d", [Bound]).
property_format(max_element(Bound), "no element of input ~d is above ~d", [Bound]).

:- module(metaphi_text_formulas, [text_formulas/4]).

/** <module> Formulas that fit rows of text

An output is a concatenation of constants and fragments. A fragment is an input after a few substring operators, an
optional transform and an optional case conversion. Operators run on whole columns, so that observationally equivalent
formulas are tried once, and a fragment is kept only if it occurs in every example's output. Dynamic programming then
finds the segmentations of the outputs with the shortest description length.

A column is derived(Bits, Known-Unfilled, Formula): its values on the examples and on a sample of the unfilled rows,
where [] denotes failure.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2, nth0/3, nth1/3, sum_list/2]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3, maplist/4]).
:- use_module(metaphi_formula).
:- use_module(metaphi_text_operators).

segmentation_beam_width(12).
column_beam_width(600).
fragment_bits(2).
max_formula_bits(600).

%!  text_formulas(+Examples:list(pair), +Unfilled:list(list), +MaxDepth:integer, -Formulas:list(pair)) is det.
%
%   Formulas are the shortest Bits-Formula pairs that fit each Inputs-Output of Examples, with at most MaxDepth nested
%   substring operators. Unfilled has the inputs of rows whose output is unknown.

text_formulas(Examples, Unfilled, MaxDepth, Formulas) :-
    findall(Output, member(_-Output, Examples), Outputs),
    maplist(user:in_lower_case, Outputs, LowerOutputs),
    Examples = [Inputs-_|_],
    findall(source(Operators, [derived(0, Known-Others, column(N))]),
            ( nth1(N, Inputs, _),
              findall(Text, ( member(Row-_, Examples), nth1(N, Row, Text) ), Known),
              findall(Text, ( member(Row, Unfilled), nth1(N, Row, Text) ), Others),
              text_operators(Known, Outputs, Operators)
            ),
            Sources),
    trie_new(Seen),
    search_depth(0, MaxDepth, Sources, search(Outputs, LowerOutputs, Seen), inf, [], Formulas),
    trie_destroy(Seen).

% Each round allows one more substring operator. The formulas found so far bound the description length of new
% fragments.
search_depth(Depth, MaxDepth, Sources, Search, MaxBits, Old, Formulas) :-
    findall(Fragment, ( member(Source, Sources), source_fragment(Source, Depth, Search, MaxBits, Fragment) ), New),
    append(Old, New, All),
    shortest_per_value_vector(All, Fragments),
    Search = search(Outputs, _, Seen),
    concatenations(Fragments, Outputs, Found),
    (   ( Depth >= MaxDepth ; Depth >= 2, Found = [BestBits-_|_], BestBits < 20 )
    ->  Formulas = Found
    ;   description_length_bound(Found, NewMaxBits),
        length(Sources, Count),
        maplist(extend_source(Seen, NewMaxBits, Count), Sources, ExtendedSources),
        Next is Depth + 1,
        search_depth(Next, MaxDepth, ExtendedSources, Search, NewMaxBits, Fragments, Formulas)
    ).

extend_source(Seen, MaxBits, SourceCount, source(Operators, Columns), source(Operators, Kept)) :-
    get_dict(substrings, Operators, SubstringOperators),
    column_beam_width(BeamWidth),
    SourceWidth is BeamWidth // SourceCount + 20,
    ParentCount is SourceWidth // 6,
    take_smallest(ParentCount, Columns, Parents),
    findall(Substring,
            ( member(Column, Parents), member(Operator, SubstringOperators),
              derive_column(Column, Operator, MaxBits, is_non_empty, Substring) ), All),
    shortest_per_value_vector(All, Distinct),
    include(improves(Seen), Distinct, Unseen),
    take_smallest(SourceWidth, Unseen, Kept).

is_non_empty(_, Value) :-
    Value \== ''.

improves(Seen, derived(Bits, Values, _)) :-
    \+ ( trie_lookup(Seen, Values, Earlier), Earlier =< Bits ),
    trie_update(Seen, Values, Bits).

% Accept is called with the row number and the value of each example, so that most operators fail on the first row.
:- meta_predicate derive_column(+, +, +, 2, -).

derive_column(derived(Before, Known0-Unfilled0, Formula), Bits-Operator, MaxBits, Accept,
              derived(After, Known-Unfilled, operation(Bits, Operator, [Formula]))) :-
    After is Before + Bits,
    After =< MaxBits,
    known_values(Known0, 1, Operator, Accept, Known),
    maplist(unfilled_value(Operator), Unfilled0, Unfilled),
    Known-Unfilled \== Known0-Unfilled0.

known_values([], _, _, _, []).
known_values([Text|Texts], Row, Operator, Accept, [Value|Values]) :-
    apply_operator(Operator, [Text], Value),
    call(Accept, Row, Value),
    Next is Row + 1,
    known_values(Texts, Next, Operator, Accept, Values).

unfilled_value(Operator, Text, Value) :-
    ( Text \== [], apply_operator(Operator, [Text], Found) -> Value = Found ; Value = [] ).

% Positional transforms are numerous, and after two substring operators they would mostly fit by coincidence.
source_fragment(source(Operators, Columns), Depth, search(Outputs, LowerOutputs, _), MaxBits, Fragment) :-
    get_dict(transforms, Operators, Transforms),
    nth0(Depth, [inf, inf, 9, 3], BitLimit),
    member(Column, Columns),
    (   Column = derived(_, Known-_, _),
        forall(nth1(Row, Known, Value), occurs_ignoring_case(LowerOutputs, Row, Value)),
        Transformed = Column
    ;   member(Bits-Transform, Transforms),
        Bits =< BitLimit,
        ( Bits > 5, Depth > 1 -> arg(1, Column, ColumnBits), ColumnBits =< 9 ; true ),
        derive_column(Column, Bits-Transform, MaxBits, occurs_ignoring_case(LowerOutputs), Transformed)
    ;   title_case_slug(Column, Transforms, Depth, MaxBits, LowerOutputs, Transformed)
    ),
    (   Transformed = derived(_, Values-_, _), maplist(contains_text, Outputs, Values), Fragment = Transformed
    ;   case_operator(Case, CaseBits), derive_column(Transformed, CaseBits-Case, MaxBits, occurs(Outputs), Fragment)
    ).

% For CamelCase, the words must be capitalised before they are joined.
title_case_slug(Column, Transforms, Depth, MaxBits, LowerOutputs, Transformed) :-
    Depth =< 1,
    case_operator(in_title_case, CaseBits),
    derive_column(Column, CaseBits-in_title_case, MaxBits, is_non_empty, Titled),
    memberchk(Bits-slug_with(''), Transforms),
    derive_column(Titled, Bits-slug_with(''), MaxBits, occurs_ignoring_case(LowerOutputs), Transformed).

occurs_ignoring_case(LowerOutputs, Row, Value) :-
    downcase_atom(Value, Lower),
    occurs(LowerOutputs, Row, Lower).

occurs(Outputs, Row, Value) :-
    nth1(Row, Outputs, Output),
    contains_text(Output, Value).

contains_text(Output, Value) :-
    sub_atom(Output, _, _, _, Value),
    !.

concatenations(Fragments, Outputs, Formulas) :-
    include(has_enough_support, Fragments, Supported),
    trie_new(Memo),
    segmentations(Outputs, Supported, Memo, Segmentations),
    trie_destroy(Memo),
    maplist(segmentation_formula, Segmentations, Unsorted),
    sort(1, @=<, Unsorted, Formulas).

% One example is consumed by selecting the fragment. Each character that it yields in the others counts as 5 bits of
% evidence.
has_enough_support(derived(Bits, Known-_, _)) :-
    atomic_list_concat(Known, All),
    atom_length(All, Length),
    Length > 0,
    length(Known, Count),
    Bits =< 3 + 5 * Length * max(1, Count - 1) / Count.

% Segmentations are the shortest Bits-Parts pairs that produce Suffixes, the rest of each output. A part is a character
% or fragment(Formula).
segmentations(Suffixes, _, _, [0-[]]) :-
    maplist(==(''), Suffixes),
    !.
segmentations(Suffixes, _, Memo, Segmentations) :-
    trie_lookup(Memo, Suffixes, Segmentations),
    !.
segmentations(Suffixes, Fragments, Memo, Segmentations) :-
    findall(Bits-[Part|Parts],
            ( next_part(Suffixes, Fragments, Part, First, Rest),
              segmentations(Rest, Fragments, Memo, Later),
              member(Others-Parts, Later),
              Bits is First + Others,
              max_formula_bits(BitLimit),
              Bits =< BitLimit
            ),
            All),
    segmentation_beam_width(Count),
    take_smallest(Count, All, Segmentations),
    trie_insert(Memo, Suffixes, Segmentations).

next_part(Suffixes, Fragments, fragment(Formula), Bits, Rest) :-
    fragment_bits(FragmentBits),
    member(derived(OwnBits, Known-_, Formula), Fragments),
    maplist(atom_concat, Known, Rest, Suffixes),
    Bits is OwnBits + FragmentBits.
next_part([First|Others], _, Char, Bits, Rest) :-
    sub_atom(First, 0, 1, _, Char),
    maplist(atom_concat(Char), Rest, [First|Others]),
    constant_bits(Char, Bits).

segmentation_formula(Bits-[fragment(column(N))], Bits-operation(Bits, whole_text, [column(N)])) :-
    !.
segmentation_formula(Total-[fragment(Formula)], Bits-Formula) :-
    !,
    fragment_bits(FragmentBits),
    Bits is Total - FragmentBits.
segmentation_formula(Bits-Parts, Bits-operation(OwnBits, assembled(Template), Formulas)) :-
    findall(Formula, member(fragment(Formula), Parts), Formulas),
    maplist(template_part, Parts, Texts, BitCounts),
    atomic_list_concat(Texts, Template),
    sum_list(BitCounts, OwnBits).

template_part(fragment(_), '~w', Bits) :-
    !,
    fragment_bits(Bits).
template_part(Char, Text, Bits) :-
    ( Char == '~' -> Text = '~~' ; Text = Char ),
    constant_bits(Char, Bits).

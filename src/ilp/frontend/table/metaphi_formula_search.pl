:- module(metaphi_formula_search, [search_formulas/3, text_pattern/2]).

/** <module> Searches for formulas that compute a table's last column

The search is counterexample-guided: formulas are synthesised from a subset of the rows and checked on all rows, and a
row that refutes the best formula is added to the subset.
*/

:- set_module(base(system)).
:- use_module(library(lists), [clumped/2, list_to_set/2, max_list/2, member/2, min_list/2, nth1/3]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_keys/2, pairs_values/2]).
:- use_module(metaphi_cells).
:- use_module(metaphi_formula).
:- use_module(metaphi_number_formulas).
:- use_module(metaphi_text_formulas).

initial_example_count(4).
max_example_count(16).
unfilled_sample_count(5).
max_unfilled_row_count(200).

%!  search_formulas(+Rows:list, +MaxDepth:integer, -Explanation) is det.
%
%   Explanation is none, or fits(Kind, Ranked), where Ranked has ranked(Rank, Bits, Formula), best first. Rank is the
%   description length Bits plus a penalty for implausible values on the unfilled rows. MaxDepth limits the number of
%   nested substring operators.

search_formulas(Rows, MaxDepth, Explanation) :-
    ( has_numeric_columns(Rows) -> ranked_formulas(numbers, Rows, MaxDepth, NumberFormulas) ; NumberFormulas = [] ),
    (   NumberFormulas = [ranked(Rank, _, _)|_], \+ has_leading_zero(Rows)
    ->  (   Rank > 10, ranked_formulas(text, Rows, 0, TextFormulas), TextFormulas = [ranked(TextRank, _, _)|_],
            TextRank + 2 < Rank
        ->  Explanation = fits(text, TextFormulas)
        ;   Explanation = fits(numbers, NumberFormulas)
        )
    ;   ranked_formulas(text, Rows, MaxDepth, TextFormulas), TextFormulas \== []
    ->  Explanation = fits(text, TextFormulas)
    ;   NumberFormulas \== []
    ->  Explanation = fits(numbers, NumberFormulas)
    ;   Explanation = none
    ).

ranked_formulas(Kind, Rows, MaxDepth, Ranked) :-
    maplist(typed_row(Kind), Rows, Typed),
    findall(Inputs-Output, member(example(_, Inputs, Output), Typed), Repeated),
    list_to_set(Repeated, Examples),
    max_unfilled_row_count(MaxRows),
    once(findnsols(MaxRows, Inputs, ( member(unfilled(_, Inputs), Typed), \+ has_missing_input(Inputs, Examples) ),
                   Unfilled)),
    (   Kind == text
    ->  one_row_per_pattern(Unfilled, Sample),
        Propose = propose_text(Sample, MaxDepth)
    ;   decimal_format(Rows, Decimals),
        Propose = propose_numbers(Decimals)
    ),
    initial_example_count(Count),
    once(findnsols(Count, Example, member(Example, Examples), Subset)),
    refine_by_counterexample(Propose, Subset, Examples, Formulas),
    output_bits(Kind, Examples, MaxBits),
    findall(ranked(Rank, Bits, Formula),
            ( member(Bits-Formula, Formulas), Bits =< MaxBits, unfilled_penalty(Formula, Subset, Unfilled, Penalty),
              Rank is Bits + Penalty ),
            Unsorted),
    sort(1, @=<, Unsorted, Ranked).

% A row that lacks a cell which every example has would favour the formulas that ignore that column.
has_missing_input(Inputs, Examples) :-
    nth1(Column, Inputs, ''),
    \+ ( member(Others-_, Examples), nth1(Column, Others, '') ).

propose_text(Unfilled, MaxDepth, Examples, Formulas) :-
    text_formulas(Examples, Unfilled, MaxDepth, Formulas).

propose_numbers(Decimals, Examples, Formulas) :-
    number_formulas(Examples, Decimals, Formulas).

% Formulas with equal values on Subset were merged, so the search is repeated if the best one fails on another example.
refine_by_counterexample(Propose, Subset, Examples, Formulas) :-
    call(Propose, Subset, Proposed),
    (   Proposed = [_-Best|_], member(Example, Examples), \+ fits_example(Best, Example), max_example_count(MaxCount),
        length(Subset, Count), Count < MaxCount
    ->  refine_by_counterexample(Propose, [Example|Subset], Examples, Formulas)
    ;   include(fits_all_examples(Examples), Proposed, Formulas)
    ).

fits_all_examples(Examples, _-Formula) :-
    forall(member(Example, Examples), fits_example(Formula, Example)).

fits_example(Formula, Inputs-Output) :-
    formula_value(Formula, Inputs, Value),
    Value == Output.

% Bits is the description length of the outputs; a longer formula does not compress them, and is rejected. For integers
% in a narrow range, such as years, each output after the first counts only the digits of that range.
output_bits(Kind, Examples, Bits) :-
    pairs_values(Examples, Outputs),
    maplist(atom_length, Outputs, [First|Lengths]),
    (   Kind == numbers, maplist(integer, Outputs)
    ->  max_list(Outputs, Max), min_list(Outputs, Min), Range is Max - Min, atom_length(Range, Digits)
    ;   Digits = inf
    ),
    foldl(add_digits(Digits), Lengths, First, All),
    Bits is 8 + 4 * All.

add_digits(MaxDigits, Length, Before, After) :-
    After is Before + min(Length, MaxDigits).

% Sample has one unfilled row for each pattern of letters, digits and punctuation.
one_row_per_pattern(Unfilled, Sample) :-
    map_list_to_pairs(maplist(text_pattern), Unfilled, Patterned),
    sort(1, @<, Patterned, Distinct),
    unfilled_sample_count(Count),
    once(findnsols(Count, Inputs, member(_-Inputs, Distinct), Sample)).

%!  text_pattern(+Text:atom, -Pattern:list) is det.
%
%   Pattern has `letter` or `digit` for each run of those, and the other characters themselves.

text_pattern(Text, Pattern) :-
    atom_chars(Text, Chars),
    maplist(char_class, Chars, Classes),
    clumped(Classes, Clumps),
    pairs_keys(Clumps, Pattern).

char_class(Char, Class) :-
    ( user:digit_char(Char) -> Class = digit ; user:word_char(Char) -> Class = letter ; Class = Char ).

unfilled_penalty(Formula, Examples, Unfilled, Penalty) :-
    findall(Inputs-Value,
            ( member(Inputs, Unfilled), ( formula_value(Formula, Inputs, Value) -> true ; Value = [] ) ),
            Filled),
    (   \+ ( member(_-Output, Examples), has_letter(Output) ), member(_-Unexpected, Filled), has_letter(Unexpected)
    ->  Penalty = 6
    ;   memberchk(_-[], Filled)
    ->  Penalty = 5
    ;   memberchk(_-'', Filled)
    ->  Penalty = 3
    ;   Examples = [First|_], output_context(First, Context),
        forall(member(Example, Examples), output_context(Example, Context)),
        member(Row, Filled), has_delimiter(Row, Context), \+ output_context(Row, Context)
    ->  Penalty = 2
    ;   Penalty = 0
    ).

% Output occurs in the input Column before or after a delimiter, or at its end. A context that all examples share is
% expected in the filled rows too.
output_context(Inputs-Output, Column-Side) :-
    atom(Output),
    nth1(Column, Inputs, Input),
    sub_atom(Input, Before, Length, After, Output),
    (   After =:= 0, Side = end
    ;   succ(Index, Before), sub_atom(Input, Index, 1, _, Delimiter), is_delimiter(Delimiter), Side = after(Delimiter)
    ;   Index is Before + Length, sub_atom(Input, Index, 1, _, Delimiter), is_delimiter(Delimiter),
        Side = before(Delimiter)
    ).

is_delimiter(Char) :-
    Char \== ' ',
    \+ user:word_char(Char).

has_delimiter(_, _-end) :-
    !.
has_delimiter(Inputs-_, Column-Side) :-
    arg(1, Side, Delimiter),
    nth1(Column, Inputs, Input),
    once(sub_atom(Input, _, 1, _, Delimiter)).

has_letter(Text) :-
    atom(Text),
    sub_atom(Text, _, 1, _, Char),
    user:letter_char(Char),
    !.

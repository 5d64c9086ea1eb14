:- module(metaphi_text_operators, [text_operators/3, case_operator/2, constant_bits/2]).

/** <module> The operators of text formulas, and their description lengths

An operator that locates text by its content has a short description. One that counts words or characters has a long
description, because it often fits a few rows by coincidence.
*/

:- set_module(base(system)).
:- use_module(library(lists), [list_to_set/2, member/2]).
:- use_module(library(apply), [maplist/2, maplist/3]).

%!  text_operators(+Texts:list(atom), +Outputs:list(atom), -Operators:dict) is det.
%
%   Operators has the Bits-Operator pairs to try on the column Texts. The `substrings` extract part of a text and may be
%   nested; one of the `transforms` may follow them.

text_operators(Texts, Outputs, _{substrings:Substrings, transforms:Transforms}) :-
    punctuation(Texts, Delimiters),
    punctuation(Outputs, OutputDelimiters),
    shared_words(Texts, Words),
    findall(Bits-Operator, substring_operator(Delimiters, Words, Operator, Bits), Substrings),
    shared_words(Outputs, OutputWords),
    findall(Bits-Operator,
            (   transform_operator(Delimiters, OutputDelimiters, Operator, Bits)
            ;   word_replacement(Words, OutputWords, Operator, Bits)
            ), Transforms).

punctuation(Texts, Delimiters) :-
    findall(Delimiter, ( member(Text, Texts), user:text_mark(Text, Delimiter) ), Repeated),
    list_to_set(Repeated, All),
    take_at_most(12, All, Delimiters).

shared_words(Texts, Words) :-
    maplist(text_words, Texts, [First|Others]),
    findall(Word, ( member(Word, First), maplist(memberchk(Word), Others) ), Repeated),
    list_to_set(Repeated, All),
    take_at_most(8, All, Words).

text_words(Text, Words) :-
    user:text_runs(Text, letter_char, Words).

take_at_most(Count, All, Prefix) :-
    once(findnsols(Count, Item, member(Item, All), Prefix)).

substring_operator(_, _, Operator, Bits) :-
    member(Operator-Bits,
           [ four_digits-1, in_brackets-2, path_extension-3, path_stem-3, in_quotes-3, path_leaf-4, first_number-4,
             last_number-5, first_word-5, last_word-5, but_first_word-6, but_last_word-6, word_in_capitals-6,
             capitalised_words-7, only_digits-6
           ]).
substring_operator(Delimiters, _, Operator, Bits) :-
    member(Delimiter, Delimiters),
    (   memberchk(Delimiter, [:, =, @])
    ->  First = 3, Last = 5
    ;   Delimiter == '.'
    ->  First = 4, Last = 5
    ;   First = 5, Last = 4
    ),
    (   member(Operator-Bits,
               [ before_first(Delimiter)-4, after_first(Delimiter)-First, after_last(Delimiter)-Last,
                 before_last(Delimiter)-5 ])
    ;   Operator = word_with(Delimiter), ( memberchk(Delimiter, [@, #, $, '%']) -> Bits = 4 ; Bits = 8 )
    ;   member(N-Bits, [2-6, 3-7, 4-8, 5-8, 6-9, -2-8]), Operator = nth_field(Delimiter, N)
    ).
substring_operator(_, Words, Operator, Bits) :-
    member(Word, Words),
    member(Operator-Bits, [after_first(Word)-5, before_first(Word)-6]).
substring_operator(_, _, Operator, Bits) :-
    member(N-Extra, [1-0, -1-1, 2-1, 3-2, -2-3, 4-3]),
    member(Name-Base, [nth_digits-6, nth_letters-7, nth_number-6, nth_word-6]),
    Operator =.. [Name, N],
    Bits is Base + Extra.

transform_operator(_, _, Operator, Bits) :-
    member(Operator-Bits,
           [ first_letter-3, word_initials-4, single_spaced-3, only_capitals-6, only_letters-6, without_zeros-5,
             reversed_text-6, reversed_words-8, count_of_chars-6, count_of_words-6, month_in_words-5,
             month_in_digits-5, without_vowels-8
           ]).
transform_operator(Delimiters, OutputDelimiters, Operator, Bits) :-
    member(New, ['', ' '|OutputDelimiters]),
    (   Operator = slug_with(New), Bits = 8
    ;   member(Old, [' '|Delimiters]), Old \== New, Operator = replaced(Old, New), Bits = 7
    ;   New \== '', member(Operator-Bits, [initials_between(New)-5, humps_split(New)-7])
    ;   New \== '', New \== ' ', atom_concat(New, ' ', Spaced),
        (   Operator = initials_between(Spaced), Bits = 5
        ;   member(Old, [' '|Delimiters]), Operator = replaced(Old, Spaced), Bits = 8
        )
    ).
transform_operator(_, _, Operator, Bits) :-
    between(1, 12, Count),
    member(Operator-Bits,
           [first_chars(Count)-9, last_chars(Count)-9, without_ends(Count, 0)-11, without_ends(0, Count)-11,
            zero_padded(Count)-5]).
transform_operator(_, _, without_ends(1, 1), 12).
transform_operator(_, _, chars_at(Skipped, Count), 13) :-
    between(1, 12, Skipped),
    between(1, 4, Count).

word_replacement(Words, OutputWords, replaced(Old, New), Bits) :-
    member(Old, Words),
    \+ memberchk(Old, OutputWords),
    member(New, OutputWords),
    \+ memberchk(New, Words),
    atom_length(New, Length),
    Bits is 4 + 5 * Length.

%!  case_operator(?Operator, ?Bits) is nondet.
%
%   Operator is a case conversion, which is applied last.

case_operator(in_upper_case, 2).
case_operator(in_lower_case, 2).
case_operator(in_title_case, 2).
case_operator(in_sentence_case, 3).
case_operator(in_swapped_case, 6).

%!  constant_bits(+Char:atom, -Bits:integer) is det.
%
%   Bits is the description length of the constant character Char in a formula.

constant_bits(Char, Bits) :-
    ( user:word_char(Char) -> Bits = 5 ; Bits = 1 ).

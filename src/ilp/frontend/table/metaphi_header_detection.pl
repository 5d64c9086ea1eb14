:- module(metaphi_header_detection, [detect_header/3, may_be_header/3, stated_header/2]).

/** <module> Detects a table's header, and explains why no formula fits

A text header above text rows looks like any other row. It is detected as the row that the formulas do not fit.
*/

:- set_module(base(system)).
:- use_module(library(lists), [intersection/3, last/2, member/2, nextto/3, nth1/3, select/3, subset/2]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(metaphi_cells).
:- use_module(metaphi_formula_search).
:- use_module(metaphi_formula).

max_substring_depth(3).

%!  detect_header(+Names, +All:list, -Result) is det.
%
%   Result is Header-Rows-Explanation, where the last is fits(Kind, Ranked) or none(Reason). Names are those that the
%   table reader found, or null.

detect_header(Names, All, Header-Rows-Explanation) :-
    max_substring_depth(MaxDepth),
    (   Names == null, may_be_header(All, Words, Rest)
    ->  search_formulas(Rest, MaxDepth, Body),
        (   search_formulas(All, MaxDepth, WithFirstRow), is_no_worse(WithFirstRow, Body, Words, Rest)
        ->  Header = none, Rows = All, Outcome = WithFirstRow
        ;   Header = Words, Rows = Rest, Outcome = Body
        )
    ;   stated_header(Names, Header), Rows = All, search_formulas(All, MaxDepth, Outcome)
    ),
    ( Outcome == none -> failure_reason(Rows, Reason), Explanation = none(Reason) ; Explanation = Outcome ).

% A header may fit a formula by chance, so a first row that is unlike the examples must not worsen the formula's rank.
is_no_worse(fits(_, _), none, _, _).
is_no_worse(fits(_, [ranked(RankWith, _, _)|_]), fits(_, [ranked(RankWithout, _, _)|_]), Cells, Rows) :-
    ( resembles_examples(Cells, Rows) -> RankWith =< 2 * RankWithout + 12 ; RankWith =< RankWithout ).

%!  stated_header(+Names, -Header) is det.

stated_header(Names, Header) :-
    ( Names == null -> Header = none ; maplist(atom_string, Header, Names) ).

%!  may_be_header(+All:list, -Header:list(atom), -Rows:list) is semidet.
%
%   The first row, or the one below a title, is all words and has examples below it.

may_be_header(All, Header, Rows) :-
    ( All = [row(_, [_|Empty])|Body], maplist(==(''-null), Empty) -> true ; Body = All ),
    Body = [row(_, Cells)|Rows],
    maplist(text_cell, Cells, Header),
    \+ last(Header, ''),
    once(( member(Row, Rows), is_example(Row) )).

text_cell(Text-null, Text).

is_example(Row) :-
    typed_row(text, Row, example(_, _, _)).

% The cells have every kind of character, such as digits or a full stop, that their column has in all the examples.
resembles_examples(Cells, Rows) :-
    once(findnsols(20, Row, ( member(Row, Rows), is_example(Row) ), Examples)),
    forall(nth1(Column, Cells, Cell),
           ( findall(Pattern,
                     ( member(row(_, Others), Examples), nth1(Column, Others, Text-_), text_pattern(Text, Pattern) ),
                     [First|Patterns]),
             foldl(intersection, Patterns, First, Common),
             text_pattern(Cell, CellPattern),
             subset(Common, CellPattern)
           )).

failure_reason(Rows, Reason) :-
    maplist(typed_row(text), Rows, Typed),
    findall(Inputs-(Line-Output), member(example(Line, Inputs, Output), Typed), Examples),
    msort(Examples, Sorted),
    nextto(Same-(First-One), Same-(Second-Other), Sorted),
    One \== Other,
    !,
    format(string(Reason), "lines ~d and ~d have the same input but different last cells; correct one of them",
           [First, Second]).
failure_reason(Rows, Reason) :-
    include(is_example, Rows, Examples),
    Examples = [row(_, First)|_],
    nth1(Column, First, _),
    once(( member(row(_, Others), Examples), nth1(Column, Others, _-Number), Number \== null )),
    member(row(Line, Cells), Examples),
    nth1(Column, Cells, _-null),
    !,
    format(string(Reason), "line ~d lacks the number of column ~d; complete that row, or empty its last cell",
           [Line, Column]).
failure_reason(Rows, Reason) :-
    outlier_row(Rows, Line, Value),
    !,
    format(string(Reason), "no formula gives every last cell, but one gives all except that of line ~d, where it gives \"~w\"; \c
                            correct or empty that cell", [Line, Value]).
failure_reason(_, "no formula on the other columns gives the last one; look for a typing error, and write numbers without units. \c
             For a column of classes try `metaphi tree`, and for other jobs add a Prolog file with body predicates").

% A formula fitted to three rows may reveal one wrong row among the others. A numeric formula of more than 10 bits is
% more likely a coincidence.
outlier_row(Rows, Line, Value) :-
    include(is_example, Rows, Examples),
    Examples = [A, B, C, D|_],
    select(_, [A, B, C, D], Three),
    search_formulas(Three, 1, fits(Kind, [ranked(_, Bits, Formula)|_])),
    ( Kind == numbers -> Bits =< 10 ; true ),
    findall(RowLine-Computed,
            ( member(Row, Examples),
              typed_row(Kind, Row, example(RowLine, Inputs, Output)),
              ( formula_value(Formula, Inputs, Computed) -> Computed \== Output ; Computed = '' )
            ),
            [Line-Value]).

:- module(metaphi_cells, [table_rows/2, has_numeric_columns/1, typed_row/3, row_goal/4, decimal_format/2, cell_text/4,
                          has_leading_zero/1]).

/** <module> A table's cells as Prolog values, and back

A row is row(Line, Cells), and a cell is Text-Number, with null for the number where its column is text. Read as a Kind,
`text` or `numbers`, a row is example(Line, Inputs, Output) or, if its last cell is empty, unfilled(Line, Inputs).
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, last/2, max_list/2, member/2, min_list/2]).
:- use_module(library(apply), [maplist/3, maplist/4, maplist/5]).

%!  table_rows(+Table:dict, -Rows:list) is det.
%
%   Table is as table_task.h describes it.

table_rows(Table, Rows) :-
    _{lines:Lines, cells:Cells, numbers:Numbers} :< Table,
    maplist(parse_row, Lines, Cells, Numbers, Rows).

parse_row(Line, Strings, Numbers, row(Line, Cells)) :-
    maplist(parse_cell, Strings, Numbers, Cells).

% An integer is parsed from its text, because a float may lose digits.
parse_cell(String, Float, Text-Number) :-
    atom_string(Text, String),
    (   Float == null -> Number = null
    ;   split_string(String, "", "-0123456789", [""]), number_string(Integer, String) -> Number = Integer
    ;   abs(Float) < 1.0e15, Float =:= truncate(Float) -> Number is truncate(Float)
    ;   Number = Float
    ).

%!  has_numeric_columns(+Rows:list) is semidet.
%
%   Every filled output is a number, and its row has a numeric input.

has_numeric_columns(Rows) :-
    forall(( member(Row, Rows), typed_row(numbers, Row, example(_, Inputs, Output)) ),
           ( number(Output), member(Input, Inputs), number(Input) )).

%!  typed_row(+Kind:atom, +Row, -Typed) is det.

typed_row(Kind, row(Line, Cells), Typed) :-
    maplist(cell_value(Kind), Cells, Values),
    once(append(Inputs, [Output], Values)),
    ( Output == '' -> Typed = unfilled(Line, Inputs) ; Typed = example(Line, Inputs, Output) ).

cell_value(Kind, Text-Number, Value) :-
    ( Kind == numbers, Number \== null -> Value = Number ; Value = Text ).

%!  row_goal(+Target:atom, +Inputs:list, ?Output, ?Goal) is semidet.

row_goal(Target, Inputs, Output, Goal) :-
    append(Inputs, [Output], Arguments),
    Goal =.. [Target|Arguments].

%!  has_leading_zero(+Rows:list) is semidet.
%
%   Some numeric cell starts with 0 or + and a digit, so it is probably a code or a telephone number.

has_leading_zero(Rows) :-
    member(row(_, Cells), Rows),
    member(Text-Number, Cells),
    Number \== null,
    atom_chars(Text, [First, Second|_]),
    ( First == '0' ; First == + ),
    char_type(Second, digit(_)),
    !.

%!  decimal_format(+Rows:list, -Decimals:dict) is det.
%
%   Decimals is the format of the numeric outputs: at most `places` digits after the decimal `separator`. It is `fixed`
%   if all outputs have that many digits and some have a trailing zero.

decimal_format(Rows, _{places:Places, fixed:Fixed, separator:Separator}) :-
    findall(Text-Number, ( member(row(_, Cells), Rows), last(Cells, Text-Number), Number \== null ), Outputs),
    (   member(row(_, Cells), Rows), member(Text-Number, Cells), float(Number),
        written_decimals(',', Text-Number, Count), Count > 0
    ->  Separator = ','
    ;   member(Text-Number, Outputs), written_decimals(',', Text-Number, Count), Count > 0
    ->  Separator = ','
    ;   Separator = '.'
    ),
    maplist(written_decimals(Separator), Outputs, Counts),
    max_list(Counts, Places),
    (   Places > 0, min_list(Counts, Places), member(Padded-_, Outputs), sub_atom(Padded, _, 1, 0, '0')
    ->  Fixed = true
    ;   Fixed = false
    ).

% Count is 0 if Separator is a thousands separator in Text.
written_decimals(Separator, Text-Number, Count) :-
    (   atomic_list_concat([_, Digits], Separator, Text),
        atom_length(Digits, Length),
        format(atom(Plain), "~*f", [Length, Number]),
        atomic_list_concat([_, Digits], '.', Plain),
        \+ ( Length =:= 3, Digits == '000', abs(Number) >= 1000, atom_length(Text, TextLength),
             atom_length(Plain, PlainLength), TextLength < PlainLength )
    ->  Count = Length
    ;   Count = 0
    ).

%!  cell_text(+Kind:atom, +Decimals, +Value, -Text:string) is det.
%
%   Text is Value in the format of the table's other outputs.

cell_text(numbers, Decimals, Value, Text) :-
    number(Value),
    !,
    _{places:Places, fixed:Fixed, separator:Separator} :< Decimals,
    ( Fixed == true -> format(atom(Plain), "~*f", [Places, Value]) ; format(atom(Plain), "~w", [Value]) ),
    atomic_list_concat(Parts, '.', Plain),
    atomic_list_concat(Parts, Separator, Localised),
    atom_string(Localised, Text).
cell_text(_, _, Value, Text) :-
    format(string(Text), "~w", [Value]).

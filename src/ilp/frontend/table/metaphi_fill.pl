:- module(metaphi_fill, [ambiguous_row/3]).

/** <module> Filling a table's empty cells with the learned program */

:- set_module(base(system)).
:- use_module(library(lists), [append/3, last/2, member/2, nth1/3]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(metaphi_cells).
:- use_module(metaphi_formula).
:- use_module(metaphi_execution).
:- use_module(metaphi_program).
:- use_module(metaphi_reader, []).
:- use_module(metaphi_table_task).

metaphi_reader:finish_source(table, Table) :-
    load_table(Table).
metaphi_reader:extend_result(table, Result, Json0, Json) :-
    fill_table(Result, Json0, Json).

%!  fill_table(+Result:dict, +Json0:dict, -Json:dict) is det.
%
%   Json is Json0, the JSON of the loaded table's Result, with the keys that table_task.h describes and a usage comment
%   in its program.

fill_table(Result, Json0, Json) :-
    loaded_table(TableTask),
    (   get_dict(program, Result, Program)
    ->  filled_json(TableTask, Program, Json0, Added)
    ;   get_dict(outcome, TableTask, none(Reason))
    ->  Added = _{filled:[], reason:Reason, partial:null}
    ;   Added = _{filled:[]}
    ),
    put_dict(Added, Json0, Json).

filled_json(TableTask, Program, Json, _{program:Text, predicate:Name, filled:Filled, notes:Notes, table:Table}) :-
    _{rows:Rows, kind:Kind, target:Target, header:Header} :< TableTask,
    _{program:ProgramText, notes:Earlier, max_inferences:SearchLimit} :< Json,
    atom_string(Target, Name),
    ( Kind == numbers -> decimal_format(Rows, Decimals) ; Decimals = none ),
    Limit is max(SearchLimit, 10^7),
    with_program(Program,
                 findall(Texts-Status,
                         ( member(Row, Rows), complete_row(Target, Kind-Decimals, Limit, Row, Texts, Status) ), Pairs)),
    pairs_keys_values(Pairs, Completed, Statuses),
    findall(Cell, member(filled(Cell), Statuses), Filled),
    findall(Note, table_note(TableTask, Statuses, Note), Later),
    append(Earlier, Later, Notes),
    column_names(Header, Rows, Names),
    findall(Texts,
            ( member(Texts, Completed) ; get_dict(summaries, TableTask, Summaries), member([_, Texts], Summaries) ),
            AllRows),
    Table = _{names:Names, rows:AllRows},
    usage_comment(TableTask, Names, Completed, Usage),
    string_concat(Usage, ProgramText, Text).

complete_row(Target, Kind-Decimals, Limit, Row, Texts, Status) :-
    Row = row(Line, Cells),
    maplist(cell_string, Cells, Given),
    (   typed_row(Kind, Row, unfilled(_, Inputs))
    ->  (   compute_cell(Target, Inputs, Limit, Value)
        ->  cell_text(Kind, Decimals, Value, Text),
            once(append(Input, [_], Given)),
            append(Input, [Text], Texts),
            ( number(Value) -> JsonValue = Value ; JsonValue = Text ),
            Status = filled(_{row:Line, input:Input, value:JsonValue, cell:Text})
        ;   Texts = Given, Status = no_value(Line)
        )
    ;   Texts = Given, Status = given
    ).

cell_string(Text-_, String) :-
    atom_string(Text, String).

compute_cell(Target, Inputs, Limit, Value) :-
    row_goal(Target, Inputs, Output, Goal),
    Holder = holder(_),
    run_limited(( Goal, nb_setarg(1, Holder, Output) ), Limit, true),
    arg(1, Holder, Value),
    ground(Value).

table_note(TableTask, Statuses, Note) :-
    findall(Line, member(no_value(Line), Statuses), [First|Others]),
    length(Others, Count),
    ( Count =:= 0 -> More = "" ; format(string(More), " or ~D more", [Count]) ),
    get_dict(file, TableTask, File),
    format(string(Note),
           "~w:~d: the program gives no value for this row~w; fill in one such row by hand and learn again",
           [File, First, More]).
table_note(TableTask, _, Note) :-
    _{file:File, summaries:Summaries} :< TableTask,
    member([Line, Cells], Summaries),
    last(Cells, ""),
    format(string(Note), "~w:~d: this row sums up those above, so it is not filled; if it is data, move it up",
           [File, Line]).
table_note(TableTask, _, Note) :-
    _{file:File, header:Header, kind:text, outcome:formulas([ranked(_, _, Formula)|_])} :< TableTask,
    once(append(Inputs, [Cell], Header)),
    formula_value(Formula, Inputs, Value),
    atom_length(Cell, Length),
    Half is max(3, Length // 2),
    sub_atom(Cell, 0, Half, _, Start),
    sub_atom(Value, 0, Half, _, Start),
    format(string(Note),
           "~w: the first row is taken for a header; if it is an example, the program gives \"~w\" there, not \"~w\"",
           [File, Value, Cell]).
table_note(TableTask, Statuses, Note) :-
    maplist(==(given), Statuses),
    _{file:File, rows:Rows} :< TableTask,
    once(( member(row(Line, Cells), Rows), nth1(Column, Cells, ''-_) )),
    format(string(Note), "~w:~d: only the last column is learned and filled; to fill column ~d, move it to the end",
           [File, Line, Column]).
table_note(TableTask, _, Note) :-
    get_dict(file, TableTask, File),
    once(alternative_value(TableTask, Line, _, Value, Other)),
    format(string(Note),
           "~w:~d: the examples leave open whether this row gets \"~w\" or \"~w\"; if the second, fill it in, or learn with --ask",
           [File, Line, Value, Other]).

% A formula ranked within 1 bit of the best gives the value Other instead of Value.
alternative_value(TableTask, Line, Inputs, Value, Other) :-
    _{rows:Rows, kind:Kind, outcome:formulas([ranked(BestRank, _, Best)|Alternatives])} :< TableTask,
    member(ranked(Rank, _, Alternative), Alternatives),
    Rank =< BestRank + 1,
    member(Row, Rows),
    typed_row(Kind, Row, unfilled(Line, Inputs)),
    formula_value(Best, Inputs, Value),
    formula_value(Alternative, Inputs, Other),
    Other \== Value.

%!  ambiguous_row(-Query, -Chosen, -Alternative) is nondet.
%
%   The examples do not determine whether Chosen or Alternative is the answer to Query, the query of an unfilled row.

ambiguous_row(Query, Chosen, Alternative) :-
    loaded_table(TableTask),
    get_dict(target, TableTask, Target),
    alternative_value(TableTask, _, Inputs, Value, Other),
    maplist(row_goal(Target, Inputs), [_, Value, Other], [Query, Chosen, Alternative]).

column_names(none, [row(_, [_|Cells])|_], Names) :-
    !,
    findall(Name, ( nth1(N, Cells, _), format(string(Name), "input ~d", [N]) ; Name = "output" ), Names).
column_names(Header, _, Names) :-
    maplist(atom_string, Header, Names).

% The directive lets the program load in any locale.
usage_comment(TableTask, Names, Table, Usage) :-
    _{rows:Rows, kind:Kind, target:Target} :< TableTask,
    once(( member(Row, Rows), typed_row(Kind, Row, example(_, Inputs, Output)) )),
    row_goal(Target, Inputs, '$VAR'('X'), Call),
    ( Kind == text -> Form = "as atoms or strings" ; Form = "as numbers (a cell of text as an atom)" ),
    (   member(Cells, [Names|Table]), member(Cell, Cells), string_bytes(Cell, Bytes, utf8),
        \+ ( length(Bytes, Size), string_length(Cell, Size) )
    ->  Directive = ":- encoding(utf8).\n"
    ;   Directive = ""
    ),
    format(string(Usage), "~w% Give the cells of a row ~w, and get its last cell:~n% ?- ~W.~n% X = ~q.~n",
           [Directive, Form, Call, [quoted(true), numbervars(true), spacing(next_argument)], Output]).

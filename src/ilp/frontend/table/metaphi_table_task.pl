:- module(metaphi_table_task, [load_table/1, loaded_table/1, unfilled_query/1, revise_table/1, declare_samples/0]).

/** <module> A table as a task

The filled rows become the positive examples of a functional task. Unless another file of the task has body predicates,
the table also brings its own bias: each formula that fits is a metarule, and each operator's resource cost is its
description length, so that the cheapest program is the most probable one.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, last/2, member/2, nth1/3, same_length/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(metaphi_cells).
:- use_module(metaphi_declarations).
:- use_module(metaphi_formula).
:- use_module(metaphi_library).
:- use_module(metaphi_execution).
:- use_module(metaphi_call_graph).
:- use_module(metaphi_request).
:- use_module(metaphi_header_detection).

max_search_inferences(300 000 000).

%!  loaded_table(-TableTask:dict) is semidet.
%
%   The loaded table: its `file`, its `header` (names, or none), its other `rows`, their `kind`, the `target`'s name,
%   its `summaries` as in table_task.h, and the `outcome`: formulas(Ranked), given (by the task's own bias), or
%   none(Reason).

:- dynamic loaded_table/1, declared_fact/1.

%!  load_table(+Table:dict) is det.
%
%   Table is as table_task.h describes it.

load_table(Table) :-
    _{file:File, names:Names, summaries:Summaries} :< Table,
    ( loaded_table(_) -> user_error("~w: a task can have only one table; join the rows in one file", [File]) ; true ),
    atom_string(Name, File),
    register_file_name(Name, Name),
    table_rows(Table, All),
    install_libraries,
    (   ( declares(body_pred(_)) ; declares(prim(_)) )
    ->  apply_task_bias(Names, All, Header, Rows, Kind), Outcome = given
    ;   synthesise_bias(Table, All, Header, Rows, Kind, Outcome)
    ),
    target_name(Header, All, Target),
    declare_table(_{file:File, header:Header, rows:Rows, kind:Kind, target:Target, outcome:Outcome,
                    summaries:Summaries}).

declare_table(TableTask) :-
    assertz(loaded_table(TableTask)),
    _{rows:Rows, kind:Kind, target:Target, outcome:Outcome} :< TableTask,
    declare_examples(Target, Kind, Rows),
    ( Outcome = formulas(Ranked) -> declare_formulas(Target, Rows, Ranked) ; true ).

%!  unfilled_query(-Query) is nondet.
%
%   The goal whose answer fills a row.

unfilled_query(Query) :-
    loaded_table(TableTask),
    _{rows:Rows, kind:Kind, target:Target} :< TableTask,
    member(Row, Rows),
    typed_row(Kind, Row, unfilled(_, Inputs)),
    row_goal(Target, Inputs, _, Query).

%!  revise_table(+Goal) is det.
%
%   Fills the rows that ask for Goal's output, and declares the task again with the formulas that fit now.

revise_table(Goal) :-
    retract(loaded_table(Old)),
    forall(retract(declared_fact(Clause)), erase(Clause)),
    _{header:OldHeader, rows:OldRows, kind:OldKind} :< Old,
    ( OldKind == numbers -> decimal_format(OldRows, Decimals) ; Decimals = none ),
    maplist(revised_row(OldKind, Decimals, Goal), OldRows, All),
    ( OldHeader == none -> Names = null ; Names = OldHeader ),
    synthesise_bias(_{names:Names, parse_warning:null}, All, Header, Rows, Kind, Outcome),
    put_dict(_{header:Header, rows:Rows, kind:Kind, outcome:Outcome}, Old, TableTask),
    declare_table(TableTask).

revised_row(Kind, Decimals, Goal, Row, Revised) :-
    (   typed_row(Kind, Row, unfilled(Line, Inputs)), functor(Goal, Target, _), row_goal(Target, Inputs, Output, Goal)
    ->  Row = row(_, Cells),
        once(append(Given, [_], Cells)),
        cell_text(Kind, Decimals, Output, String),
        atom_string(Text, String),
        ( number(Output) -> Number = Output ; Number = null ),
        append(Given, [Text-Number], Filled),
        Revised = row(Line, Filled)
    ;   Revised = Row
    ).

% Without formulas to test it, the first row is a header if none of its cells is a number.
apply_task_bias(Names, All, Header, Rows, Kind) :-
    (   Names == null, may_be_header(All, Header, Rows) -> true ; stated_header(Names, Header), Rows = All ),
    ( has_numeric_columns(Rows), \+ has_leading_zero(Rows) -> Kind = numbers ; Kind = text ).

synthesise_bias(Table, All, Header, Rows, Kind, Outcome) :-
    load_operators,
    _{names:Names, parse_warning:Warning} :< Table,
    call_limited(metaphi_header_detection:detect_header(Names, All), Header-Rows-Explanation),
    (   Explanation = fits(Kind, Ranked)
    ->  Outcome = formulas(Ranked)
    ;   Warning \== null
    ->  throw(metaphi_error(Warning))
    ;   Kind = text,
        Outcome = Explanation
    ),
    ( var(Rows) -> stated_header(Names, Header), Rows = All ; true ).

% Resolves the operators' libraries first, because a limited call restarts whenever a predicate must be autoloaded.
load_operators :-
    background([strings, arithmetic]),
    install_libraries,
    retractall(user:body_pred(_)),
    findall(Head, ( library_source(Name/Arity, _), functor(Head, Name, Arity) ), Heads),
    reachable_predicates(Heads, [], _).

call_limited(Goal, Result) :-
    Holder = holder(_),
    max_search_inferences(Limit),
    run_limited(metaphi_table_task:store_result(Goal, Holder), Limit, Outcome),
    (   Outcome == true -> arg(1, Holder, Result)
    ;   Outcome = raised(Error)
    ->  exception_text(Error, Cause),
        format(string(Reason), "the search for a formula raised an error: ~w", [Cause]),
        Result = _-_-none(Reason)
    ;   Outcome == stopped -> Result = _-_-none("the search was stopped before a formula was found")
    ;   Result = _-_-none("the search for a formula reached its inference limit; use fewer columns or shorter cells")
    ).

:- public store_result/2.

store_result(Goal, Holder) :-
    call(Goal, Result),
    nb_setarg(1, Holder, Result).

% Target is the last column's name, with a suffix if Prolog or the background already uses that name.
target_name(Header, [row(_, Cells)|_], Target) :-
    length(Cells, Arity),
    (   Header \== none, last(Header, Title), plain_name(Title, Base) -> true ; Base = f ),
    between(0, inf, Attempt),
    (   Attempt =:= 0
    ->  Target = Base
    ;   Attempt =:= 1
    ->  atom_concat(Base, '_of', Target)
    ;   atomic_list_concat([Base, Attempt], '_', Target)
    ),
    functor(Head, Target, Arity),
    \+ current_predicate(user:Target/_),
    \+ predicate_property(user:Head, visible),
    \+ current_op(_, _, Target),
    \+ memberchk(Target,
                 [pos, neg, test_pos, test_neg, sample, resource_cost, func_test, program_cost, pos_cost, neg_cost]),
    !.

plain_name(Title, Name) :-
    atom_codes(Title, Codes),
    maplist(name_code, Codes, Spaced),
    atom_codes(Unnormalised, Spaced),
    normalize_space(atom(Words), Unnormalised),
    atomic_list_concat(Parts, ' ', Words),
    atomic_list_concat(Parts, '_', Name),
    sub_atom(Name, 0, 1, _, First),
    char_type(First, lower),
    forall(member(Code, Codes), Code < 128).

name_code(Code, Plain) :-
    (   between(0'A, 0'Z, Code) -> Plain is Code + 32
    ;   ( between(0'a, 0'z, Code) ; between(0'0, 0'9, Code) ) -> Plain = Code
    ;   Plain = 0'\s
    ).

declare_fact(Fact) :-
    functor(Fact, Name, Arity),
    dynamic(user:Name/Arity),
    assertz(user:Fact, Clause),
    assertz(declared_fact(Clause)).

declare_examples(Target, Kind, Rows) :-
    declare_fact(functional),
    forall(( member(Row, Rows), typed_row(Kind, Row, example(_, Inputs, Output)) ),
           ( row_goal(Target, Inputs, Output, Goal), declare_fact(pos(Goal)) )).

% A formula shorter than the best was outranked on the unfilled rows, which the learner does not see, so it is omitted.
declare_formulas(Target, [row(_, [_|Cells])|_], [ranked(_, BestBits, Best)|Others]) :-
    findall(Formula, ( Formula = Best ; member(ranked(_, Bits, Formula), Others), Bits > BestBits ), Formulas),
    same_length(Cells, Inputs),
    append([Target|Inputs], [Output], Head),
    forall(nth1(Number, Formulas, Formula),
           ( formula_body(Formula, Inputs, Output, Body), declare_fact(metarule(formula(Number), [], Head, Body)) )),
    forall(( member(Formula, Formulas), formula_operator(Formula, Goal-Bits) ),
           ( functor(Goal, Name, Arity), declare_fact(body_pred(Name/Arity)),
             declare_fact(resource_cost(Goal, Bits)) )),
    declare_fact(max_clauses(1)).

%!  declare_samples is det.
%
%   Prepares the loaded table for profiling. An input of size N is the first example's, repeated N times or multiplied
%   by N. The resource costs are removed, because they are description lengths.

declare_samples :-
    loaded_table(TableTask),
    ( get_dict(outcome, TableTask, formulas(_)) -> retractall(user:resource_cost(_, _)) ; true ),
    (   declares(sample(_, _))
    ->  true
    ;   once(user:pos(Example)),
        assertz(user:( sample(Size, Goal) :- metaphi_table_task:scaled_example(Example, Size, Goal) ))
    ).

:- public scaled_example/3.

scaled_example(Example, Size, Goal) :-
    Example =.. [Target|Original],
    maplist(scaled_cell(Size), Original, Cells),
    Goal =.. [Target|Cells].

scaled_cell(Size, Cell, Scaled) :-
    (   number(Cell)
    ->  Scaled is Cell * Size
    ;   findall(Cell, between(1, Size, _), Copies), atomic_list_concat(Copies, ' ', Scaled)
    ).

:- module(metaphi_program, [with_program/2, add_program/1, is_learned/1, declare_reference/1, without_references/1,
                            read_program/4, literal_count/2]).

/** <module> Programs: reading and loading them

A program is a list of clauses and directives.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/2]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_input).
:- use_module(metaphi_interpreted).
:- use_module(metaphi_library).
:- reexport(metaphi_printing).
:- use_module(metaphi_wrappers).

:- meta_predicate with_program(+, 0), without_references(0).

:- dynamic reference/1.

%!  with_program(+Program:list, :Goal) is semidet.
%
%   Runs Goal once with the program compiled into user, as if it were appended to the task. It replaces any
%   reference definition.

with_program(Program, Goal) :-
    (   reference(_), Program \== []
    ->  without_references(with_program(Program, Goal))
    ;   setup_call_cleanup(load_program(Program, Undo), once(Goal), maplist(call, Undo))
    ).

%!  add_program(+Program:list) is det.

add_program(Program) :-
    forall(( member(Term, Program), clause_indicator(Term, Indicator), \+ is_learned(Indicator) ),
           ( forall(retract(reference(Indicator)), remove_definition(Indicator, _)), assertz(is_learned(Indicator)) )),
    load_program(Program, _).

%!  is_learned(?Indicator) is nondet.
%
%   add_program/1 has defined the predicate.

:- dynamic is_learned/1.

%!  declare_reference(+Indicator) is det.
%
%   The task's clauses for this target only label examples.

declare_reference(Indicator) :-
    ( reference(Indicator) -> true ; assertz(reference(Indicator)) ).

%!  without_references(:Goal) is semidet.
%
%   Runs Goal once with the reference definitions removed, and then restores them.

without_references(Goal) :-
    setup_call_cleanup(findall(Definition, ( retract(reference(Indicator)), remove_definition(Indicator, Definition) ), Removed),
                       once(Goal),
                       maplist(restore_definition, Removed)).

remove_definition(Name/Arity, definition(Name/Arity, Clauses, Directives)) :-
    functor(Head, Name, Arity),
    findall((Head :- Body), clause(user:Head, Body), Clauses),
    (   predicate_property(user:Head, tabled)
    ->  Directives = [(:- table(Name/Arity))],
        stop_tabling(Name/Arity)
    ;   Directives = []
    ),
    dynamic(user:Name/Arity),
    retractall(user:Head),
    abolish(user:Name/Arity).

restore_definition(definition(Indicator, Clauses, Directives)) :-
    append(Directives, Clauses, Program),
    load_program(Program, _),
    assertz(reference(Indicator)).

load_program(Program, Undo) :-
    findall(Indicator, ( member(Term, Program), clause_indicator(Term, Indicator) ), WithDuplicates),
    sort(WithDuplicates, Indicators),
    foldl(make_redefinable, Indicators, [], Opened),
    foldl(load_term, Program, Opened, Undo).

%!  literal_count(+Program:list, -Literals:integer) is det.
%
%   Heads count too, as they do in Popper.

literal_count(Program, Count) :-
    findall(x, ( member(Clause, Program), Clause \= (:- _), has_literal(Clause) ), Literals),
    length(Literals, Count).

has_literal(Term) :-
    (   nonvar(Term), ( Term = (First :- Other) ; Term = (First, Other) )
    -> ( has_literal(First) ; has_literal(Other) ) ; Term \== true ).

make_redefinable(Name/Arity, Undo0, Undo) :-
    functor(Head, Name, Arity),
    (   current_predicate(user:Name/Arity), \+ predicate_property(user:Head, imported_from(_))
    ->  Undo = Undo0
    ;   Undo = [abolish(user:Name/Arity)|Undo0],
        redefine_system_predicate(user:Head)
    ),
    dynamic(user:Name/Arity).

load_term((:- table(Indicators)), Undo, [stop_tabling(Indicators)|Undo]) :-
    !,
    table(user:Indicators).
% A program that was written to stand alone is measured for its predicates, not run as a script.
load_term((:- Directive), Undo, Undo) :-
    memberchk(Directive, [module(_, _), encoding(_), initialization(_), initialization(_, _)]),
    !.
load_term((:- Directive), Undo, Undo) :-
    !,
    ignore(user:Directive).
load_term(Clause, Undo, [erase(Reference)|Undo]) :-
    assertz(user:Clause, Reference).

stop_tabling(Indicators) :-
    forall(( current_predicate(user:Name/Arity), functor(Head, Name, Arity),
             predicate_property(user:Head, tabled) ),
           retain_wrapper(user:Head, table)),
    untable(user:Indicators).

%!  read_program(+Name:text, +Text:string, -Program:list, -Size:integer) is det.
%
%   Reads a program's text; errors call it Name. Size counts the clauses before the line
%   "% background". The clauses after it are kept only where the task does not define them already.

read_program(Name, Text, Program, Size) :-
    install_libraries,
    define_interpreted(_),
    (   member(Separator, ["\n% background\n", "\n% background\r\n"]), sub_string(Text, Before, _, _, Separator)
    ->  true
    ;   string_length(Text, Before)
    ),
    with_input(text(Name, Text), In, program_terms(In, Name, Before, Learned, Background)),
    findall(Indicator, ( member(Term, Learned), clause_indicator(Term, Indicator) ), Clauses),
    length(Clauses, Size),
    exclude(is_already_defined, Background, Missing),
    append(Learned, Missing, Program).

program_terms(In, Name, Boundary, Learned, Background) :-
    catch(read_term(In, Term, [module(user), term_position(Position)]),
          error(syntax_error(Detail), stream(_, Line, _, _)),
          throw_syntax_error(Name:Line, Detail)),
    (   Term == end_of_file
    ->  Learned = [],
        Background = []
    ;   program_clause(Term, Name, Position, Clause),
        stream_position_data(char_count, Position, Offset),
        (   Offset < Boundary
        ->  Learned = [Clause|Learned1], Background = Background1
        ;   Learned = Learned1, Background = [Clause|Background1]
        ),
        program_terms(In, Name, Boundary, Learned1, Background1)
    ).

program_clause(Term, Name, Position, Clause) :-
    (   nonvar(Term), Term = (_ --> _) -> dcg_translate_rule(Term, Clause) ; Clause = Term ),
    (   callable(Clause),
        \+ ( ( Clause = (Head :- _) -> true ; Clause \= (:- _), Head = Clause ),
             ( \+ callable(Head) ; predicate_property(system:Head, iso) ) )
    ->  true
    ;   stream_position_data(line_count, Position, Line),
        error_at(Name:Line, "this is not a clause, or it redefines a built-in", [])
    ).

is_already_defined(Term) :-
    clause_indicator(Term, Name/Arity),
    functor(Head, Name, Arity),
    declares(Head).

:- module(metaphi_popper, [read_bias/2]).

/** <module> Popper's task directories

bk.pl and exs.pl are Prolog, and are loaded as task files. bias.pl is a clingo program, which gringo grounds. Those of
its constraints that are simple limits are rewritten as rules, so that they become facts too.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, member/2, nth1/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(metaphi_asp).
:- autoload(metaphi_prolog(metaphi_constraints), [recognise_constraint/3, mentions_hypothesis/1]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_gringo).
:- use_module(metaphi_input, [input_text/2]).
:- use_module(metaphi_reader, []).
:- use_module(metaphi_request).

metaphi_reader:source_files(popper, Input, Files) :-
    atom_string(Directory, Input),
    open_directory(Directory, Files).
metaphi_reader:source_fact(popper, Fact, Location) :-
    bias_fact(Fact, Location).
metaphi_reader:source_note(popper, Note) :-
    bias_note(Note).

%!  bias_fact(?Fact, ?Location) is nondet.
%
%   The bias file states or derives Fact. A constraint gives type_limit(Type, Relation, N), max_occurrences(Name, N) or
%   needs_recursion(Name, Arity).

:- dynamic bias_fact/2.

%!  bias_note(?Note:string) is nondet.

:- dynamic bias_note/1.

:- dynamic bias_source/2, parsed_source/1.

is_bias_declaration(Indicator) :-
    member(Indicator, [ head_pred/2, body_pred/2, type/2, direction/2, unique_type/1, max_vars/1, max_body/1, max_clauses/1,
                        max_literals/1, enable_recursion/0, enable_pi/0, non_datalog/0, functional/0 ]).

%!  open_directory(+Directory:atom, -Files:list(atom)) is det.
%
%   Reads the bias in Directory, declares its body predicates, and gives the files that are left to load.

open_directory(Directory, [Background, Examples]) :-
    ( bias_fact(_, _) -> user_error("~w: is a second directory; give one at a time", [Directory]) ; true ),
    maplist(directory_file(Directory), ['bias.pl', 'bk.pl', 'exs.pl'], [Bias, Background, Examples]),
    input_text(Bias, Text),
    read_bias(_{name:Bias, text:Text}, _),
    declare_background_file(Background, Examples),
    forall(bias_fact(body_pred(Name, Arity), Location), declare_body(Name, Arity, Location)),
    forall(bias_fact(functional, _), assertz(metagol:functional)).

directory_file(Directory, Name, File) :-
    ( sub_atom(Directory, _, _, 0, /) -> atom_concat(Directory, Name, File) ; atomic_list_concat([Directory, /, Name], File) ),
    (   exists_file(File), access_file(File, read)
    ->  true
    ;   user_error("~w: is a directory without ~w; give a task file, or a Popper directory with bias.pl, bk.pl and exs.pl",
                   [Directory, Name])
    ).

declare_body(Name, Arity, Location) :-
    (   atom(Name), integer(Arity), Arity >= 0
    ->  assertz(user:body_pred(Name/Arity), Clause),
        set_clause_location(Clause, Location)
    ;   add_note(Location, "~p names no predicate, so it is ignored; write body_pred(Name,Arity)", [body_pred(Name, Arity)])
    ).

add_note(Location, Format, Arguments) :-
    format_at(Location, Format, Arguments, Note),
    ( bias_note(Note) -> true ; assertz(bias_note(Note)) ).

%!  read_bias(+Source:dict, -FactCount:integer) is det.
%
%   Makes bias_fact/2 and bias_note/1 those of the Source's text, whose messages use its name.

read_bias(Source, FactCount) :-
    _{name:Name, text:Given} :< Source,
    atom_string(File, Name),
    forall(member(Table, [bias_fact(_, _), bias_note(_), bias_source(_, _), parsed_source(_)]), retractall(Table)),
    normalise_line_ends(Given, Text),
    assertz(bias_source(File, Text)),
    findall(Location-Body, source_rule(Location, [], Body), Constraints),
    findall(Rule, ( nth1(Index, Constraints, Constraint), translate_constraint(Index, Constraint, Rule) ), Rules),
    atomic_list_concat(Rules, Prefix),      % on line 1, so that gringo's line numbers are those of Text
    string_concat(Prefix, Text, Program),
    ground_program(File, Program, Statements, Warnings),
    forall(member(Warning, Warnings), assertz(bias_note(Warning))),
    forall(member(statement(_, Head, Body), Statements), add_ground_statement(Head, Body, Constraints)),
    forall(( source_rule(Location, [_|_], Body), mentions_hypothesis(Body) ), warn_skipped("rule on the shape of clauses", Location)),
    forall(( bias_fact(enable_pi, _), retract(bias_fact(needs_recursion(_, _), Location)) ), warn_skipped("constraint", Location)),
    warn_unused_predicates,
    ( bias_fact(head_pred(_, _), _) -> true ; error_at(File:1, "no target is declared; add head_pred(Name,Arity)", []) ),
    predicate_property(bias_fact(_, _), number_of_clauses(FactCount)).

normalise_line_ends(Given, Text) :-
    atomic_list_concat(Lines, '\r\n', Given),
    atomic_list_concat(Lines, '\n', Joined),
    split_string(Joined, "\r", "", Parts),
    atomic_list_concat(Parts, '\n', Text).

% Fails, with a note, if the constraint is not a limit.
translate_constraint(Index, Location-Body, Rule) :-
    (   recognise_constraint(Body, Limit, Conditions)
    ->  findall([;|Condition], member(Condition, Conditions), Separated),
        append([[metaphi_limit, '(', Index, ','], Limit, [')', :-, '#true']|Separated], Tokens),
        atomic_list_concat(Tokens, ' ', Unterminated),
        atom_concat(Unterminated, '. ', Rule)
    ;   warn_skipped("constraint", Location),
        fail
    ).

warn_skipped(Kind, Location) :-
    add_note(Location, "this ~w is not honoured, so more clauses are searched than it allows", [Kind]).

add_ground_statement(Head, Body, Constraints) :-
    (   Body == [], parse_atom(Head, Fact)
    ->  (   Fact = metaphi_limit(Index, Limit)
        ->  nth1(Index, Constraints, Location-_),
            add_limit(Limit, Location)
        ;   assertz(bias_fact(Fact, deferred(metaphi_popper:locate_fact(Fact))))
        )
    ;   Head \= ['#show'|_], member(Name, Head), is_bias_declaration(Name/_)
    ->  (   source_statement(Location, Source, SourceBody), memberchk(Name, Source), \+ ( SourceBody == [], parse_atom(Source, _) )
        ->  true
        ;   locate_name(Name, Location)
        ),
        add_note(Location, "grounding does not decide this ~w, so it is ignored; write facts and stratified rules", [Name])
    ;   Head = [metaphi_limit, '(', Digits|_]
    ->  atom_number(Digits, Index),
        nth1(Index, Constraints, Location-_),
        warn_skipped("constraint", Location)
    ;   true
    ).

add_limit(Limit, Location) :-
    functor(Limit, _, Arity),
    arg(Arity, Limit, Count),
    ( integer(Count), Count >= 0 -> assertz(bias_fact(Limit, Location)) ; warn_skipped("constraint", Location) ).

% One note for each predicate that is no declaration, and that no rule or constraint reads.
warn_unused_predicates :-
    findall(Name/Arity-Fact,
            ( bias_fact(Fact, deferred(_)), functor(Fact, Name, Arity), \+ is_bias_declaration(Name/Arity) ),
            Pairs),
    sort(1, @<, Pairs, FirstFacts),
    forall(( member(Name/Arity-Fact, FirstFacts), \+ is_read(Name/Arity) ),
           ( locate_fact(Fact, Location),
             (   is_bias_declaration(Other/OtherArity), ( Other == Name ; dwim_match(Name, Other) )
             ->  format(string(Suggestion), "; did you mean ~q?", [Other/OtherArity])
             ;   Suggestion = ""
             ),
             add_note(Location, "~q has no effect: it is no declaration, and no rule reads it~w", [Name/Arity, Suggestion])
           )).

is_read(Name/_) :-
    \+ is_bias_declaration(Name/_),
    source_statement(_, Head, Body),
    ( memberchk(Name, Body) ; Name == (-), Body \== [] ; memberchk(:, Head), memberchk(Name, Head) ),
    !.

% The source text

% Most bias files have only facts, and are split only if a message needs a line number.
source_rule(Location, Head, Body) :-
    bias_source(_, Text),
    once(( sub_atom(Text, _, _, _, :-) ; sub_atom(Text, _, _, _, '#include') )),
    source_statement(Location, Head, Body),
    Body \== [].

source_statement(Location, Head, Body) :-
    (   parsed_source(Statements)
    ->  true
    ;   bias_source(File, Text),
        findall(Statement, file_statement(File, Text, [File], Statement), Statements),
        assertz(parsed_source(Statements))
    ),
    member(statement(Location, Head, Body), Statements).

% gringo looks for an included file in its working directory, which is that of bias.pl, and then beside the includer.
file_statement(File, Text, Ancestors, Statement) :-
    split_statements(Text, Statements),
    member(statement(Line, Head, Body), Statements),
    (   Head = ['#include'|Argument]
    ->  parse_atom(Argument, Name),
        atom(Name),
        bias_source(Root, _),
        once(( member(Sibling, [Root, File]), resolve_path(Sibling, Name, Included), exists_file(Included) )),
        \+ ( member(Ancestor, Ancestors), same_file(Ancestor, Included) ),
        input_text(Included, IncludedText),
        file_statement(Included, IncludedText, [Included|Ancestors], Statement)
    ;   Statement = statement(File:Line, Head, Body)
    ).

:- public locate_fact/2.

% The statement whose head matches Fact or, as with a pool or a constant, the first with its name and first argument.
locate_fact(Fact, Location) :-
    Fact =.. [Name|Arguments],
    (   source_statement(Location, Head, _), Head = [Name|_], parse_atom(Head, Fact)
    ->  true
    ;   Arguments = [First|_], atom(First), source_statement(Location, [Name|Tokens], _), memberchk(First, Tokens)
    ->  true
    ;   locate_name(Name, Location)
    ).

locate_name(Name, Location) :-
    ( source_statement(Location, Head, _), memberchk(Name, Head) -> true ; bias_source(File, _), Location = File:1 ).

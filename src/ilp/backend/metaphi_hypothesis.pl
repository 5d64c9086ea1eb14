:- module(metaphi_hypothesis, [decode_program/4, substitutions_program/3, count_clauses/2, hypothesis_size/2, size_unit/2]).

/** <module> Decoding the engine's programs as Prolog clauses

Invented predicates are numbered and printed in depth-first order of their first call.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, list_to_set/2, member/2, nth0/3, nth1/3, reverse/2, subtract/3]).
:- use_module(library(apply), [exclude/3, foldl/4, include/3, maplist/3]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_interpreted).
:- use_module(metaphi_problem).
:- use_module(metaphi_program).

%!  decode_program(+EncodedClauses:list, +Tabled:integer, -Program:list, -Substitutions:list) is det.
%
%   EncodedClauses are the engine's c(Template, Head, Values) for the current problem. Substitutions is
%   the program as Metagol gives it: sub(Metarule, Predicate, Arity, Values), last clause first.

decode_program(EncodedClauses, Tabled, Program, Substitutions) :-
    current_problem(task, Task),
    current_problem(invented, Names),
    get_dict(targets, Task, Targets),
    findall(Name, member(Name/_, Targets), WithDuplicates),
    list_to_set(WithDuplicates, Roots),
    foldl(visit_predicate(EncodedClauses), Roots, [], Reversed),
    reverse(Reversed, Visited),
    subtract(Visited, Roots, Invented),
    findall(Old-New, ( nth1(Position, Invented, Old), nth1(Position, Names, New) ), Renaming),
    findall(Sub-Clause,
            ( member(Head, Visited), member(c(Number, Head, Values), EncodedClauses),
              decode_clause(Number, Values, Renaming, Sub, Clause) ),
            Pairs),
    findall(Sub, member(Sub-_, Pairs), Subs),
    findall(Clause, member(_-Clause, Pairs), Clauses),
    findall(table(Indicator), ( Tabled =:= 1, recursive_predicate(Clauses, Indicator) ), Tables),
    findall(discontiguous(Name/Arity),
            ( member(Name/Arity, Targets), functor(Head, Name, Arity), declares(Head), memberchk(sub(_, Name, Arity, _), Subs) ),
            Discontiguous),
    findall((:- Directive), ( member(Directive, Tables) ; member(Directive, Discontiguous) ), Directives),
    append(Directives, Clauses, Program),
    append(Tables, Subs, Forward),
    reverse(Forward, Substitutions).

visit_predicate(EncodedClauses, Name, Visited0, Visited) :-
    (   atom(Name), \+ memberchk(Name, Visited0), memberchk(c(_, Name, _), EncodedClauses)
    ->  findall(Value, ( member(c(_, Name, Values), EncodedClauses), member(Value, Values) ), Called),
        foldl(visit_predicate(EncodedClauses), Called, [Name|Visited0], Visited)
    ;   Visited = Visited0
    ).

decode_clause(0, Values, Renaming, sub(grown, Self, Arity, [Head|Body]), Clause) :-
    !,
    maplist(rename_symbol(Renaming), Values, Encoded),
    decode_literals(Encoded, _, [Head|Body]),
    Head = [Self|Arguments],
    length(Arguments, Arity),
    literals_clause(Head, Body, Clause).
decode_clause(Number, Values, Renaming, sub(Name, Self, Arity, Substitutions), Clause) :-
    current_problem(templates, Templates),
    arg(Number, Templates, template(_, Source)),
    copy_term(Source, source(Name, Substitutions, Metavariables, [Self|Arguments]-Body, _)),
    maplist(rename_symbol(Renaming), Values, Metavariables),
    length(Arguments, Arity),
    literals_clause([Self|Arguments], Body, Clause).

decode_literals([], _, []).
decode_literals([Name|Encoded], Variables, [[Name|Arguments]|Literals]) :-
    decode_arguments(Encoded, Variables, Arguments, Rest),
    decode_literals(Rest, Variables, Literals).

decode_arguments(Encoded, Variables, Arguments, Rest) :-
    (   Encoded = [Number|Remaining], integer(Number)
    ->  nth0(Number, Variables, Variable),
        Arguments = [Variable|Others],
        decode_arguments(Remaining, Variables, Others, Rest)
    ;   Arguments = [],
        Rest = Encoded
    ).

rename_symbol(Renaming, Value, New) :-
    ( atom(Value), memberchk(Value-Name, Renaming) -> New = Name ; New = Value ).

literals_clause(HeadLiteral, Literals, Clause) :-
    Head =.. HeadLiteral,
    maplist(literal_goal, Literals, Goals),
    ( Goals == [] -> Clause = Head ; goals_body(Goals, Body), Clause = (Head :- Body) ).

% If no clause is recursive, the recursion passes through the background, and the first target is tabled.
recursive_predicate(Clauses, Name/Arity) :-
    findall(Name0/Arity0, ( member(Clause, Clauses), clause_parts(Clause, Head, _), functor(Head, Name0, Arity0) ), WithDuplicates),
    list_to_set(WithDuplicates, Indicators),
    include(calls_itself(Clauses), Indicators, Cyclic),
    ( Cyclic == [] -> Indicators = [Name/Arity|_] ; member(Name/Arity, Cyclic) ).

calls_itself(Clauses, Name/_) :-
    has_call_path(Clauses, Name, [], Name),
    !.

has_call_path(Clauses, From, Ancestors, To) :-
    member(Clause, Clauses),
    clause_parts(Clause, Head, Body),
    functor(Head, From, _),
    subterm_name(Body, Next),
    ( Next == To ; \+ memberchk(Next, [From|Ancestors]), has_call_path(Clauses, Next, [From|Ancestors], To) ).

subterm_name(Term, Name) :-
    callable(Term),
    ( functor(Term, Name, _) ; compound(Term), arg(_, Term, Argument), subterm_name(Argument, Name) ).

clause_parts(Clause, Head, Body) :-
    ( Clause = (Head0 :- Body0) -> Head = Head0, Body = Body0 ; Head = Clause, Body = true ).

%!  substitutions_program(+Metarules:list, +Substitutions:list, -Program:list) is semidet.
%
%   Program is the program for which decode_program/4 gives Substitutions.

substitutions_program(Metarules, Substitutions, Program) :-
    reverse(Substitutions, Forward),
    maplist(substitution_clause(Metarules), Forward, Program).

substitution_clause(_, table(Indicator), (:- table(Indicator))).
substitution_clause(_, sub(grown, _, _, Literals), Clause) :-
    Literals = [[_|_]|_],
    !,
    copy_term(Literals, [Head|Body]),
    literals_clause(Head, Body, Clause).
substitution_clause(Metarules, sub(Name, _, _, Values), Clause) :-
    memberchk(metarule(Name, Substitutions, Head, Body, _, _, _), Metarules),
    copy_term(Substitutions-Head-Body, Values-HeadLiteral-Literals),
    literals_clause(HeadLiteral, Literals, Clause).

%!  count_clauses(+Program:list, -Clauses:integer) is det.

count_clauses(Program, Size) :-
    exclude(subsumes_term((:- _)), Program, Clauses),
    length(Clauses, Size).

%!  size_unit(+Task:dict, -Unit:atom) is det.

size_unit(Task, Unit) :-
    ( get_dict(bias, Task, _) -> Unit = literals ; Unit = clauses ).

%!  hypothesis_size(+Program:list, -Size:integer) is det.
%
%   Size is in the unit of the current problem: clauses or literals.

hypothesis_size(Program, Size) :-
    current_problem(task, Task),
    ( size_unit(Task, literals) -> literal_count(Program, Size) ; count_clauses(Program, Size) ).

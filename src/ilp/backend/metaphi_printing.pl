:- module(metaphi_printing, [program_text/2, clause_text/2, clause_indicator/2]).

/** <module> Printing a program, with the background that it needs */

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(metaphi_clause).
:- use_module(metaphi_declarations).
:- use_module(metaphi_interpreted).
:- use_module(metaphi_library).
:- use_module(metaphi_call_graph).

%!  clause_indicator(+Term, -Indicator) is semidet.
%
%   Fails for a directive.

clause_indicator(Term, Name/Arity) :-
    Term \= (:- _),
    ( Term = (Head :- _) -> true ; Head = Term ),
    functor(Head, Name, Arity).

%!  program_text(+Program:list, -Text:string) is det.
%
%   The program as it is printed, followed by the interpreted and library background that it needs
%   to run beside the task in plain Prolog.

program_text(Program, Text) :-
    maplist(clause_text, Program, Lines),
    background_lines(Program, Background),
    (   Background == [] -> All = Lines ; append(Lines, ["\n% background"|Background], All) ),
    with_output_to(string(Text), ( write_double_quotes_flag(Program), forall(member(Line, All), format("~w~n", [Line])) )).

% There is no other way to write a string where the task has given double quotes another meaning.
write_double_quotes_flag(Program) :-
    (   \+ current_prolog_flag(user:double_quotes, string), constant_in(Program, Constant), string(Constant)
    ->  format(":- set_prolog_flag(double_quotes, string).~n")
    ;   true
    ).

background_lines(Program, Lines) :-
    (   ( generated_clause(_, _) ; library_source(_, _) )
    ->  findall(Indicator, ( member(Term, Program), clause_indicator(Term, Indicator) ), Learned),
        findall(Goal, root_goal(Program, Goal), Goals),
        close_over_named_predicates(Goals, Learned, Needed),
        findall(Line, ( member(user:Indicator, Needed), background_line(Indicator, Line) ), Lines)
    ;   Lines = []
    ).

% Beside the program's own calls: those by which the task generates, checks and measures its examples.
root_goal(Program, Body) :-
    member(Clause, Program),
    Clause = (_ :- Body).
root_goal(_, Goal) :-
    member(Goal, [pos(_), neg(_), test_pos(_), test_neg(_), func_test(_, _, _), resource_cost(_, _)]),
    declares(Goal).
root_goal(_, body_pred(_)) :-
    library_source(resource_cost/2, _).

% A predicate may also be called because its name is passed as an argument.
close_over_named_predicates(Goals, Learned, Needed) :-
    reachable_predicates(Goals, Learned, Reachable),
    findall(Head,
            ( (   member(Term, Goals)
              ;   member(user:Indicator, Reachable), appended_clause(Indicator, Term)
              ),
              constant_in(Term, Name),
              once(appended_clause(Name/_, _)),
              current_predicate(user:Name/Arity),
              \+ memberchk(user:Name/Arity, Reachable),
              functor(Head, Name, Arity)
            ),
            Named),
    (   Named == [] -> Needed = Reachable ; append(Named, Goals, More), close_over_named_predicates(More, Learned, Needed) ).

appended_clause(Name/Arity, (Head :- Body)) :-
    ( generated_clause(Name/Arity, _) ; library_source(Name/Arity, _) ),
    !,
    functor(Head, Name, Arity),
    unqualified_clause(user:Head, Body).

background_line(Indicator, Line) :-
    (   library_source(Indicator, Line)
    ;   generated_clause(Indicator, Clause), clause_text(Clause, Line)
    ).

%!  clause_text(+Clause, -Text:string) is det.
%
%   Text is one line that reads back as Clause. It has the standard operators, unless the task's would change its meaning.

clause_text(Clause0, Text) :-
    copy_term(Clause0, Clause, _),
    term_variables(Clause, Variables),
    term_singletons(Clause, Singletons),
    foldl(name_variable(Singletons), Variables, Names, 0, _),
    Options = [quoted(true), variable_names(Names), priority(999)],
    with_output_to(string(Standard), write_clause(Clause, [module(system)|Options])),
    (   reads_identically(Standard)
    ->  Line = Standard
    ;   with_output_to(string(Line), write_clause(Clause, [module(user)|Options]))
    ),
    split_string(Line, "", "\n", [Text]).

reads_identically(Text) :-
    catch(( term_string(Intended, Text, [module(system)]), term_string(Read, Text, [module(user)]) ), error(_, _), fail),
    Intended =@= Read.

name_variable(Singletons, Variable, Name = Variable, Number, Next) :-
    (   member(Single, Singletons), Single == Variable
    ->  Name = '_',
        Next = Number
    ;   format(atom(Name), "~W", ['$VAR'(Number), [numbervars(true)]]),
        Next is Number + 1
    ).

write_clause((:- Directive), Options) :-
    !,
    Directive =.. [Name, Argument],
    format(":- ~q ", [Name]),
    write_body(Argument, Options).
write_clause((Head :- Body), Options) :-
    Body \== true,
    !,
    write_term(Head, Options),
    write(' :- '),
    write_body(Body, Options).
write_clause(Clause, Options) :-
    ( Clause = (Head :- true) -> true ; Head = Clause ),
    write_body(Head, Options).

write_body(Body, Options) :-
    (   nonvar(Body), Body = (Goal, Rest)
    ->  write_term(Goal, Options),
        write(', '),
        write_body(Rest, Options)
    ;   write_term(Body, [fullstop(true), nl(true)|Options])
    ).

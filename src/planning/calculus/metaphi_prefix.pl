:- module(metaphi_prefix, [prefix_clauses/2, prefix_expression/2]).

/** <module> Parser for the prefix notation of Eberbach's paper

Both exported predicates throw prefix_error(Line, Text). A form is Line-list(Forms) or Line-word(Atom).
*/

:- set_module(base(system)).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).

%!  prefix_clauses(+Text:string, -Clauses:list) is det.
%
%   Clauses holds Line-Fact for each definition, estimate and search form, and for the one expression that is
%   none of these, which is main/1.

prefix_clauses(Text, Clauses) :-
    parse_forms(Text, Forms),
    maplist(form_clause, Forms, Clauses),
    (   append(_, [_-main(_)|Later], Clauses),
        member(Line-main(_), Later)
    ->  throw(prefix_error(Line, "a second expression to plan; join them, as in (. P Q)"))
    ;   true
    ).

%!  prefix_expression(+Text:string, -Process) is det.

prefix_expression(Text, Process) :-
    (   parse_forms(Text, [Form])
    ->  term(Form, Process, [], _)
    ;   throw(prefix_error(1, "a string must hold one expression, such as \"(? a b)\""))
    ).

parse_forms(Text, Forms) :-
    string_codes(Text, Codes),
    phrase(forms(0, 1, End, Forms), Codes, Rest),
    (   Rest == [] -> true ; throw(prefix_error(End, "unmatched ); remove it")) ).

forms(Depth, Line, End, Forms) -->
    (   ( "\r\n" ; "\n" ; "\r" )
    ->  { Next is Line + 1 },
        forms(Depth, Next, End, Forms)
    ;   [Code], { code_type(Code, space) }
    ->  forms(Depth, Line, End, Forms)
    ;   ( ";" ; "%" )
    ->  rest_of_line,
        forms(Depth, Line, End, Forms)
    ;   "("
    ->  {   Depth < 1000
        ->  Inner is Depth + 1
        ;   throw(prefix_error(Line, "nested more than 1000 deep; name the subexpressions with :="))
        },
        forms(Inner, Line, Next, Operands),
        (   ")" -> [] ; { throw(prefix_error(Line, "this ( is never closed; add a )")) } ),
        { Forms = [Line-list(Operands)|Later] },
        forms(Depth, Next, End, Later)
    ;   word([Code|Codes])
    ->  { atom_codes(Word, [Code|Codes]), Forms = [Line-word(Word)|Later] },
        forms(Depth, Line, End, Later)
    ;   { End = Line, Forms = [] }
    ).

rest_of_line --> ( [Code], { Code \== 0'\n, Code \== 0'\r } -> rest_of_line ; [] ).

word(Codes) -->
    (   [Code], { \+ code_type(Code, space), \+ memberchk(Code, `();%`) }
    ->  { Codes = [Code|Later] },
        word(Later)
    ;   { Codes = [] }
    ).

form_clause(Line-Form, Line-Clause) :-
    (   Form = list([_-word(:=)|Operands])
    ->  foldl(term, Operands, Terms, [], _),
        (   Terms = [Head, Body], callable(Head)
        ->  ( ( number(Body) ; Body == inf ) -> Clause = action(Head, Body) ; Clause = def(Head, Body) )
        ;   throw(prefix_error(Line, ":= takes a call and its body or cost, as in (:= (f X) (. a b)) or (:= a 2)"))
        )
    ;   Form = list([_-word(search)|Operands])
    ->  maplist(setting, Operands, Settings),
        Clause = search(Settings)
    ;   term(Line-Form, Term, [], _),
        ( subsumes_term(estimate(_, _), Term) -> Clause = Term ; Clause = main(Term) )
    ).

setting(Form, Setting) :-
    (   Form = _-list([_-word(Omega)|Operands]),
        memberchk(Omega, [omega, 'Ω'])
    ->  foldl(term, Operands, Actions, [], _),
        ( Actions == [all] -> Setting = omega(all) ; Setting = omega(Actions) )
    ;   term(Form, Setting, [], _)
    ).

%   term(+Form, -Term, +Variables, -MoreVariables)

term(Line-list(Forms), Term) -->
    (   { Forms = [_-word(+)|Operands] }
    ->  foldl(weighted_operand, Operands, Terms),
        { Term = choice(Terms) }
    ;   { Forms = [_-word(Word)|Operands] }
    ->  foldl(term, Operands, Terms),
        (   { variable_name(Word), Operands == [] }
        ->  term(Line-word(Word), Term)
        ;   { build_application(Word, Terms, Term) }
        ->  []
        ;   { format(string(Text), "~w cannot take these arguments; see the notation in the manual", [Word]),
              throw(prefix_error(Line, Text))
            }
        )
    ;   { throw(prefix_error(Line, "an operator or a name must follow (; for a sequence write (. P Q)")) }
    ).
term(_-word(Word), Term) -->
    (   { Word == '_' }
    ->  []
    ;   { constant(Word, Term) }
    ->  []
    ;   { variable_name(Word) }
    ->  variable(Word, Term)
    ;   { strip_negation(Word, Name) -> Term = neg(Name) ; Term = Word }
    ).

weighted_operand(Form, Operand) -->
    (   { Form = _-list([_-word(Word), Inner]), constant(Word, Weight), number(Weight) }
    ->  term(Inner, Process),
        { Operand = Weight-Process }
    ;   term(Form, Operand)
    ).

variable_name(Word) :-
    sub_atom(Word, 0, 1, _, First),
    char_type(First, prolog_var_start).

variable(Name, Variable, Known, All) :-
    (   memberchk(Name-Variable, Known) -> All = Known ; All = [Name-Variable|Known] ).

constant('ε', eps).
constant('⊥', bot).
constant('∞', inf).
constant(Word, Number) :-
    (   atomic_list_concat([NumeratorText, DenominatorText], /, Word)
    ->  atom_number(NumeratorText, Numerator),
        atom_number(DenominatorText, Denominator),
        catch(Number is Numerator / Denominator, error(_, _), fail)
    ;   atom_number(Word, Number)
    ).

strip_negation(Word, Name) :-
    member(Sign, ['¬', ~]),
    atom_concat(Sign, Name, Word),
    Name \== ''.

build_application(Word, Terms, Term) :-
    (   operator(Word, Name)
    ->  build_operation(Name, Terms, Term)
    ;   strip_negation(Word, Name)
    ->  build_application(Name, Terms, Call),
        Term = neg(Call)
    ;   \+ variable_name(Word),
        \+ constant(Word, _),
        Term =.. [Word|Terms]
    ).

operator(?, min).
operator(#, max).
operator('.', seq).
operator('‖', par).
operator('∥', par).
operator('||', par).
operator('→', send).
operator(->, send).
operator('←', recv).
operator(<-, recv).
operator($, cost).
operator('\'', quote).
operator('’', quote).
operator('¬', neg).
operator(~, neg).

build_operation(Name, Operands, Term) :-
    memberchk(Name, [min, max, seq, par]),
    Term =.. [Name, Operands].
build_operation(send, [Channel|Message], send(Channel, Message)).
build_operation(recv, [Channel|Message], recv(Channel, Message)).
build_operation(neg, [Call], neg(Call)).
build_operation(quote, Operands, quote(Process)) :-
    as_single_process(Operands, Process).
build_operation(cost, Operands, cost(Process, Cost)) :-
    (   append([First|More], [Cost], Operands), var(Cost)
    ->  as_single_process([First|More], Process)
    ;   as_single_process(Operands, Process)
    ).

as_single_process(Operands, Process) :-
    (   Operands = [Process] -> true ; Process = seq(Operands) ).

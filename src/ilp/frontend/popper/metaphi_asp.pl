:- module(metaphi_asp, [split_statements/2, split_literals/2, parse_atom/2, is_variable_token/1]).

/** <module> Tokens and statements of clingo's language

gringo checks and grounds a program. This module only splits text, to read gringo's output, to recognise constraints
and to find line numbers. A token is an atom with the token's source text.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3]).

%!  split_statements(+Text:string, -Statements:list) is det.
%
%   Each is statement(Line, Head, Body), with the tokens before and after `:-`. A statement without `:-` has Body [].

split_statements(Text, Statements) :-
    string_codes(Text, Codes),
    read_statements(Codes, 1, Statements).

read_statements(Codes, Line0, Statements) :-
    skip_layout(Codes, Line0, Start, Line),
    (   Start == []
    ->  Statements = []
    ;   read_tokens(Start, Line, Tokens, Rest, NextLine),
        ( memberchk(:-, Tokens) -> once(append(Head, [:-|Body], Tokens)) ; Head = Tokens, Body = [] ),
        Statements = [statement(Line, Head, Body)|More],
        read_statements(Rest, NextLine, More)
    ).

skip_layout([0'\n|Codes], Line0, Rest, Line) :-
    !,
    Next is Line0 + 1,
    skip_layout(Codes, Next, Rest, Line).
skip_layout([0'%|Codes], Line0, Rest, Line) :-
    !,
    ( Codes = [0'*|Comment] -> skip_block_comment(Comment, Line0, After, Next) ; skip_line(Codes, After), Next = Line0 ),
    skip_layout(After, Next, Rest, Line).
skip_layout([Code|Codes], Line0, Rest, Line) :-
    Code =< 0'\s,
    !,
    skip_layout(Codes, Line0, Rest, Line).
skip_layout(Codes, Line, Codes, Line).

skip_line(Codes, Rest) :-
    ( Codes = [Code|After], Code \== 0'\n -> skip_line(After, Rest) ; Rest = Codes ).

% Block comments nest, and may contain line comments.
skip_block_comment(Codes, Line0, Rest, Line) :-
    (   Codes = [0'*, 0'%|After] -> Rest = After, Line = Line0
    ;   Codes = [0'%|_] -> skip_layout(Codes, Line0, After, Next), skip_block_comment(After, Next, Rest, Line)
    ;   Codes = [Code|After] -> count_line(Code, Line0, Next), skip_block_comment(After, Next, Rest, Line)
    ;   Rest = [], Line = Line0
    ).

skip_script(Codes, Line0, Rest, Line) :-
    (   append(`#end`, After, Codes) -> Rest = After, Line = Line0
    ;   Codes = [Code|After] -> count_line(Code, Line0, Next), skip_script(After, Next, Rest, Line)
    ;   Rest = [], Line = Line0
    ).

count_line(Code, Line0, Line) :-
    ( Code == 0'\n -> Line is Line0 + 1 ; Line = Line0 ).

read_tokens(Codes0, Line0, Tokens, Rest, Line) :-
    skip_layout(Codes0, Line0, Codes, TokenLine),
    (   token(Token, Codes, After)
    ->  (   Token == '.'
        ->  Tokens = [], Rest = After, Line = TokenLine
        ;   Tokens = [Token|More],
            ( Token == '#script' -> skip_script(After, TokenLine, Tail, Next) ; Tail = After, Next = TokenLine ),
            read_tokens(Tail, Next, More, Rest, Line)
        )
    ;   Tokens = [], Rest = [], Line = TokenLine
    ).

token(Token) -->
    [First],
    (   { code_type(First, csym) ; First == 0'# } -> word(Codes)
    ;   { First == 0'" }, string_tail(Codes) -> []
    ;   [Second], { is_operator(First, Second) } -> { Codes = [Second] }
    ;   { Codes = [] }
    ),
    { atom_codes(Token, [First|Codes]) }.

is_operator(0':, 0'-).
is_operator(0'!, 0'=).
is_operator(0'<, 0'=).
is_operator(0'<, 0'>).
is_operator(0'>, 0'=).
is_operator(0'=, 0'=).
is_operator(0'., 0'.).
is_operator(0'*, 0'*).

word([Code|Codes]) -->
    [Code],
    { code_type(Code, csym) ; Code == 0'\' },
    !,
    word(Codes).
word([]) --> [].

string_tail([0'"]) --> "\"", !.
string_tail([0'\\, Code|Codes]) --> "\\", !, [Code], string_tail(Codes).
string_tail([Code|Codes]) --> [Code], { Code \== 0'\n }, string_tail(Codes).

%!  is_variable_token(+Token:atom) is semidet.

is_variable_token(Token) :-
    split_string(Token, "", "_", [Name]),
    ( string_code(1, Name, First) -> code_type(First, upper) ; true ).

%!  split_literals(+Body:list(atom), -Literals:list(list(atom))) is det.
%
%   Splits the tokens of a body at each comma or semicolon outside brackets.

split_literals(Body, [Literal|Literals]) :-
    take_literal(Body, 0, Literal, Rest),
    ( Rest == [] -> Literals = [] ; split_literals(Rest, Literals) ).

take_literal([], _, [], []).
take_literal([Token|Tokens], Depth0, Literal, Rest) :-
    (   Depth0 =:= 0, memberchk(Token, [',', ;])
    ->  Literal = [], Rest = Tokens
    ;   (   memberchk(Token, ['(', '{']) -> Depth is Depth0 + 1
        ;   memberchk(Token, [')', '}']) -> Depth is Depth0 - 1
        ;   Depth = Depth0
        ),
        Literal = [Token|More],
        take_literal(Tokens, Depth, More, Rest)
    ).

%!  parse_atom(+Tokens:list(atom), -Atom:callable) is semidet.
%
%   Tuples become lists, strings become atoms, and each occurrence of a variable becomes a fresh variable. Fails for
%   pools, ranges and arithmetic, which gringo's output does not contain.

parse_atom(Tokens, Atom) :-
    term(Atom, Tokens, []),
    callable(Atom).

term(Term) -->
    [Token],
    { string_code(1, Token, First) },
    (   { code_type(First, lower) } -> function(Token, Term)
    ;   { Token == '(' } -> arguments(Term)
    ;   { code_type(First, digit) } -> { atom_number(Token, Term) }
    ;   { Token == - } -> term(Operand), { number(Operand) -> Term is -Operand ; Term = -(Operand) }
    ;   { First == 0'" } -> { catch(term_string(Text, Token), error(syntax_error(_), _), fail), atom_string(Term, Text) }
    ;   { is_variable_token(Token) } -> []
    ;   { First == 0'_ ; Token == '#inf' ; Token == '#sup' } -> function(Token, Term)
    ).

function(Name, Term) -->
    ( ['('] -> arguments(Arguments), { Term =.. [Name|Arguments] } ; { Term = Name } ).

% A comma may precede the closing bracket, as in a one-tuple.
arguments([]) --> [')'], !.
arguments([Term|Terms]) --> term(Term), ( [','] -> arguments(Terms) ; [')'], { Terms = [] } ).

:- module(metaphi_constraints, [recognise_constraint/3, mentions_hypothesis/1]).

/** <module> Recognising the constraints of a Popper bias that are simple limits

They refer to Popper's own encoding of a hypothesis, which gringo does not have. All arguments are tokens of metaphi_asp.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2, select/3]).
:- use_module(library(apply), [exclude/3]).
:- use_module(metaphi_asp).

%!  mentions_hypothesis(+Tokens:list(atom)) is semidet.
%
%   Tokens contain an atom of Popper's encoding of a hypothesis.

mentions_hypothesis(Tokens) :-
    append(_, [Name, '('|_], Tokens),
    memberchk(Name, [clause, body_literal, head_literal, var_type, clause_var, body_var, head_var, vars, body_size]),
    !.

%!  recognise_constraint(+Body:list(atom), -Limit:list(atom), -Conditions:list(list(atom))) is semidet.
%
%   The constraint with this Body imposes Limit wherever the literals in Conditions hold. Limit is the text of
%   type_limit(Type, exactly|at_most, N), max_occurrences(Name, N) or needs_recursion(Name, Arity).

recognise_constraint(Body, Limit, Conditions) :-
    split_literals(Body, Literals),
    match_limit(Literals, Limit, Conditions, Eliminated),
    \+ ( member(Condition, Conditions),
         ( mentions_hypothesis(Condition) ; member(Variable, Eliminated), Variable \== '_', memberchk(Variable, Condition) )
       ),
    !.

% Eliminated are the variables that range over the hypothesis.
match_limit(Literals, Limit, [Declared|Conditions], [Variables|Eliminated]) :-
    select([body_literal, '(', Clause, ',', GivenName, ',', GivenArity, ',', Variables, ')'], Literals, Conditions),
    is_variable_token(Variables),
    name_anonymous(GivenName, '_PredicateName', Name),
    name_anonymous(GivenArity, '_PredicateArity', Arity),
    Declared = [body_pred, '(', Name, ',', Arity, ')'],
    (   is_variable_token(Clause)
    ->  Limit = [max_occurrences, '(', Name, ',', '0', ')'],
        Eliminated = [Clause]
    ;   Clause == '0',      % without invention, Popper's clause 0 is the one that is not recursive
        Limit = [needs_recursion, '(', Name, ',', Arity, ')'],
        Eliminated = []
    ).
match_limit(Literals, Limit, Conditions, [Clause, Counted]) :-
    select([clause, '(', Clause, ')'], Literals, Others),
    select(['#count', '{', Counted, :|Aggregate], Others, Conditions),
    append(Elements, ['}', Operator, Bound], Aggregate),
    is_variable_token(Clause),
    is_variable_token(Counted),
    split_literals(Elements, Inner),
    exclude(==([clause_var, '(', Clause, ',', Counted, ')']), Inner, [Atom]),
    (   Atom = [var_type, '(', Clause, ',', Counted, ',', Subject, ')']
    ->  memberchk(Operator-Relation, ['!='-exactly, (>)-at_most]),
        Limit = [type_limit, '(', Subject, ',', Relation, ',', Bound, ')']
    ;   Atom = [body_literal, '(', Clause, ',', Subject, ',', Arity, ',', Counted, ')'],
        is_variable_token(Arity),
        Operator == (>),
        Limit = [max_occurrences, '(', Subject, ',', Bound, ')']
    ),
    forall(( member(Token, [Subject, Bound]), is_variable_token(Token) ),
           ( Token \== '_', member(Condition, Conditions), memberchk(Token, Condition) )).

name_anonymous(Token, Name, Named) :-
    ( Token == '_' -> Named = Name ; Named = Token ).

:- module(metaphi_examples, [declared_examples/2, parse_examples/3, build_examples/3, get_query_method/1,
                             build_example/4, build_labelled_examples/3, has_opaque_test/0, is_functional_task/0, default_inference_limit/2]).

/** <module> Examples and their queries

An example is example(Sign, Goal, Query, Check). Sign is pos or neg. Query is Goal itself or,
in a functional task, Goal with its output unbound; each of its answers must then satisfy Check.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_declarations).
:- use_module(metaphi_request).

%!  declared_examples(+Declaration:atom, -Goals:list) is det.
%
%   The goals that the task gives by pos/1, neg/1, test_pos/1 or test_neg/1.

declared_examples(Name, Goals) :-
    Declaration =.. [Name, Goal],
    findall(Goal, ( declared(Declaration, Location), check_example(Location, Goal) ), Goals).

%!  parse_examples(+Location, +Given:list, -Goals:list) is det.
%
%   Checks the examples of a call to the learner. Old releases wrote them as lists.

parse_examples(Location, Given, Goals) :-
    (   is_list(Given)
    ->  maplist(parse_example(Location), Given, Goals)
    ;   error_at(Location, "the examples must be a list, not ~p", [Given])
    ).

parse_example(Location, Given, Goal) :-
    (   is_list(Given), Given = [Name|_], atom(Name) -> Goal =.. Given ; copy_term(Given, Goal, _) ),
    check_example(Location, Goal).

check_example(Location, Goal) :-
    (   callable(Goal), Goal \= _:_, Goal \= [_|_], acyclic_term(Goal)
    ->  true
    ;   error_at(Location, "~p is not an example; write a goal such as f(Input, Output)", [Goal])
    ).

%!  is_functional_task is semidet.

is_functional_task :-
    ( learner_module(Module), clause(Module:functional, _) ; declares(functional) ),
    !.

%!  build_labelled_examples(+Positives:list, +Negatives:list, -Examples:list) is det.

build_labelled_examples(Positives, Negatives, Examples) :-
    build_examples(pos, Positives, PositiveExamples),
    build_examples(neg, Negatives, NegativeExamples),
    append(PositiveExamples, NegativeExamples, Examples).

%!  build_examples(+Sign, +Goals:list, -Examples:list) is det.

build_examples(Sign, Goals, Examples) :-
    get_query_method(Method),
    maplist(build_example(Method, Sign), Goals, Examples).

%!  get_query_method(-Method) is det.
%!  build_example(+Method, +Sign, +Goal, -Example) is det.
%
%   The two stages of build_examples/3, for goals that are generated one at a time.

get_query_method(Method) :-
    (   \+ is_functional_task -> Method = as_given
    ;   declares(func_test(_, _, _)), \+ legacy_test(_, _) -> Method = by_test
    ;   legacy_test(Literal, Body), extract_query(Body, Setup, QueryLiteral, Check) -> Method = by_legacy_test(Literal,
                                                                                                               Setup, QueryLiteral, Check)
    ;   legacy_test(_, _) -> Method = as_given
    ;   Method = last_argument
    ).

build_example(Method, Sign, Goal, example(Sign, Goal, Query, Check)) :-
    (   Method \== as_given,
        copy_term(Goal, Copy),
        Copy =.. Literal,
        catch_background(build_query(Method, Literal, QueryLiteral, Check), Exception, ( record_test_exception(Exception), fail ))
    ->  Query =.. QueryLiteral
    ;   Query = Goal,
        Check = true
    ).

record_test_exception(Exception) :-
    once(declared_rule(func_test(_, _, _), _, Location)),
    record_exception(Location, "func_test/3", Exception, "an example is proved without that test").

build_query(last_argument, [Name|Arguments], [Name|QueryArguments], subsumes_term(Expected, Actual)) :-
    append(Inputs, [Expected], Arguments),
    append(Inputs, [Actual], QueryArguments).
build_query(by_test, Literal, QueryLiteral, Check) :-
    user:func_test(Literal, QueryLiteral, Check),
    (   is_list(QueryLiteral), QueryLiteral = [Name|_], atom(Name), callable(Check)
    ->  true
    ;   once(declared_rule(func_test(_, _, _), _, Location)),
        error_at(Location, "func_test/3 must give a list [Name,Argument,...] and a condition", [])
    ).
build_query(by_legacy_test(Literal0, Setup0, QueryLiteral0, Check0), Literal, QueryLiteral, Check) :-
    copy_term(Literal0-Setup0-QueryLiteral0-Check0, Literal-Setup-Given-Check),
    call(user:Setup),
    ( Given = [Atom], is_list(Atom) -> QueryLiteral = Atom ; QueryLiteral = Given ).

% The legacy func_test/3 runs the program itself, through prove_deduce.
legacy_test(Literal, Body) :-
    declared_rule(func_test(Literal, _, _), Body, _),
    calls_prove_deduce(Body),
    !.

calls_prove_deduce(Term) :-
    compound(Term),
    (   compound_name_arity(Term, prove_deduce, _)
    ;   arg(_, Term, Argument), calls_prove_deduce(Argument)
    ),
    !.

% Nearly all legacy tests state that no answer to one query is wrong. Knowing that query lets the search prune.
extract_query((Goal, Rest), (Goal, Setup), QueryLiteral, Check) :-
    \+ calls_prove_deduce(Goal),
    extract_query(Rest, Setup, QueryLiteral, Check).
extract_query(Negation, true, QueryLiteral, Check) :-
    ( Negation = (\+ (Deduction0, Mismatch)) ; Negation = not((Deduction0, Mismatch)) ),
    strip_module(Deduction0, _, Deduction),
    compound_name_arguments(Deduction, prove_deduce, [QueryLiteral|_]),
    \+ subsumes_term([[_|_], _|_], QueryLiteral),
    \+ calls_prove_deduce(Mismatch),
    (   Mismatch = (Left \= Right) -> Check = (Left = Right)
    ;   Mismatch = (Left \== Right) -> Check = (Left == Right)
    ;   Check = (\+ Mismatch)
    ).

%!  has_opaque_test is semidet.
%
%   The task has a legacy func_test/3 from which no query can be extracted, so it must run on each complete program.

has_opaque_test :-
    is_functional_task,
    legacy_test(_, Body),
    \+ extract_query(Body, _, _, _).

%!  default_inference_limit(+Examples:list, -Inferences:integer) is det.
%
%   Inferences is the limit beyond which an example counts as non-terminating. It allows a quadratic program on the
%   largest of Examples.

default_inference_limit(Examples, Inferences) :-
    (   get_setting(max_inferences, Inferences)
    ->  true
    ;   foldl(max_example_size, Examples, 0, Words),
        Inferences is min(10^9, max(100000, Words * Words))
    ).

max_example_size(example(_, Goal, _, _), Words0, Words) :-
    term_size(Goal, Size),
    Words is max(Words0, Size).

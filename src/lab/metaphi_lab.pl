:- module(metaphi_lab,
          [ hint/2, expect/3, lab_file/2, metaphi/2, learns/2, generalises/2,
            load_answer/1, answer/1, answer_cost/2, gives/2, hidden_examples/1
          ]).

/** <module> What a lab's checker can call

The current directory is a temporary copy of the student's. The student's code runs in other processes.
docs/reference/lab.md describes these predicates for instructors.
*/

:- set_module(base(system)).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3]).
:- use_module(library(readutil), [read_file_to_string/3, read_file_to_terms/3]).
:- use_module(metaphi_answer_client).
:- use_module(metaphi_disclosure).
:- use_module(metaphi_held_out).
:- use_module(metaphi_lab_command).
:- use_module(metaphi_request).

:- meta_predicate expect(0, +, +).
:- dynamic loaded_source/2.

inference_limit(20 000 000).

%!  hint(+Format, +Arguments:list) is det.
%
%   Fails the check, with the formatted text as its hint.

hint(Format, Arguments) :-
    ( is_list(Arguments) -> maplist(redact_value, Arguments, Shown) ; redact_value(Arguments, Shown) ),
    user_error(Format, Shown).

%!  expect(:Goal, +Format, +Arguments:list) is det.

expect(Goal, Format, Arguments) :-
    (   call(Goal)
    ->  true
    ;   hint(Format, Arguments)
    ).

%!  lab_file(+Name, -Path:atom) is det.
%
%   Path is that of a file in the lab's own directory, which the student cannot have changed.

lab_file(Name, Path) :-
    resolve_lab_file(Name, Path).

%!  metaphi(+Arguments:list, -Result:dict) is det.
%
%   Result is the JSON of the command, also on exit 1. Its error message on exit 2 becomes the hint. A command
%   is run once, however many checks ask for it.

metaphi(Arguments, Result) :-
    run_lab_command(Arguments, Result).

%!  learns(+Arguments:list, -Result:dict) is det.
%
%   Result is that of `metaphi learn`. If it finds no program, its reason becomes the hint.

learns(Arguments, Result) :-
    metaphi([learn|Arguments], Result),
    (   Result.status == "none"
    ->  hint("no program is found: ~w", [Result.reason])
    ;   true
    ).

%!  generalises(+Result:dict, +Advice) is det.
%
%   The Result of `metaphi learn` or `metaphi test` has every held-out example right.

generalises(Result, Advice) :-
    WrongCount is Result.test.total - Result.test.correct,
    expect(WrongCount =:= 0, "the program is wrong on ~d of ~d held-out examples; ~w", [WrongCount, Result.test.total, Advice]).

%!  load_answer(+File) is det.
%
%   Loads one of the student's Prolog files, unless that was done. An error in it becomes the hint.

load_answer(File) :-
    loaded_source(File, _),
    !.
load_answer(File) :-
    expect(exists_file(File), "~w is missing", [File]),
    read_file_to_string(File, Source, [encoding(octet)]),
    call_submission(load(File)),
    assertz(loaded_source(File, Source)).

%!  answer(+Goal) is semidet.
%
%   The first solution of Goal in the student's files. A loop or an exception becomes the hint. Goal may hold an expected
%   value, so the hint omits the exception's text.

answer(Goal) :-
    catch(prove_answer(Goal), Exception, ( redact_exception(Exception), throw(Exception) )).

prove_answer(Goal) :-
    inference_limit(Limit),
    catch(call_submission(call(lab_answer:Goal, Limit, Status)),
          error(existence_error(procedure, lab_answer:Missing), _),
          throw_undefined_hint(Goal, Missing)),
    expect(Status \== inference_limit_exceeded, "a call of the answer does not end; look for a loop", []).

% A name that neither the checker nor the student wrote was computed, perhaps from the arguments of Goal.
throw_undefined_hint(Goal, Missing) :-
    (   Missing = Name/Arity, atom(Name), integer(Arity), between(0, 20, Arity),
        (   ( Goal =.. [call, Closure|_] -> true ; Closure = Goal ), callable(Closure), functor(Closure, Name, _)
        ;   loaded_source(_, Source), sub_string(Source, _, _, _, Name)
        )
    ->  user_error("~q is not defined", [Name/Arity])
    ;   user_error("the answer calls a predicate that is not defined", [])
    ).

%!  answer_cost(+Goal, -Inferences:integer) is semidet.
%
%   As answer/1, counting the inferences of a second run, since the first may have loaded libraries.

answer_cost(Goal, Inferences) :-
    \+ \+ answer(Goal),
    call_submission(count_inferences(Goal, Inferences)),
    must_be(nonneg, Inferences).

%!  gives(+Goal, +Expected) is det.
%
%   The first answer for the last argument of Goal, which is omitted, is Expected.

gives(Goal, Expected) :-
    Goal =.. Parts,
    append(Parts, [Actual], QueryParts),
    Query =.. QueryParts,
    Options = [quoted(true), max_depth(12), numbervars(true)],
    copy_term(Query, Shown),
    numbervars(Shown, 23, _),
    (   prove_answer(Query)
    ->  true
    ;   user_error("~W fails, but should give ~W", [Shown, Options, Expected, Options])
    ),
    (   Actual == Expected
    ->  true
    ;   redact_value(Actual, ShownValue),
        user_error("~W gives ~W, but should give ~W", [Shown, Options, ShownValue, Options, Expected, Options])
    ).

%!  hidden_examples(+Name) is det.
%
%   The answer proves each pos/1 fact of that lab file, and no neg/1 fact. The hint shows none of them.

hidden_examples(Name) :-
    lab_file(Name, Path),
    read_file_to_terms(Path, Facts, [encoding(utf8)]),
    ( Facts == [] -> user_error("the lab's ~w has no examples", [Name]) ; true ),
    maplist(fact_to_example, Facts, Examples),
    inference_limit(Limit),
    with_private_server([], Server, ( load_submission(Server), count_wrong_examples(Server, Examples, Limit, WrongCount) )),
    length(Examples, Total),
    expect(WrongCount =:= 0, "~d of ~d hidden examples are wrong; try other inputs, the smallest ones too",
           [WrongCount, Total]).

fact_to_example(Fact, example(Sign, lab_answer:Goal)) :-
    (   Fact =.. [Sign, Goal], memberchk(Sign, [pos, neg])
    ->  true
    ;   user_error("a file of hidden examples may hold only facts of pos/1 and neg/1", [])
    ).

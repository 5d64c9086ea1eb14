:- module(metaphi_diagnosis, [find_contradiction/2, failure_reason/5]).

/** <module> Diagnostics for a task that has no program */

:- set_module(base(system)).
:- use_module(library(lists), [member/2, subset/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(metaphi_declarations).
:- use_module(metaphi_hypothesis).
:- use_module(metaphi_execution).
:- use_module(metaphi_problem).
:- use_module(metaphi_program).
:- use_module(metaphi_score).

%!  find_contradiction(+Task:dict, -Reason:string) is semidet.
%
%   The examples of Task admit no program, and Reason says why.

find_contradiction(Task, Reason) :-
    get_dict(examples, Task, Examples),
    setup_call_cleanup(trie_new(Seen), find_conflicting_examples(Examples, Seen, Reason), trie_destroy(Seen)),
    !.
find_contradiction(Task, Reason) :-
    get_dict(examples, Task, Examples),
    \+ memberchk(example(pos, _, _, _), Examples),
    Reason = "there is no positive example".
find_contradiction(Task, Reason) :-
    get_dict(examples, Task, Examples),
    member(example(neg, Goal, _, _), Examples),
    declares(Goal),
    run_limited(Goal, 100000, true),
    goal_text(Goal, Text),
    format(string(Reason), "the negative example ~w follows from the background alone; remove it, or the \c
                            clause that proves it", [Text]),
    !.

% The keys are digests, because a trie takes 200 bytes for each element of a list.
find_conflicting_examples(Examples, Seen, Reason) :-
    memberchk(example(neg, _, _, _), Examples),
    forall(( member(example(pos, Goal, _, _), Examples), variant_sha1(Goal, Key) ), trie_update(Seen, example(Key), true)),
    member(example(neg, Goal, _, _), Examples),
    variant_sha1(Goal, Key),
    trie_lookup(Seen, example(Key), _),
    goal_text(Goal, Text),
    format(string(Reason), "~w is both a positive and a negative example; remove one of them", [Text]).
find_conflicting_examples(Examples, Seen, Reason) :-
    member(example(pos, Goal, Query, Check), Examples),
    Goal \== Query,
    ground(Goal),
    variant_sha1(Query, Key),
    (   trie_lookup(Seen, query(Key), Other)
    ->  \+ ( Query = Other, run_limited(Check, 100000, true) ),
        maplist(goal_text, [Other, Goal], [First, Second]),
        format(string(Reason), "~w and ~w give one input two outputs, but the task is functional; remove one of \c
                                them, or `functional`", [First, Second])
    ;   trie_insert(Seen, query(Key), Goal),
        fail
    ).

%!  failure_reason(+Task:dict, +EngineResult:list, +Notes:list(string), -Reason:string, -Partial) is det.
%
%   Reason explains why EngineResult has no program. Partial is null, or a dict with the program that classifies the
%   most examples correctly.

failure_reason(Task, EngineResult, Notes, Reason, Partial) :-
    subset([max_clauses-Max, searched_up_to-Searched, stopped-Stopped, partial-EncodedClauses, limit-Limit,
            cut_off_limit-CutOffLimit], EngineResult),
    (   EncodedClauses == []
    ->  Partial = null,
        no_partial_cause(Task, EngineResult, Cause)
    ;   decode_program(EncodedClauses, 0, Program, _),
        partial_cause(Task, Program, Limit, Cause, Partial)
    ),
    size_unit(Task, Unit),
    SearchedSize is max(Searched, 0),
    format_size(SearchedSize, Unit, Size),
    (   Stopped =:= 1, Searched < Max
    ->  format(string(Summary), "the search was stopped before it found a program; none has ~w. \c
                                 Check the examples, allow more time, or declare fewer body predicates or metarules", [Size])
    ;   is_noisy
    ->  Summary = "no program is shorter than the list of positive examples; add examples or body predicates"
    ;   Searched < Max
    ->  format(string(Summary), "no program was found; none has ~w, but a larger one ran too long to be judged. Check the \c
                                 examples, add a smaller one, or raise --memory", [Size])
    ;   Unit == literals
    ->  format(string(Summary), "no program of up to ~d literals within the bias fits the examples. Check them, raise \c
                                 max_vars or max_body, or add a body predicate", [Max])
    ;   format_size(Max, clauses, Clauses),
        format(string(Summary), "no program of ~w fits the examples: ~w. Check that example, raise \c
                                 --max-clauses, or add a body predicate or a metarule", [Clauses, Cause])
    ),
    (   CutOffLimit =:= 0
    ->  AllNotes = Notes
    ;   format(string(Note), "some programs were cut off at the inference limit of ~d for one example; raise \c
                              --max-inferences if the intended program needs more", [CutOffLimit]),
        AllNotes = [Note|Notes]
    ),
    atomic_list_concat([Summary|AllNotes], '. Note: ', Message),
    atom_string(Message, Reason).

format_size(1, clauses, "1 clause") :- !.
format_size(Size, Unit, Text) :-
    format(string(Text), "up to ~d ~w", [Size, Unit]).

no_partial_cause(Task, EngineResult, Cause) :-
    current_problem(examples, [example(_, Goal, _, _)|_]),
    goal_text(Goal, Text),
    (   get_dict(metarules, Task, [])
    ->  format(string(Cause), "~w cannot be proved, as no standard metarule fits the task's arities", [Text])
    ;   memberchk(any_proof-1, EngineResult)
    ->  format(string(Cause), "every program that proves ~w also proves a negative, gives a wrong answer or does \c
                               not end", [Text])
    ;   format(string(Cause), "~w cannot be proved", [Text])
    ).

partial_cause(Task, Program, Limit, Cause, _{program:Source, train:Train}) :-
    put_dict(_{tests:[], cost_predicate:none}, Task, Training),
    with_program(Program, score_program(Training, Limit, false, Score)),
    _{train:Train, wrong:Wrong} :< Score,
    _{correct:Correct, total:Total} :< Train,
    program_text(Program, Source),
    (   Wrong = [First|_]
    ->  _{example:Example, reason:Reason} :< First,
        format(string(Cause), "the best partial program gets ~d of ~d right, but ~w ~w", [Correct, Total, Example, Reason])
    ;   Cause = "the program that proves them fails the task's own test or has no cost"
    ).

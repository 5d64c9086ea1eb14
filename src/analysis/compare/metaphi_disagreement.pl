:- module(metaphi_disagreement, [find_disagreement/3, disagreement_to_json/2, readable_text/3]).

/** <module> Finds an input on which the programs of the Pareto front disagree, which reveals overfitting

A probe is one of

  - answers(Query): in a functional task, the programs must give the same answers;
  - truth(Goal): they must all prove the goal, or none of them;
  - instances(Goal): they must agree on the truth of whatever one of them proves of it.

A verdict is the sorted list of the goals that a program proves, or else limit, error or stopped.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2, min_list/2, nth1/3]).
:- use_module(library(apply), [exclude/3, foldl/5, maplist/2, maplist/3, maplist/4]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_examples).
:- use_module(metaphi_execution).
:- use_module(metaphi_test_queries).
:- use_module(metaphi_program).
:- use_module(metaphi_score).
:- use_module(metaphi_task).

%!  find_disagreement(+Result:dict, +Skipped:list, -Difference) is semidet.
%
%   Difference is a term disagreement with the Source, Probe and Verdicts of the shortest probe, other than those in
%   Skipped, on which the programs of Result's Pareto front differ. Source is as in get_test_goals/3, or `row` for a table.
%   Verdicts has one verdict for each program.

find_disagreement(Result, Skipped, Difference) :-
    _{task:Task, iterations:Solutions, max_inferences:SearchLimit} :< Result,
    maplist(get_dict(program), Solutions, Programs),
    task_probes(Task, Probes),
    get_dict(tests, Task, Tests),
    default_inference_limit(Tests, DefaultLimit),
    FullLimit is max(SearchLimit, DefaultLimit),
    quick_limit(Task, QuickLimit),
    maplist(quick_verdicts(Probes, QuickLimit, FullLimit), Programs, VerdictLists),
    candidate_probes(Probes, VerdictLists, Candidates),
    length(Skipped, Count),
    MaxCandidates is Count + 12,
    once(( nth1(Number, Candidates, candidate(Source, Candidate, QuickVerdicts)),
           ( Number =< MaxCandidates -> true ; Source = held_out(_, _) ),
           ground_probe(Candidate, QuickVerdicts, Probe),
           \+ ( member(Earlier, Skipped), Earlier =@= Probe ),
           maplist(program_verdict(FullLimit, Probe), Programs, Verdicts),
           verdicts_differ(Verdicts)
         )),
    Difference = disagreement(Source, Probe, Verdicts).

task_probes(Task, Probes) :-
    get_test_goals(Task, 1000, TaskGoals),
    once(findnsols(200, row-Goal, row_query(Goal), Rows)),
    append(Rows, TaskGoals, Sourced),
    pairs_keys_values(Sourced, Sources, Goals),
    build_examples(pos, Goals, Examples),
    pairs_keys_values(Pairs, Sources, Examples),
    get_dict(cost_predicate, Task, Price),
    trie_new(Seen),
    findall(Source-Probe,
            ( member(Kind-Example, Pairs), example_probe(Example, Price, Probe), trie_insert(Seen, Probe),
              probe_source(Kind, Example, Source)
            ),
            Probes),
    trie_destroy(Seen).

row_query(Goal) :-
    current_predicate(metaphi_table_task:unfilled_query/1),
    metaphi_table_task:unfilled_query(Goal).

probe_source(Kind, example(_, Goal, _, _), Source) :-
    ( Kind = held_out(Sign) -> Source = held_out(Sign, Goal) ; Source = Kind ).

% In a task with resource costs the last argument is a goal state. With it unbound, programs would differ merely by
% reaching other states.
example_probe(example(_, Goal, Query, _), Price, Probe) :-
    (   Goal \== Query -> Probe = answers(Query)
    ;   Probe = truth(Goal)
    ;   Price == none, unbind_output(Goal, Generalised), Probe = instances(Generalised)
    ).

% The limit suffices for a quadratic program on the shortest example.
quick_limit(Task, Limit) :-
    get_dict(examples, Task, Examples),
    once(findnsols(64, Words, ( member(example(_, Goal, _, _), Examples), term_size(Goal, Words) ), Sizes)),
    min_list(Sizes, MinSize),
    Limit is min(10^7, max(10000, MinSize^2 // 4)).

% Held-out examples have been run once already, so only the other probes count against the budget.
quick_verdicts(Probes, QuickLimit, FullLimit, Program, Verdicts) :-
    statistics(inferences, Start),
    End is Start + 12 * QuickLimit,
    with_program(Program, foldl(quick_verdict(QuickLimit, FullLimit), Probes, Verdicts, End, _)).

quick_verdict(QuickLimit, FullLimit, Source-Probe, Verdict, End0, End) :-
    statistics(inferences, Before),
    (   Source = held_out(_, _)
    ->  query_result(FullLimit, Probe, Verdict),
        statistics(inferences, After),
        End is End0 + After - Before
    ;   End = End0,
        ( Before < End -> query_result(QuickLimit, Probe, Verdict) ; Verdict = stopped )
    ).

program_verdict(Limit, Probe, Program, Verdict) :-
    with_program(Program, query_result(Limit, Probe, Verdict)).

candidate_probes([], _, []).
candidate_probes([Source-Probe|Probes], VerdictLists, Candidates) :-
    maplist(first_and_rest, VerdictLists, Verdicts, Rests),
    ( verdicts_differ(Verdicts) -> Candidates = [candidate(Source, Probe, Verdicts)|Others] ; Candidates = Others ),
    candidate_probes(Probes, Rests, Others).

first_and_rest([First|Rest], First, Rest).

% Failure, non-termination and errors all prove nothing, so no example could distinguish them.
verdicts_differ(Verdicts) :-
    exclude(==(stopped), Verdicts, Known),
    maplist(proved_goals, Known, Proofs),
    sort(Proofs, [_, _|_]).

proved_goals(Verdict, Proved) :-
    ( is_list(Verdict) -> Proved = Verdict ; Proved = [] ).

ground_probe(instances(_), Verdicts, truth(Goal)) :-
    !,
    once(( member(One, Verdicts), is_list(One), member(Goal, One),
           \+ ( arg(_, Goal, Argument), subsumes_term('$VAR'(_), Argument) ),
           member(Other, Verdicts), proved_goals(Other, Proved), \+ memberchk(Goal, Proved)
         )).
ground_probe(Probe, _, Probe).

%!  disagreement_to_json(+Difference, -Json:dict) is det.
%
%   Json has the `input` as a goal and in `readable` form, its `source`, whether it is `functional`, and for each
%   program its `answer` and the `example` that agrees with that answer. A held-out example is given as `expected`.

disagreement_to_json(disagreement(Source, Probe, Verdicts), Json) :-
    Probe =.. [Kind, Goal],
    term_text(Goal, 0, Input),
    readable_text(Goal, 0, Readable),
    foldl(answer_json(Probe), Verdicts, Answers, 1, _),
    (   Source = held_out(Sign, HeldOutGoal)
    ->  Name = held_out,
        (   ( Kind == answers ; HeldOutGoal =@= Goal )
        ->  Example =.. [Sign, HeldOutGoal], example_text(Example, Expected)
        ;   Expected = null
        )
    ;   Name = Source, Expected = null
    ),
    ( Kind == answers -> Functional = true ; Functional = false ),
    Json = _{input:Input, readable:Readable, source:Name, functional:Functional, expected:Expected, answers:Answers}.

answer_json(Probe, Verdict, _{step:Name, answer:Answer, example:Text}, Number, Next) :-
    Next is Number + 1,
    format(string(Name), "H~d", [Number]),
    answer_text(Verdict, Probe, Answer),
    (   Verdict = [First|_]
    ->  ( Probe = truth(Goal) -> true ; Goal = First ),
        example_text(pos(Goal), Text)
    ;   arg(1, Probe, Goal),
        example_text(neg(Goal), Text)
    ).

answer_text(Verdict, _, Text) :-
    memberchk(Verdict-Text, [limit-"does not end", error-"raises an error", stopped-"was interrupted"]),
    !.
answer_text(Verdict, truth(_), Text) :-
    ( Verdict == [] -> Text = "false" ; Text = "true" ).
answer_text([], answers(_), "no answer").
answer_text([First|Others], answers(Query), Text) :-
    findall(Displayed,
            ( nth1(Number, [First|Others], Instance),
              (   Number =< 3 -> output_text(Query, Instance, Displayed) ; Number =:= 4, Displayed = "..." )
            ),
            Texts),
    atomic_list_concat(Texts, ' or ', Joined),
    atom_string(Joined, Text).

output_text(Query, Instance, Text) :-
    copy_term(Query, Copy),
    term_variables(Copy, Outputs),
    Copy = Instance,
    ( Outputs = [Output] -> true ; Output = Instance ),
    readable_text(Output, 0, Text).

%!  readable_text(+Term, +Depth:integer, -Text:string) is det.
%
%   Text shows Term with character lists as strings, truncated at Depth unless Depth is 0.

readable_text(Term, Depth, Text) :-
    ( acyclic_term(Term) -> readable_term(Term, Readable) ; Readable = Term ),
    term_text(Readable, Depth, Text).

readable_term(Term, Readable) :-
    (   is_list(Term)
    ->  (   Term \== [], maplist(is_character, Term)
        ->  string_chars(Readable, Term)
        ;   maplist(readable_term, Term, Readable)
        )
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        maplist(readable_term, Arguments, Displayed),
        compound_name_arguments(Readable, Name, Displayed)
    ;   Readable = Term
    ).

is_character(Term) :-
    atom(Term),
    atom_length(Term, 1).

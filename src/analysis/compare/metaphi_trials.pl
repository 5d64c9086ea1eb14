:- module(metaphi_trials, [resample_task/4]).

/** <module> Resamples the examples of a task for a trial */

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(apply), [exclude/3, include/3, maplist/2]).
:- use_module(library(random), [random_member/2, random_permutation/2]).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_declarations).
:- use_module(metaphi_examples).
:- use_module(metaphi_measurement).
:- use_module(metaphi_test_queries).

%!  resample_task(+Original:dict, +RequestedCount:integer, -Task:dict, -Source:string) is det.
%
%   Task has RequestedCount examples (as many as Original if RequestedCount is 0), or fewer if no more exist, with
%   positives and negatives in the proportion of Original. Source names the first of these generators that the task has:
%
%     - random_pos/1, and perhaps random_neg/1
%     - rules for pos/1 that give other examples each time
%     - sample/2, if it gives outputs too
%     - a random split of all the examples, held-out ones included

resample_task(Original, RequestedCount, Task, Source) :-
    _{examples:Examples, tests:Tests0} :< Original,
    partition_goals(Examples, Positives, Negatives),
    class_counts(Positives, Negatives, RequestedCount, Counts),
    (   generate_examples(Positives, Negatives, Counts, Source, NewPositives, NewNegatives)
    ->  build_labelled_examples(NewPositives, NewNegatives, Training),
        ( Tests0 == [] -> TestCandidates = Examples ; TestCandidates = Tests0 ),
        exclude(is_member_example(Training), TestCandidates, Tests)
    ;   Source = "random splits of the examples",
        random_split(Examples, Tests0, RequestedCount, Counts, Training, Tests)
    ),
    put_dict(_{examples:Training, tests:Tests, notes:[]}, Original, Task).

partition_goals(Examples, Positives, Negatives) :-
    findall(Goal, member(example(pos, Goal, _, _), Examples), Positives),
    findall(Goal, member(example(neg, Goal, _, _), Examples), Negatives).

is_member_example(Examples, example(_, Goal, _, _)) :-
    member(example(_, Other, _, _), Examples),
    Goal =@= Other,
    !.

class_counts(Positives, Negatives, RequestedCount, PositiveCount-NegativeCount) :-
    length(Positives, OldPositiveCount),
    length(Negatives, OldNegativeCount),
    ( RequestedCount > 0 -> Total = RequestedCount ; Total is OldPositiveCount + OldNegativeCount ),
    (   declares(random_pos(_)), declares(random_neg(_))
    ->  PositiveCount is (Total + 1) // 2
    ;   PositiveCount is max(1, round(Total * OldPositiveCount / (OldPositiveCount + OldNegativeCount)))
    ),
    NegativeCount is Total - PositiveCount.

generate_examples(_, Negatives, PositiveCount-NegativeCount, "random_pos/1", Positives, Drawn) :-
    declares(random_pos(_)),
    !,
    distinct_examples(random_pos, PositiveCount, Positives),
    (   declares(random_neg(_))
    ->  distinct_examples(random_neg, NegativeCount, Drawn)
    ;   random_subset(NegativeCount, Negatives, Drawn, _)
    ).
generate_examples(_, _, PositiveCount-NegativeCount, "the rules for pos/1", Positives, Negatives) :-
    declared_examples(pos, One),
    once(( between(1, 3, _), declared_examples(pos, Other), One \=@= Other )),
    !,
    distinct_examples(pos, PositiveCount, Positives),
    distinct_examples(neg, NegativeCount, Negatives).
generate_examples(Prototypes, Negatives, PositiveCount-NegativeCount, "sample/2", Positives, Drawn) :-
    has_samples,
    prepare_sampling,
    length(Positives, PositiveCount),
    maplist(sample_of_similar_size(Prototypes), Positives),
    random_subset(NegativeCount, Negatives, Drawn, _).

% Goals are up to Count distinct examples from repeated calls of the declaration Name. Stops after 20 consecutive calls
% that give no new example.
distinct_examples(Name, Count, Goals) :-
    trie_new(Seen),
    collect_examples(Name, Seen, Count, 20, All),
    trie_destroy(Seen),
    (   All == [], Count > 0, Name == random_pos
    ->  once(declared_rule(random_pos(_), _, Location)),
        error_at(Location, "random_pos/1 gives no example; it must give a goal such as f(Input, Output)", [])
    ;   random_subset(Count, All, Goals, _)
    ).

collect_examples(Name, Seen, Needed, RetriesLeft, Goals) :-
    (   ( Needed =< 0 ; RetriesLeft =:= 0 )
    ->  Goals = []
    ;   declared_examples(Name, Drawn),
        include(trie_insert(Seen), Drawn, New),
        length(New, Count),
        StillNeeded is Needed - Count,
        ( Count > 0 -> NextRetries = 20 ; NextRetries is RetriesLeft - 1 ),
        append(New, More, Goals),
        collect_examples(Name, Seen, StillNeeded, NextRetries, More)
    ).

% Goal is the first sample, in order of size, that is as large as a random member of Prototypes.
sample_of_similar_size(Prototypes, Goal) :-
    random_member(Prototype, Prototypes),
    term_size(Prototype, Words),
    between(0, 120, Attempt),
    Size is max(Attempt + 1, round(1.1 ** Attempt)),
    Size =< 4 * Words,
    draw_sample(Size, Goal),
    term_size(Goal, SampleWords),
    SampleWords >= Words,
    !,
    unbind_output(Goal, _),
    functor(Goal, _, Arity),
    arg(Arity, Goal, Output),
    nonvar(Output).

% Without held-out examples, one third is held out. At least one positive is held out if there are two.
random_split(Examples, Tests0, RequestedCount, PositiveCount0-NegativeCount0, Training, Tests) :-
    append(Examples, Tests0, All),
    partition_goals(All, Positives, Negatives),
    (   Tests0 == [], RequestedCount =:= 0
    ->  PositiveCount1 is ceiling(2 * PositiveCount0 / 3), NegativeCount is ceiling(2 * NegativeCount0 / 3)
    ;   PositiveCount1 = PositiveCount0, NegativeCount = NegativeCount0
    ),
    length(Positives, Count),
    PositiveCount is max(1, min(PositiveCount1, Count - 1)),
    random_subset(PositiveCount, Positives, TrainingPositives, TestPositives),
    random_subset(NegativeCount, Negatives, TrainingNegatives, TestNegatives),
    build_labelled_examples(TrainingPositives, TrainingNegatives, Training),
    build_labelled_examples(TestPositives, TestNegatives, Tests).

random_subset(Count, Items, Chosen, Others) :-
    random_permutation(Items, Shuffled),
    length(Items, Length),
    Taken is min(Count, Length),
    length(Chosen, Taken),
    append(Chosen, Others, Shuffled).

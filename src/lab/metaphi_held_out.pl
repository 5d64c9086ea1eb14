:- module(metaphi_held_out,
          [ remove_held_out/4,          % +PublicFiles, +File, -Mount, -Remaining
            score_held_out/4,           % +Task, +Program, +InferenceLimit, -Tally
            count_wrong_examples/4      % +Server, +Examples, +InferenceLimit, -WrongCount
          ]).

/** <module> Scoring a submission on examples whose labels it cannot see

`metaphi learn` and `metaphi test` load the submission beside the task, so they get the lab's files without test_pos/1
and test_neg/1. A server that has only the lab's files lists those examples, a private server answers their goals, and
the checker compares.
*/

:- set_module(base(system)).
:- use_module(library(apply), [exclude/3, include/3, partition/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(metaphi_answer_client).
:- use_module(metaphi_answer_server, [send_term/2]).
:- use_module(metaphi_disclosure).
:- use_module(metaphi_sandbox).

%!  remove_held_out(+PublicFiles:list, +File:atom, -Mount:pair, -Remaining:boolean) is det.
%
%   Mount replaces File with a copy that lacks its held-out examples, and the predicates that only they use, such as a
%   reference solution; it is File-File if there are none. A predicate that PublicFiles mention stays. Remaining is true
%   if any private text is left.

remove_held_out(PublicFiles, File, Source-File, Remaining) :-
    read_source_terms(File, Terms),
    partition(defines([test_pos, test_neg]), Terms, HeldOut, Others),
    (   HeldOut == []
    ->  Source = File,
        Remaining = true
    ;   exclude_reachable(HeldOut, Others, Independent),
        findall(Term, ( member(Public, PublicFiles), Public \== File, read_public_term(Public, Term) ), Roots, Independent),
        exclude(is_declaration_directive, Roots, Users),
        exclude_reachable(Users, Others, Unused),
        exclude(is_unused_helper(Unused, Independent), Others, Kept),
        ( exclude(is_declaration_directive, Kept, []) -> Remaining = false ; Remaining = true ),
        setup_call_cleanup(tmp_file_stream(utf8, Source, Out), forall(member(Term, Kept), send_term(Out, Term)), close(Out))
    ).

% A starter file may be incomplete.
read_public_term(File, Term) :-
    catch(read_source_terms(File, Terms), error(syntax_error(_), _), fail),
    member(Term, Terms).

is_unused_helper(Unused, Independent, Clause) :-
    is_member(Clause, Unused),
    \+ is_member(Clause, Independent).

is_member(Term, Terms) :-
    member(Other, Terms),
    Other == Term,
    !.

is_declaration_directive((:- Directive)) :-
    functor(Directive, Name, _),
    memberchk(Name, [dynamic, discontiguous, multifile]).

defines(Names, Clause) :-
    ( ( Clause = (Qualified :- _) ; Clause = (Qualified --> _) ) -> true ; Qualified = Clause ),
    strip_module(Qualified, _, Head),
    callable(Head),
    functor(Head, Name, _),
    memberchk(Name, Names).

% Unreached is Clauses without the predicates that the terms Roots mention by name, directly or through one another.
exclude_reachable([], Clauses, Clauses) :-
    !.
exclude_reachable(Roots, Clauses, Unreached) :-
    findall(Name, ( sub_term(Term, Roots), callable(Term), functor(Term, Name, _), Name \== (:-) ), Mentioned),
    sort(Mentioned, Names),
    partition(defines(Names), Clauses, Direct, Others),
    exclude_reachable(Direct, Others, Unreached).

%!  score_held_out(+Task:dict, +Program, +InferenceLimit:integer, -Tally:dict) is det.
%
%   Task has the operands `files`, the `lab_files` among them, the `mounts` of remove_held_out/4 and a `seed`. Program is
%   file(Name) or text(Text). Tally has `correct` and `total`.

score_held_out(Task, Program, MinimumLimit, _{correct:Correct, total:Total}) :-
    _{files:Files, lab_files:LabFiles, mounts:Mounts, seed:Seed} :< Task,
    findall(File-File, member(_-File, Mounts), Originals),
    with_empty_directory(Directory, with_server(Directory, Originals, Oracle,
        ( call_server(Oracle, load_task(LabFiles, Seed)),
          call_server(Oracle, get_held_out_examples(Examples, DefaultLimit)),
          Limit is max(MinimumLimit, DefaultLimit),
          with_private_server(Mounts, Server,
                              ( call_server(Server, load_task(Files, Seed)),
                                call_server(Server, load_program(Program)),
                                count_wrong(Oracle, Server, Examples, Limit, WrongCount)
                              ))
        ))),
    length(Examples, Total),
    Correct is Total - WrongCount.

% A ground goal contains its expected output, so the queries with an unbound output come first.
count_wrong(Oracle, Server, Examples, Limit, WrongCount) :-
    sort_by_hash(Examples, Shuffled),
    include(has_correct_outputs(Oracle, Server, Limit), Shuffled, Candidates),
    findall(example(Sign, user:Goal), member(example(Sign, Goal, _, _), Candidates), Goals),
    count_wrong_examples(Server, Goals, Limit, WrongGoalCount),
    length(Examples, Total),
    length(Candidates, CandidateCount),
    WrongCount is Total - CandidateCount + WrongGoalCount.

has_correct_outputs(_, _, _, example(_, Goal, Query, _)) :-
    Goal == Query,
    !.
has_correct_outputs(Oracle, Server, Limit, example(Sign, _, Query, Check)) :-
    prove_on_server(Server, user:findall(Query, Query, Answers), Limit, true),
    (   Sign == pos
    ->  is_list(Answers),
        Answers \== [],
        forall(member(Answer, Answers), ( Answer = Query, prove_on_server(Oracle, user:Check, Limit, true) ))
    ;   true
    ).

%!  count_wrong_examples(+Server, +Examples:list, +InferenceLimit:integer, -WrongCount:integer) is det.
%
%   Each example is example(Sign, Module:Goal). The order of the queries is independent of the signs.

count_wrong_examples(Server, Examples, Limit, WrongCount) :-
    sort_by_hash(Examples, Shuffled),
    exclude(is_classified(Server, Limit), Shuffled, Wrong),
    length(Wrong, WrongCount).

is_classified(Server, Limit, example(Sign, Goal)) :-
    prove_on_server(Server, Goal, Limit, Status),
    memberchk(Sign-Status, [pos-true, neg-false]).

sort_by_hash(Examples, Sorted) :-
    map_list_to_pairs(hash_goal, Examples, Pairs),
    keysort(Pairs, SortedPairs),
    pairs_values(SortedPairs, Sorted).

hash_goal(Example, Hash) :-
    arg(2, Example, Goal),
    variant_sha1(Goal, Hash).

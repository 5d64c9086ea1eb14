:- module(metaphi_proof, [proof_trees/2]).

/** <module> A program's first proof of a small example

A tree is a list of nodes [Parent, Label, IsLearned] in the order of the proof. Parent is the index of a node, from 0,
or -1 at the root. Calls of the background are leaves.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module(library(apply), [foldl/4, maplist/3, partition/4]).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_post_analysis).
:- use_module(metaphi_disagreement).
:- use_module(metaphi_examples).
:- use_module(metaphi_learn).
:- use_module(metaphi_execution).
:- use_module(metaphi_measurement).
:- use_module(metaphi_test_queries).
:- use_module(metaphi_program).
:- use_module(metaphi_wrappers).

max_node_count(120).

%!  proof_trees(+Request:dict, -Trees:list) is det.
%
%   Trees has one proof tree for each program of the session's Pareto front. Samples are drawn with Request's `seed`.

proof_trees(Request, Trees) :-
    get_session_result(Result),
    _{task:Task, iterations:Solutions} :< Result,
    get_dict(seed, Request, Seed),
    maplist(get_dict(program), Solutions, Programs),
    maplist(proof_tree(Task, Seed), Programs, Trees).

% Tree is [] if no small example has a proof. Seed gives every program the same queries.
proof_tree(Task, Seed, Program, Tree) :-
    set_random(seed(Seed)),
    without_halt(small_queries(Task, Queries)),
    unloaded_clauses(Program, Missing),
    Holder = holder([]),
    without_halt(with_program(Missing, ignore(( member(Query, Queries),
                                                run_limited(metaphi_proof:record_proof(Query, Program, Holder), 5000000,
                                                            true) )))),
    arg(1, Holder, Tree).

small_queries(Task, Queries) :-
    get_dict(examples, Task, Examples),
    findall(example-Query, member(example(pos, _, Query, _), Examples), FromExamples),
    (   has_samples
    ->  prepare_sampling, findall(Goal, ( member(Size, [4, 4, 5]), draw_sample(Size, Goal) ), Goals)
    ;   Goals = []
    ),
    build_examples(pos, Goals, SampleExamples),
    findall(sample-Query, member(example(_, _, Query, _), SampleExamples), Sampled),
    append(FromExamples, Sampled, All),
    sort_by_input_size(All, Sorted),
    partition(is_trivial, Sorted, Trivial, NonTrivial),
    reverse(Trivial, Others),
    append(NonTrivial, Others, Ranked),
    once(findnsols(5, Query, member(_-Query, Ranked), Queries)).

% A query smaller than a list of three elements rarely exercises a recursion.
is_trivial(_-Query) :-
    term_size(Query, Words),
    Words < 11.

:- public record_proof/3.

record_proof(Query, Program, Holder) :-
    ( memberchk((:- table(_)), Program) -> Ancestors = [] ; Ancestors = untracked ),
    prove(Query, Program, Ancestors, [Proof], []),
    max_node_count(MaxNodes),
    flatten_proof([-1-Proof], 0, MaxNodes, Tree),
    nb_setarg(1, Holder, Tree).

% In a tabled program a variant of an ancestor call is pruned; the shortest proof has no such call.
prove(true, _, _, Proofs, Proofs) :-
    !.
prove((One, Other), Program, Ancestors, Proofs, Rest) :-
    !,
    prove(One, Program, Ancestors, Proofs, Middle),
    prove(Other, Program, Ancestors, Middle, Rest).
prove(Goal, Program, Ancestors, [proof(Goal, true, Children)|Rest], Rest) :-
    functor(Goal, Name, Arity),
    functor(Pattern, Name, Arity),
    \+ \+ program_clause(Program, Pattern, _),
    !,
    (   Ancestors == untracked
    ->  Path = Ancestors
    ;   \+ ( member(Earlier, Ancestors), Earlier =@= Goal ),
        copy_term(Goal, Call),
        Path = [Call|Ancestors]
    ),
    program_clause(Program, Goal, Body),
    prove(Body, Program, Path, Children, []).
prove(Goal, _, _, [proof(Goal, false, [])|Rest], Rest) :-
    call(user:Goal).

program_clause(Program, Head, Body) :-
    member(Clause, Program),
    copy_term(Clause, Copy),
    ( Copy = (_ :- _) -> Copy = (Head :- Body) ; Copy = Head, Body = true ).

flatten_proof([], _, _, []).
flatten_proof([Parent-proof(Goal, IsLearned, Children)|Agenda], Index, MaxNodes, [Node|Nodes]) :-
    (   Index < MaxNodes
    ->  readable_text(Goal, 12, Label),
        Node = [Parent, Label, IsLearned],
        foldl(push_child(Index), Children, Next, Agenda),
        NextIndex is Index + 1,
        flatten_proof(Next, NextIndex, MaxNodes, Nodes)
    ;   Node = [Parent, "and so on", false],
        Nodes = []
    ).

push_child(Parent, Proof, [Parent-Proof|Agenda], Agenda).

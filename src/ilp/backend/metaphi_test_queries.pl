:- module(metaphi_test_queries,
          [get_test_queries/2, get_test_goals/3, get_initial_examples/2, unbind_output/2, query_answers/3,
           query_result/3, sample_goal/1,
           draw_sample/2, sort_by_input_size/2, has_samples/0, size_parameters/1, size_term/2]).

/** <module> Inputs on which programs that fit the same examples may still differ

The inputs come from held-out examples, sample/2, the training examples, and mutations of the shortest examples.
*/

:- set_module(base(system)).
:- use_module(library(lists), [append/2, append/3, member/2, select/4]).
:- use_module(library(apply), [include/3, maplist/2, maplist/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(metaphi_compatibility).
:- use_module(metaphi_declarations).
:- use_module(metaphi_examples).
:- use_module(metaphi_execution).
:- use_module(metaphi_call_graph).

%!  get_test_queries(+Task:dict, -Queries:list) is det.
%
%   Queries are goals to run on a program, shortest first. A goal with two or more arguments has its output unbound.

get_test_queries(Task, Queries) :-
    get_test_goals(Task, 40, Tagged),
    pairs_values(Tagged, Goals),
    build_examples(pos, Goals, Examples),
    maplist(example_query, Examples, Unbound),
    trie_new(Seen),
    include(trie_insert(Seen), Unbound, Queries),
    trie_destroy(Seen).

example_query(example(_, Goal, ExampleQuery, _), Query) :-
    ( Goal == ExampleQuery, unbind_output(Goal, Query) -> true ; Query = ExampleQuery ).

%!  unbind_output(+Goal, -Unbound) is semidet.
%
%   Unbound is Goal with a variable as its last argument. Fails if Goal has fewer than two arguments.

unbind_output(Goal, Unbound) :-
    Goal =.. [Name, First|Others],
    once(append(Middle, [_], Others)),
    append(Middle, [_], Rest),
    Unbound =.. [Name, First|Rest].

%!  get_test_goals(+Task:dict, +HeldOut:integer, -Goals:list(pair)) is det.
%
%   Goals are pairs Source-Goal, shortest first, with at most HeldOut held-out examples. Source is held_out(Sign),
%   sample, example or change. A mutated goal (change) keeps the output of its example.

get_test_goals(Task, Max, Goals) :-
    get_dict(tests, Task, Tests),
    get_initial_examples(Task, Examples),
    first_solutions(Max, held_out(Sign)-Goal, member(example(Sign, Goal, _, _), Tests), HeldOut),
    first_solutions(64, example-Goal, member(example(_, Goal, _, _), Examples), Candidates),
    sort_by_input_size(Candidates, Ranked),
    first_solutions(6, Example, member(Example, Ranked), Shortest),
    findall(sample-Goal, sample_goal(Goal), Samples),
    findall(change-Goal, mutate_example(Shortest, Goal), Mutants),
    append([HeldOut, Shortest, Samples, Mutants], All),
    sort_by_input_size(All, Goals).

%!  get_initial_examples(+Task:dict, -Examples:list) is det.
%
%   Examples excludes those that the user gave interactively. Mutating those too would generate queries without end.

get_initial_examples(Task, Examples) :-
    ( get_dict(stated, Task, Stated) -> Examples = Stated ; get_dict(examples, Task, Examples) ).

:- meta_predicate first_solutions(+, ?, 0, -).

first_solutions(Count, Template, Goal, Found) :-
    once(findnsols(Count, Template, Goal, Found)).

%!  sort_by_input_size(+Pairs:list(pair), -Sorted:list(pair)) is det.
%
%   Stably sorts the Pairs Tag-Goal by the size of the inputs of Goal.

sort_by_input_size(Pairs, Sorted) :-
    map_list_to_pairs(input_size, Pairs, Keyed),
    keysort(Keyed, Ranked),
    pairs_values(Ranked, Sorted).

% Compound terms are ordered by their size in words; atomic inputs by their written length.
input_size(_-Goal, Words-Characters) :-
    ( unbind_output(Goal, Unbound) -> true ; Unbound = Goal ),
    term_size(Unbound, Words),
    ( compound(Goal), arg(1, Goal, Input), atomic(Input) -> write_length(Input, Characters, []) ; Characters = 0 ).

%!  has_samples is semidet.

has_samples :-
    declared_rule(sample(_, _), _, _).

%!  size_parameters(-Count:integer) is det.
%
%   Count is 2 if the head of sample/2 takes its size apart, as N-D or [N,D] do.

size_parameters(Count) :-
    ( size_term([_, _], _) -> Count = 2 ; Count = 1 ).

%!  size_term(+Size:list, -Term) is semidet.
%
%   Term is the size as sample/2 takes it.

size_term([N], N).
size_term([N, D], Term) :-
    once(declared_rule(sample(Term, _), _, _)),
    compound(Term),
    ( Term = [N, D] -> true ; compound_name_arguments(Term, _, [N, D]) ).

%!  sample_goal(-Goal) is nondet.
%
%   Three goals from sample/2 for each of ten small sizes, the smallest first.

sample_goal(Goal) :-
    has_samples,
    reachable_predicates([sample(_, _)], [], _),     % an inference limit must not interrupt autoloading
    member(Size, [1, 2, 3, 4, 5, 6, 8, 12, 16, 24]),
    between(1, 3, _),
    draw_sample(Size, Goal).

%!  draw_sample(+Size:integer, -Goal) is semidet.
%
%   Goal comes from sample/2, with both parameters at Size if it has two.

draw_sample(Size, Goal) :-
    size_parameters(Count),
    length(Sizes, Count),
    maplist(=(Size), Sizes),
    once(size_term(Sizes, Term)),
    Box = box(_),
    run_limited(( sample(Term, Drawn), nb_setarg(1, Box, Drawn) ), 10000000, true),
    arg(1, Box, Goal),
    callable(Goal).

mutate_example(Shortest, Mutant) :-
    first_solutions(12, Name, ( member(_-Goal, Shortest), compound(Goal), arg(_, Goal, Name), atom(Name) ), Names),
    member(_-Goal, Shortest),
    first_solutions(24, Other, mutate_goal(Goal, Names, Other), Some),
    member(Mutant, Some).

% Only inputs are mutated: the last of several arguments is the output. An atom is replaced by one of Names.
mutate_goal(Goal, Names, Mutant) :-
    Goal =.. [Name|Arguments],
    append(Before, [Argument|After], Arguments),
    ( After \== [] ; Before == [] ),
    ( atom(Argument) -> member(Other, Names) ; mutate_term(Argument, Other) ),
    append(Before, [Other|After], Others),
    Mutant =.. [Name|Others].

mutate_term(Number, Other) :-
    integer(Number),
    member(Delta, [1, -1]),
    Other is Number + Delta,
    ( Other >= 0 -> true ; Number < 0 ).
mutate_term(String, Other) :-
    string(String),
    string_chars(String, Characters),
    mutate_term(Characters, Mutant),
    string_chars(Other, Mutant).
mutate_term(List, Other) :-
    is_list(List),
    length(List, Length),
    Length > 0,
    findall(Position, ( between(0, 6, Sixth), Position is Sixth * (Length - 1) // 6 ), WithDuplicates),
    sort(WithDuplicates, Positions),
    member(Position, Positions),
    length(Front, Position),
    append(Front, Back, List),
    mutate_list_head(Back, NewBack),
    append(Front, NewBack, Other).
mutate_term(Term, Other) :-
    compound(Term),
    Term \= [_|_],
    compound_name_arguments(Term, Name, Arguments),
    select(Argument, Arguments, New, Others),
    mutate_term(Argument, New),
    compound_name_arguments(Other, Name, Others).

mutate_list_head([_|Items], Items).
mutate_list_head([Item|Items], [Item, Item|Items]).
mutate_list_head([First, Other|Items], [Other, First|Items]).

%!  query_result(+Limit:integer, +Query, -Result) is det.
%
%   As query_answers/3 for the argument of Query. If Query is truth(Goal), only the first proof is run, and it gives [true].

query_result(Limit, truth(Goal), Result) :-
    !,
    run_limited(Goal, Limit, Outcome),
    ( memberchk(Outcome-Result, [true-[true], false-[], raised(_)-error]) -> true ; Result = Outcome ).
query_result(Limit, Query, Result) :-
    arg(1, Query, Goal),
    query_answers(Limit, Goal, Result).

%!  query_answers(+Limit:integer, +Query, -Answers) is det.
%
%   Answers is the sorted list of the first few instances of Query that the loaded program proves,
%   with variables numbered; or else limit, error or stopped.

query_answers(Limit, Query, Answers) :-
    Box = box(_),
    run_limited(metaphi_test_queries:collect_answers(Query, Box), Limit, Outcome),
    (   Outcome == true -> arg(1, Box, Found), sort(Found, Answers)
    ;   Outcome = raised(_) -> Answers = error
    ;   Answers = Outcome
    ).

:- public collect_answers/2.

collect_answers(Query, Box) :-
    first_solutions(200, Plain, ( user:Query, copy_term(Query, Plain, _), numbervars(Plain, 0, _) ), Found),
    nb_setarg(1, Box, Found).

% A script that transforms random tasks in ways that must leave the size and the cost of the result unchanged.
%
%     metaphi learn metamorphic.pl --quiet --goal 'check_seeds(First, Last)'    writes `verdict`, and `seed-N.pl` for a failure
%     metaphi learn metamorphic.pl --quiet --goal 'write_variant(Seed, Transformation, File)'

:- use_module(library(metaphi)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module(library(terms)).
:- use_module(mixed_tasks).
:- use_module(task_checks).

check_seeds(First, Last) :-
    check_seeds(generate_mixed_task, check_task, First, Last).

shrink_seed(Seed, File) :-
    shrink_seed(generate_mixed_task, check_task, Seed, File).

write_variant(Seed, Transformation, File) :-
    write_seed(generate_variant(Transformation), Seed, File).

generate_variant(Transformation, Seed, Variant) :-
    generate_mixed_task(Seed, Task),
    make_variant(Transformation, Task, Variant).

% transformation(Name, Costs): Costs are those that the transformation preserves. The order of facts decides which
% proof is first, and so the tree cost. It decides the answers too where a rule has a cut.
transformation(shuffle_declarations, [size, tree]).
transformation(shuffle_examples, [size, tree]).
transformation(rename_predicates, [size, tree]).
transformation(add_unused_facts, [size, tree]).
transformation(shuffle_facts, [size]).

check_task(Task, Size, Failures) :-
    findall(Cost-Summary, ( member(Cost, [size, tree]), summarize_search(Task, [cost(Cost)], Summary) ), Originals),
    findall(Transformation-[Cost, expected(Expected), actual(Actual)],
            ( transformation(Transformation, Costs),
              make_variant(Transformation, Task, Variant),
              member(Cost, Costs),
              memberchk(Cost-Expected, Originals),
              summarize_search(Variant, [cost(Cost)], Actual),
              Actual \== Expected ),
            Failures),
    ( memberchk(size-result(_, Size, _), Originals) -> true ; Size = none ).

make_variant(Transformation, Task, Variant) :-
    length(Task, Seed),
    set_random(seed(Seed)),
    transform_task(Transformation, Task, Variant).

transform_task(shuffle_declarations, Task, Variant) :-
    shuffle_clauses([body_pred, metarule, type, direction, resource_cost], Task, Variant).
transform_task(shuffle_examples, Task, Variant) :-
    shuffle_clauses([pos, neg], Task, Variant).
transform_task(shuffle_facts, Task, Variant) :-
    \+ ( sub_term(Cut, Task), Cut == ! ),
    shuffle_clauses([p, q, r, t, u, edge, p_fact, q_fact, p_left, q_left, p_right, q_right], Task, Variant).
transform_task(rename_predicates, Task, Variant) :-
    random_permutation([alpha, 'Beta', 'two words', zeta, omega, a1], Names),
    pairs_keys_values(Renaming, [f, p, q, r, t, u], Names),
    maplist(rename_term(Renaming), Task, Variant).
transform_task(add_unused_facts, Task, Variant) :-
    findall(unused(Node, Next), ( between(0, 9, Node), random_between(0, 9, Next) ), Facts),
    append([Facts, [body_pred(never/1), never(no_such_node)], Task], Variant).

shuffle_clauses(Names, Task, Variant) :-
    partition(is_named(Names), Task, Chosen, Others),
    random_permutation(Chosen, Shuffled),
    append(Others, Shuffled, Variant).

is_named(Names, Fact) :-
    functor(Fact, Name, _),
    memberchk(Name, Names).

rename_term(Renaming, Term, Renamed) :-
    (   callable(Term)
    ->  Term =.. [Name|Arguments],
        ( memberchk(Name-NewName, Renaming) -> true ; NewName = Name ),
        maplist(rename_term(Renaming), Arguments, NewArguments),
        Renamed =.. [NewName|NewArguments]
    ;   Renamed = Term
    ).

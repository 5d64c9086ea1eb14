% A script that switches off each pruning rule in turn, and then all of them. The size and the cost must stay the same.
%
%     metaphi learn pruning.pl --quiet --goal 'check_seeds(First, Last)'    writes `verdict`, and `seed-N.pl` for a failure

:- use_module(library(metaphi)).
:- use_module(library(lists)).
:- use_module(mixed_tasks).
:- use_module(task_checks).

% The names come from the engine's own list, so that a new rule is tested too.
pruning_rule(Rule) :-
    metaphi_foreign:pruning_rules([], Rules),
    member(Rule, Rules).

check_seeds(First, Last) :-
    pruning_rule(_),
    !,
    check_seeds(generate_mixed_task, check_task, First, Last).

shrink_seed(Seed, File) :-
    shrink_seed(generate_mixed_task, check_task, Seed, File).

% The category is the size of the result. Each task is searched under one cost.
check_task(Task, Size, Failures) :-
    variant_sha1(Task, Hash),
    term_hash(Hash, Number),
    Index is Number mod 4,
    nth0(Index, [size, tree, tree, resource], Cost),
    summarize_search(Task, [cost(Cost)], Expected),
    findall(Rule, pruning_rule(Rule), Rules),
    findall(Disabled-[Cost, expected(Expected), actual(Actual)],
            ( ( member(Rule, Rules), Disabled = [Rule] ; Disabled = Rules ),
              summarize_search(Task, [cost(Cost), disable(Disabled)], Actual),
              Actual \== Expected ),
            Failures),
    ( Expected = result(_, Size, _) -> true ; Size = none ).

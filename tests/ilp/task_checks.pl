:- module(task_checks,
          [ check_seeds/4,  % :Generator, :Checker, +FirstSeed, +LastSeed
            write_seed/3,   % :Generator, +Seed, +File
            shrink_seed/4,  % :Generator, :Checker, +Seed, +File
            with_task/2,    % +Task, :Goal
            get_examples/3, % +Task, -Positives, -Negatives
            run_learner/3   % +Task, +Options, -Result
          ]).

/** <module> The loop that the random-task tests share

A task is the list of the clauses of a task file. call(Generator, Seed, Task) makes one, with the random state seeded.
call(Checker, Task, Category, Failures) gives a category for the summary and a list of failures, each a term Kind-Details.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(listing)).

:- meta_predicate check_seeds(2, 3, +, +), write_seed(2, +, +), shrink_seed(2, 3, +, +), with_task(+, 0).

%!  check_seeds(:Generator, :Checker, +FirstSeed:integer, +LastSeed:integer) is det.
%
%   Writes a line for each failure, then the counts by category, to the file `verdict`. A task that fails is written
%   to the file `seed-N.pl`.

check_seeds(Generator, Checker, FirstSeed, LastSeed) :-
    setup_call_cleanup(open(verdict, write, Out),
                       ( findall(Category,
                                 ( between(FirstSeed, LastSeed, Seed), check_seed(Generator, Checker, Seed, Out, Category) ),
                                 Categories),
                         msort(Categories, Sorted),
                         clumped(Sorted, Counts),
                         length(Categories, TaskCount),
                         format(Out, "checked ~d tasks: ~w~n", [TaskCount, Counts]) ),
                       close(Out)).

check_seed(Generator, Checker, Seed, Out, Category) :-
    generate_task(Generator, Seed, Task),
    once(call(Checker, Task, Category, Failures)),
    forall(member(Failure, Failures), format(Out, "seed ~d: ~q~n", [Seed, Failure])),
    flush_output(Out),
    (   Failures == []
    ->  true
    ;   format(atom(File), "seed-~d.pl", [Seed]),
        write_task(File, Task, Failures)
    ).

generate_task(Generator, Seed, Task) :-
    set_random(seed(Seed)),
    once(call(Generator, Seed, Task)).

%!  write_seed(:Generator, +Seed:integer, +File:atom) is det.

write_seed(Generator, Seed, File) :-
    generate_task(Generator, Seed, Task),
    write_task(File, Task, []).

%!  shrink_seed(:Generator, :Checker, +Seed:integer, +File:atom) is semidet.
%
%   Deletes clauses from the task of Seed while the first kind of failure remains, and writes the rest to File.

shrink_seed(Generator, Checker, Seed, File) :-
    generate_task(Generator, Seed, Task),
    once(call(Checker, Task, _, [Kind-_|_])),
    shrink_task(Task, [], Checker, Kind, Shrunk),
    shrink_task(Shrunk, [], Checker, Kind, Minimal),
    once(call(Checker, Minimal, _, Failures)),
    write_task(File, Minimal, Failures).

shrink_task([], Retained, _, _, Retained).
shrink_task([Clause|Clauses], Retained0, Checker, Kind, Minimal) :-
    append(Retained0, Clauses, Task),
    (   \+ defines_space(Clause),
        memberchk(pos(_), Task),
        catch(once(call(Checker, Task, _, Failures)), _, fail),
        memberchk(Kind-_, Failures)
    ->  Retained = Retained0
    ;   append(Retained0, [Clause], Retained)
    ),
    shrink_task(Clauses, Retained, Checker, Kind, Minimal).

% The oracles rely on these facts.
defines_space(Clause) :-
    functor(Clause, Name, _),
    (   sub_atom(Name, 0, _, _, max_) -> true
    ;   memberchk(Name, [no_recursion, body_pred, metarule, oracle_space, planted])
    ).

write_task(File, Task, Failures) :-
    setup_call_cleanup(open(File, write, Out),
                       ( forall(member(Failure, Failures), format(Out, "% ~q~n", [Failure])),
                         format(Out, ":- style_check(-discontiguous).~n", []),
                         forall(( member(body_pred(Name/Arity), Task), \+ defines(Task, Name/Arity) ),
                                portray_clause(Out, (:- dynamic(Name/Arity)))),
                         maplist(portray_clause(Out), Task) ),
                       close(Out)).

defines(Task, Name/Arity) :-
    functor(Head, Name, Arity),
    ( memberchk(Head, Task) ; memberchk((Head :- _), Task) ),
    !.

%!  with_task(+Task:list, :Goal) is semidet.
%
%   Runs Goal once with the clauses of Task, other than its examples, in the module user.

with_task(Task, Goal) :-
    forall(member(body_pred(Indicator), Task), dynamic(user:Indicator)),
    exclude(is_example, Task, Clauses),
    setup_call_cleanup(maplist(add_clause, Clauses, References), once(Goal), maplist(erase, References)).

is_example(pos(_)).
is_example(neg(_)).

add_clause(Clause, Reference) :-
    assertz(user:Clause, Reference).

%!  get_examples(+Task:list, -Positives:list, -Negatives:list) is det.

get_examples(Task, Positives, Negatives) :-
    findall(Goal, member(pos(Goal), Task), Positives),
    findall(Goal, member(neg(Goal), Task), Negatives).

%!  run_learner(+Task:list, +Options:list, -Result) is det.
%
%   Result is `none`, or learned(Statistics, Clauses) as learn/4 gives them. Task must be loaded by with_task/2.

run_learner(Task, Options, Result) :-
    get_examples(Task, Positives, Negatives),
    (   metaphi:learn(Positives, Negatives, _, [clauses(Clauses), statistics(Statistics)|Options])
    ->  Result = learned(Statistics, Clauses)
    ;   Result = none
    ).

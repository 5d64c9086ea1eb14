:- module(planted_tasks, [generate_planted_task/2]).

/** <module> Random tasks with metarules whose examples a program of 4 or 5 clauses labels

The fact planted/1 of a task holds that program. Deleting any of its clauses changes a label.
*/

:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(prolog_code)).
:- use_module(library(random)).
:- use_module(plain_prolog).
:- use_module(task_checks).

:- dynamic user:f/2, user:g/2, user:h/2, user:resource_cost/2.

metarule(ident, [P,Q], [P,A,B], [[Q,A,B]]).
metarule(chain, [P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]]).
metarule(tailrec, [P,Q], [P,A,B], [[Q,A,C],[P,C,B]]).
metarule(precon, [P,Q,R], [P,A,B], [[Q,A],[R,A,B]]).
metarule(postcon, [P,Q,R], [P,A,B], [[Q,A,B],[R,B]]).

%!  generate_planted_task(+Seed:integer, -Task:list) is det.

generate_planted_task(Seed, Task) :-
    Size is 4 + Seed mod 2,
    repeat,
    random_member(Names, [[chain], [ident, chain], [chain, precon], [chain, postcon], [ident, tailrec, precon], [chain, tailrec]]),
    findall(metarule(Name, Metavariables, Head, Body), ( member(Name, Names), metarule(Name, Metavariables, Head, Body) ), Metarules),
    maplist(generate_relation, [p, q], [P, Q]),
    findall(t(Node), ( between(0, 24, Node), maybe ), T),
    random_permutation([body_pred(p/2), body_pred(q/2), body_pred(t/1)], Declarations),
    findall(resource_cost(Goal, Cost), ( member(Goal, [p(_, _), q(_, _), t(_)]), random_between(1, 4, Cost) ), ResourceCosts),
    append([[max_clauses(Size), max_inferences(2000)], Metarules, Declarations, ResourceCosts, P, Q, T], Background),
    with_task(Background, plant_program(Metarules, Size, Program, Examples)),
    !,
    append(Background, [planted(Program)|Examples], Task).

% Edges lead to lower nodes. A few nodes have two edges.
generate_relation(Name, Clauses) :-
    random_member(Branching, [0, 0.1, 0.25]),
    findall([From, To],
            ( between(1, 24, From), member(Probability, [0.95, Branching]), maybe(Probability),
              random_between(1, 4, Step), To is From - Step, To >= 0 ),
            WithDuplicates),
    list_to_set(WithDuplicates, Rows),
    (   maybe
    ->  findall(Fact, ( member(Row, Rows), Fact =.. [Name|Row] ), Clauses)
    ;   Head =.. [Name, A, B],
        findall(edge(Name, From, To), member([From, To], Rows), Facts),
        Clauses = [(Head :- edge(Name, A, B))|Facts]
    ).

plant_program(Metarules, Size, Program, Examples) :-
    between(1, 100, _),
    random_member(Heads, [[f, g], [f, g], [f, g, h]]),
    length(Drawn, Size),
    maplist(draw_clause(Metarules, Heads), Drawn),
    sort(1, @=<, Drawn, Program),
    forall(member(Name, Heads), ( member((Head :- _), Program), functor(Head, Name, _) )),
    list_answers(Program, Answers),
    findall(MissingAnswer,
            ( select(_, Program, Reduced), list_answers(Reduced, Fewer), subtract(Answers, Fewer, Missing), random_member(MissingAnswer, Missing) ),
            Witnesses),
    length(Witnesses, Size),
    !,
    include([_]>>maybe(0.3), Answers, Others),
    append(Witnesses, Others, WithDuplicates),
    sort(WithDuplicates, Positives),
    findall(Example,
            (   member(Goal, Positives), Example = pos(Goal)
            ;   between(6, 24, From), between(1, 12, Step), To is From - Step, To >= 0, maybe(0.4),
                \+ memberchk(f(From, To), Answers),
                Example = neg(f(From, To))
            ),
            Examples).

% A predicate calls only those after it in Heads, unless the metarule repeats the head's symbol.
draw_clause(Metarules, Heads, (Head :- Body)) :-
    random_member(Metarule, Metarules),
    copy_term(Metarule, metarule(_, _, [Name|Arguments], Literals)),
    random_member(Name, Heads),
    once(append(_, [Name|Later], Heads)),
    maplist(draw_goal([p, q|Later]), Literals, Goals),
    Head =.. [Name|Arguments],
    comma_list(Body, Goals).

draw_goal(Callees, [Name|Arguments], Goal) :-
    (   nonvar(Name) -> true
    ;   Arguments = [_] -> Name = t
    ;   random_member(Name, Callees)
    ),
    Goal =.. [Name|Arguments].

% Fails if a query takes so long that an example could reach the inference limit.
list_answers(Program, Answers) :-
    with_clauses(Program,
                 ( forall(between(6, 24, From), has_outcome((f(From, _), fail), 500, false)),
                   findall(f(From, To), ( between(6, 24, From), user:f(From, To) ), WithDuplicates) )),
    sort(WithDuplicates, Answers).

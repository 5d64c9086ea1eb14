:- module(random_tasks, [generate_metarule_task/2]).

/** <module> Small random tasks with metarules, each a list of clauses */

:- use_module(brute_force, []).

:- dynamic user:f/2, user:p/2, user:q/2, user:r/2, user:t/1, user:edge/3, user:resource_cost/2, user:functional/0.

%!  generate_metarule_task(+Seed:integer, -Task:list) is det.
%
%   The fact oracle_space/3 of Task gives brute_force.pl the body predicates, metarules and constants.

generate_metarule_task(Seed, Task) :-
    once(assert_task(Seed, 3, task(Body, Metarules, Constants, _, Pos, Neg, Max, Limit))),
    findall(Clause,
            ( member(Head, [p(_,_), q(_,_), r(_,_), t(_), edge(_,_,_), resource_cost(_,_), body_pred(_), metarule(_,_,_,_), functional]),
              retract(user:(Head :- Goals)),
              ( Goals == true -> Clause = Head ; Clause = (Head :- Goals) ) ),
            Background),
    findall(Example, ( member(Goal, Pos), Example = pos(Goal) ; member(Goal, Neg), Example = neg(Goal) ), Examples),
    append([[max_clauses(Max), max_inferences(Limit), oracle_space(Body, Metarules, Constants)], Background, Examples], Task).

assert_task(Seed, MaxSize, task(Body, Metarules, Constants, Functional, Pos, Neg, Max, 400)) :-
    ( Seed mod 5 =:= 0 -> Max = MaxSize ; Max is MaxSize - 1 ),
    random_member(Domain, [graph, graph, graph, lists]),
    ( Max > 2 -> Names = [p, q], Kinds = 2 ; Names = [p, q, r], Kinds = 3 ),
    random_metarules(Domain, Kinds, Metarules),
    ( memberchk(m([_, _, _, _], _, _, _), Metarules) -> Steadfast = true ; Steadfast = false ),
    background(Domain, Names, Steadfast, Constants),
    findall(Indicator, ( member(Name, Names), Indicator = Name/2 ; Indicator = t/1 ), Body),
    forall(member(Indicator, Body), assertz(user:body_pred(Indicator))),
    forall(member(Name, Names), ( random_between(0, 4, Cost), functor(Action, Name, 2), assertz(user:resource_cost(Action, Cost)) )),
    ( maybe(0.4) -> Functional = true, assertz(user:functional) ; Functional = false ),
    examples(Domain, task(Body, Metarules, Constants, _, _, _, Max, _), Functional, Pos, Neg).

shape(_, m([P,Q], [P,A,B], [[Q,A,B]], none)).
shape(_, m([P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]], none)).
shape(_, m([P,Q], [P,A,B], [[Q,A,C],[P,C,B]], none)).
shape(_, m([P,Q], [P,A,B], [[Q,A,C],@(C @< A),[P,C,B]], none)).
shape(_, m([P,Q,R], [P,A,B], [[Q,A,B],[R,A,B]], none)).
shape(_, m([P,Q,R], [P,A,B], [[Q,A],[R,A,B]], none)).
shape(_, m([P,Q,R], [P,A,B], [[Q,A,B],[R,B]], none)).
shape(_, m([P,Q], [P,A,A], [[Q,A]], none)).
shape(_, m([P,Q], [P,A,B], [[P,A,C],[Q,C,B]], none)).
shape(_, m([P,Q,R], [P,A,B], [[Q,A,C],[R,C,B]], R)).
shape(_, m([P,Q,R], [P,A], [[Q,A,B],[R,B]], none)).
shape(graph, m([P,Q], [P,A,B], [[Q,B,A]], none)).
shape(graph, m([P], [P,A,B], [[P,A,C],[P,C,B]], none)).
shape(graph, m([P,Q,R,X], [P,A,B], [[Q,A,X],[R,A,B]], none)).
shape(lists, m([P,Q], [P,[X|A],[X|B]], [[Q,A,B]], none)).

% One of the two commonest, and others at random.
random_metarules(Domain, Count, [First|Others]) :-
    findall(Shape, shape(Domain, Shape), [Identity, Chain|Rest]),
    random_permutation([Identity, Chain], [First, Second]),
    random_permutation([Second|Rest], Shuffled),
    Rest = [Tail|_],
    ( maybe(0.4), select(Same, Shuffled, Without), Same =@= Tail -> Pool = [Tail|Without] ; Pool = Shuffled ),
    OtherCount is Count - 1,
    length(Others, OtherCount),
    append(Others, _, Pool),
    forall(nth1(Number, [First|Others], m(Metavariables, Head, Body, Free)),
           (   var(Free)
           ->  assertz(user:(metarule(Number, Metavariables, Head, Body) :- metagol:type(Free, 2, head_pred)))
           ;   assertz(user:metarule(Number, Metavariables, Head, Body))
           )).

background(graph, Names, Steadfast, [0, 1, 2, 3, 4, 5]) :-
    forall(member(Name, Names), relation(Name, Steadfast)),
    forall(( between(0, 5, Node), maybe(0.5) ), assertz(user:t(Node))).
background(lists, Names, _, []) :-
    forall(member(Name, Names), ( findall(Clauses, list_action(Name, Clauses), All), random_member(Clauses, All),
                                  forall(member(Clause, Clauses), assertz(user:Clause)) )),
    random_member(Test, [[], [a|_], [_]]),
    assertz(user:t(Test)).

% Mostly downhill, so that recursion often ends; as facts, as a rule that does some work, with a cut or an error.
relation(Name, Steadfast) :-
    random_member(Density, [0.25, 0.4, 0.6]),
    random_member(BackEdgeProbability, [0, 0, 0, 0.1]),
    findall(From-To, ( between(0, 5, From), between(0, 5, To), ( To < From -> maybe(Density) ; maybe(BackEdgeProbability) ) ), Sorted),
    random_permutation(Sorted, Edges),
    Head =.. [Name, A, B],
    random_between(0, 3, LoopCount),
    (   Steadfast == true -> random_member(Definition, [facts, edge(Name, A, B)])
    ;   random_member(Definition, [facts, facts, facts, ( edge(Name, A, B), ! ), ( forall(between(1, LoopCount, _), true), edge(Name, A, B) ),
                                   ( ( A == 1 -> throw(background_error) ; true ), edge(Name, A, B) )])
    ),
    (   Definition == facts
    ->  forall(member(A-B, Edges), assertz(user:Head))
    ;   forall(member(From-To, Edges), assertz(user:edge(Name, From, To))), assertz(user:(Head :- Definition))
    ).

list_action(Name, Clauses) :-
    member(Parts, [ [[[_|T], T]-true], [[[_, _|T], T]-true], [[[a|T], T]-true, [[b|T], [a|T]]-true], [[[X, Y|T], [Y, X|T]]-true],
                    [[L, R]-( is_list(L), L = [_|_], msort(L, R) )], [[[_|L], R]-( is_list(L), append(_, R, L) )], [[[_|T], [_|T]]-true] ]),
    findall((Head :- Body), ( member(Arguments-Body, Parts), Head =.. [Name|Arguments] ), Clauses).

state(graph, Node) :- random_between(0, 5, Node).
state(lists, List) :- random_between(0, 4, Length), length(List, Length), maplist([Item]>>random_member(Item, [a, b]), List).

% The examples are those of some program of the space, where one that has answers can be found.
examples(Domain, Task, Functional, Pos, Neg) :-
    arg(7, Task, Max),
    findall(Program, limit(1500, ( brute_force:program(Task, Program), ( length(Program, Max) -> true ; maybe(0.1) ) )), Programs),
    findall(In, ( between(1, 9, _), state(Domain, In) ), Drawn),
    sort(Drawn, Inputs),
    (   between(1, 200, _), random_member(Program, Programs), answers(Program, Inputs, Functional, True), True = [_, _, _|_]
    ->  true
    ;   findall(f(In, Out), ( member(In, Inputs), state(Domain, Out) ), True)
    ),
    random_permutation(True, Shuffled),
    random_between(2, 6, Count),
    findall(Goal, limit(Count, member(Goal, Shuffled)), Pos),
    random_between(0, 8, NegativeCount),
    findall(f(In, Out), ( between(1, NegativeCount, _), random_member(In, Inputs), state(Domain, Out), \+ memberchk(f(In, Out), True) ), Neg).

answer(Goal) :-
    call_with_inference_limit(user:Goal, 300, Status),
    ( Status == inference_limit_exceeded -> throw(limit) ; true ).

answers(Program, Inputs, Functional, True) :-
    maplist([Clause, Reference]>>assertz(user:Clause, Reference), Program, References),
    findall(f(In, Out),
            ( member(In, Inputs),
              catch(findall(Out, limit(6, answer(f(In, Out))), Found), _, fail),
              sort(Found, Outs),
              ( Functional == true -> Outs = [Out] ; member(Out, Outs) ),
              ground(Out) ),
            WithDuplicates),
    sort(WithDuplicates, True),
    maplist(erase, References).

check("contract.gp2 contracts a graph to two nodes, keeping the edges between them") :-
    sample_outcomes('contract.gp2', 'complete:5', Outcomes),
    expect(Outcomes \== [], "the program fails or does not end on the complete graph of five nodes", []),
    forall(member(Outcome, Outcomes), expect_cut_of_five(Outcome)).

check("it chooses edges uniformly") :-
    sample_outcomes('contract.gp2', 'cycle:5', Outcomes),
    length(Outcomes, Count),
    expect(Count == 10, "a cycle of five has 10 minimum cuts, but 2,000 runs gave ~d; call the rule as [choose]", [Count]),
    forall(member(Outcome, Outcomes),
           expect(abs(Outcome.count - 200) < 60, "one cut of a cycle came ~d times in 2,000, not about 200", [Outcome.count])).

check("bound/2 is the product of the probabilities of missing the cut") :-
    load_answer('answers.pl'),
    forall(member(N, [3, 4, 8, 50]),
           ( answer(bound(N, P)),
             compute_survival_probability(N, Product),
             expect(( number(P), abs(P / Product - 1) < 1.0e-9 ),
                    "bound(~d, P) gives ~w; k nodes have at least kc/2 edges, and c of them are in the cut", [N, P]) )).

check("runs/3 is the fewest runs that are enough") :-
    load_answer('answers.pl'),
    forall(member(N-Delta, [4-0.5, 8-0.01, 30-0.001]),
           ( answer(runs(N, Delta, Runs)),
             compute_survival_probability(N, P),
             expect(( integer(Runs), (1 - P) ** Runs =< Delta, (1 - P) ** (Runs - 1) > Delta ),
                    "runs(~d, ~w, R) gives ~w; R runs all miss with probability (1 - P)^R", [N, Delta, Runs]) )).

check("tight.txt has as many minimum cuts as six vertices can") :-
    metaphi([solve, 'min-cut', 'tight.txt'], Cut),
    expect(( Cut.graph.vertices == 6, Cut.size > 0 ), "give a connected graph on six vertices", []),
    sample_outcomes(karger, 'tight.txt', Outcomes),
    Arcs is 2 * Cut.size,
    aggregate_all(count, ( member(Outcome, Outcomes), get_dict(edges, Outcome, Edges), length(Edges, Arcs) ), Count),
    expect(Count == 15, "it has ~d minimum cuts; your bound allows 1/P of them", [Count]).

sample_outcomes(Program, Graph, Outcomes) :-
    metaphi([rewrite, Program, Graph, '--edges', paired, '--runs', 2000, '--max-steps', 10000], Result),
    Outcomes = Result.outcomes.

% The parts of a cut of the complete graph on five nodes have 1 and 4 nodes, or 2 and 3.
expect_cut_of_five(Outcome) :-
    length(Outcome.nodes, Nodes),
    length(Outcome.edges, Arcs),
    expect(Nodes == 2, "~d nodes are left; `merge` fails while the blue node has edges, so move them first", [Nodes]),
    expect(memberchk(Arcs, [8, 12]), "~d edges are left, which is no cut; move both directions of each edge", [Arcs]).

compute_survival_probability(2, 1.0) :- !.
compute_survival_probability(N, P) :-
    Previous is N - 1,
    compute_survival_probability(Previous, Rest),
    P is Rest * (1 - 2 / N).

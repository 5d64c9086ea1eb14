best(coarse).

% p_better(+sample(Mean, Deviation, Count), +sample(Mean, Deviation, Count), -Probability)
p_better(sample(Mean1, _, _), sample(Mean2, _, _), Probability) :-
    ( Mean1 < Mean2 -> Probability = 1 ; Probability = 0 ).

% p_suc(+Subspaces, -Probability)
p_suc([[Own, Competitor|_]|_], Probability) :-
    p_better(Own, Competitor, Probability).

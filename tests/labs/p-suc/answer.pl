best(fine).

p_better(sample(Mean1, Deviation1, Count1), sample(Mean2, Deviation2, Count2), Probability) :-
    StandardError is sqrt(Deviation1 ** 2 / Count1 + Deviation2 ** 2 / Count2),
    (   StandardError =:= 0
    ->  Probability is (1 + sign(Mean2 - Mean1)) / 2
    ;   Probability is (1 + erf((Mean2 - Mean1) / StandardError / sqrt(2))) / 2
    ).

p_suc(Subspaces, Probability) :-
    maplist(p_win, Subspaces, Wins),
    mean(Wins, Probability).

p_win([Own|Competitors], Probability) :-
    maplist(p_better(Own), Competitors, Probabilities),
    mean(Probabilities, Probability).

mean(Numbers, Mean) :-
    sum_list(Numbers, Sum),
    length(Numbers, Count),
    Mean is Sum / Count.

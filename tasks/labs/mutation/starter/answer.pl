% exponent(Algorithm, R, K)
exponent(generic, 3, unknown).
exponent(tree_based, 3, unknown).
exponent(generic, 4, unknown).

% standard(+Bits, -Mutant), where both are lists of 0 and 1.
standard(Bits, Mutant) :-
    length(Bits, Length),
    random_between(1, Length, Index),
    nth1(Index, Bits, Bit, Others),
    Flipped is 1 - Bit,
    nth1(Index, Mutant, Flipped, Others).

% alternative(+Edges, +Bits, -Mutant), where an edge is U-V.
alternative(_, Bits, Mutant) :-
    standard(Bits, Mutant).

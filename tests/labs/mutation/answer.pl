exponent(generic, 3, 2).
exponent(tree_based, 3, 0).
exponent(generic, 4, 4).

standard(Bits, Mutant) :-
    mutate([], Bits, Mutant).

alternative(Edges, Bits, Mutant) :-
    (   maybe
    ->  standard(Bits, Mutant)
    ;   findall(End, ( member(U-V, Edges), nth1(U, Bits, 0), nth1(V, Bits, 0), member(End, [U, V]) ), UncoveredEnds),
        mutate(UncoveredEnds, Bits, Mutant)
    ).

mutate(UncoveredEnds, Bits, Mutant) :-
    length(Bits, Length),
    findall(New,
            ( nth1(Vertex, Bits, Bit),
              ( memberchk(Vertex, UncoveredEnds) -> Denominator = 2 ; Denominator = Length ),
              ( maybe(1, Denominator) -> New is 1 - Bit ; New = Bit )
            ),
            Mutant).

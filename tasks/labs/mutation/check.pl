check("the exponents for r = 3 are right") :-
    load_answer('answer.pl'),
    expect(( has_exponent(generic, 3, 2), has_exponent(tree_based, 3, 0) ),
           "round the exponents that `metaphi study gloc` prints", []).

check("the exponent for r = 4 is right") :-
    load_answer('answer.pl'),
    expect(has_exponent(generic, 4, 4), "each further vertex of a component needs one edge out and one in", []).

check("standard/2 flips each bit independently with probability 1/n") :-
    load_answer('answer.pl'),
    sample_mutations(standard, Flips),
    forall(between(1, 6, Vertex), expect_frequency(Flips, includes([Vertex]), 1/6, "bit ~w flips"-[Vertex])),
    expect_frequency(Flips, ==([]), (5/6)**6, "no bit flips"-[]),
    expect_frequency(Flips, includes([1, 2]), 1/36, "bits 1 and 2 both flip"-[]).

% Only the edges 3-4 and 4-5 are uncovered.
check("alternative/3 favours the ends of uncovered edges, half of the time") :-
    load_answer('answer.pl'),
    sample_mutations(alternative([1-2, 2-3, 3-4, 4-5, 5-6]), Flips),
    forall(member(Vertex-Probability, [1-1/6, 2-1/6, 3-1/3, 4-1/3, 5-1/3, 6-1/6]),
           expect_frequency(Flips, includes([Vertex]), Probability, "bit ~w flips"-[Vertex])),
    expect_frequency(Flips, includes([3, 4, 5]), (1/8 + 1/216) / 2, "bits 3, 4 and 5 all flip (one coin decides for all)"-[]).

% The query leaves the exponent unbound, so that the answer does not see the expected value.
has_exponent(Algorithm, R, Expected) :-
    answer(exponent(Algorithm, R, Exponent)),
    Exponent == Expected.

sample_mutations(Operator, Flips) :-
    Bits = [0, 1, 0, 0, 0, 1],
    set_random(seed(1)),
    findall(Flipped,
            ( between(1, 4000, _),
              expect(( answer(call(Operator, Bits, Mutant)), ground(Mutant), maplist(is_bit, Bits, Mutant) ),
                     "the mutant of ~w must be as many bits", [Bits]),
              findall(Index, ( nth1(Index, Bits, Bit), \+ nth1(Index, Mutant, Bit) ), Flipped)
            ),
            Flips).

is_bit(_, Bit) :- memberchk(Bit, [0, 1]).

includes(Expected, Flipped) :- subset(Expected, Flipped).

expect_frequency(Flips, Test, Expected, Format-Arguments) :-
    include(Test, Flips, Passed),
    length(Flips, Total),
    length(Passed, Count),
    Frequency is Count / Total,
    Probability is Expected,
    format(string(Event), Format, Arguments),
    expect(abs(Frequency - Probability) < 4.5 * sqrt(Probability * (1 - Probability) / Total),
           "~w in ~3f of the mutants, not ~3f", [Event, Frequency, Probability]).

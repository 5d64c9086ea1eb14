/* The proof-directed search over a hypothesis space. It is complete: an iteration finds the best program of
 * its size.
 *
 * It follows the proof of one positive example, and refines the program only where that proof is suspended. A
 * program that proves the example is checked against the others, and the search goes on with one that has no
 * proof yet. A program that proves them all is evaluated, and then extended where a cheaper proof could beat
 * the bound. */
#ifndef METAPHI_ILP_STRATEGY_TOP_DOWN_TOP_DOWN_H
#define METAPHI_ILP_STRATEGY_TOP_DOWN_TOP_DOWN_H

#include "ilp/evaluation/consistency.h"
#include "ilp/space/hypothesis_space.h"
#include "ilp/strategy/strategy.h"

/* The unrefuted program that proves the most positives. */
typedef struct {
    bool has_any_proof; /* some program, refuted or not, proves a positive */
    int proved_count;
    GBytes *program; /* nullptr if there is none */
} PartialSolution;

/* Takes ownership of `space`. */
Strategy *top_down_new(HypothesisSpace *space, ConsistencyChecker *checker, PathCursor *cursor);

/* Later iterations of `top_down` update *partial. */
void top_down_collect_partial_solution(Strategy *top_down, PartialSolution *partial);

#endif

/* Left-recursion folding. A call that repeats an ancestor could nest without bound, adding the same cycle of
 * frames each time. One folded frame represents every depth, so the search terminates and stays complete. */
#ifndef METAPHI_ILP_PROVER_LEFT_RECURSION_H
#define METAPHI_ILP_PROVER_LEFT_RECURSION_H

#include "ilp/prover/goal.h"

/* Returns the nearest ancestor within MAX_CYCLE_FRAMES that has the call_hash of `frame`, or nullptr. */
const Continuation *find_repeated_ancestor(const Continuation *frame);

/* Returns a folded frame for any number of repetitions of the frames from `frame` up to `ancestor`. Returns
 * nullptr if `ancestor` already has that cycle. */
const Continuation *fold_frame_cycle(Arena *arena, const Continuation *frame, const Continuation *ancestor);

/* Returns a copy of the frames of `cycle`, with `folded` as the parent of the last. */
const Continuation *unfold_frame_cycle(Arena *arena, const Continuation *folded, const FrameCycle *cycle);

#endif

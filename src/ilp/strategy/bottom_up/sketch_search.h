/* Fills the holes of every sketch by iterative deepening on their total size, sharing the time between the
 * sketches, and submits each program that fits the labelled inputs. It needs no reference program. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_SKETCH_SEARCH_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_SKETCH_SEARCH_H

#include "ilp/strategy/bottom_up/value_pool.h"

typedef struct {
    const ValuePool *pool;
    const InputList *inputs;    /* smallest first */
    const LabelledInput *probe; /* a larger input, on which much costlier programs are dropped; or nullptr */
    int64_t probe_inference_count;
    bool is_relational; /* an input may have several answers */

    uint64_t seed;
} SketchSearchOptions;

/* Runs until the language's tick limit, which it lowers once a program is sufficient. */
void search_sketches(Language *language, const SketchSearchOptions *options);

#endif

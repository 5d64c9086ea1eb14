/* A search algorithm that the scheduler can run, in one process or on workers. */
#ifndef METAPHI_ILP_STRATEGY_STRATEGY_H
#define METAPHI_ILP_STRATEGY_STRATEGY_H

#include "ilp/strategy/subproblem.h"

typedef struct Strategy {
    /* Searches the context's current iteration below the cursor's guiding path, and records the solutions. */
    void (*search)(struct Strategy *strategy);
    void (*free)(struct Strategy *strategy);

    /* For a strategy whose processes share more than solutions; otherwise all nullptr. The leader sends its
     * state from *position on, and advances that. A worker sends back its findings, which the leader commits
     * in the order of the tree. The readers return the end of what they read. */
    void (*write_state)(struct Strategy *strategy, size_t *position, GByteArray *bytes);
    const char *(*read_state)(struct Strategy *strategy, const char *bytes);
    void (*write_findings)(struct Strategy *strategy, GByteArray *bytes);
    const char *(*commit_findings)(struct Strategy *strategy, const char *bytes);
} Strategy;

/* Returns true if ties are won by the program that comes first in the tree, rather than by a tie key. */
static inline bool is_tree_order_significant(const SearchContext *context) {
    return context->problem->objective.is_size || context->iteration.is_tabled ||
           context->settings.solution_count > 1;
}

#endif

/* Which program sizes are still worth searching, given the solutions so far. */
#ifndef METAPHI_ILP_SOLVER_SIZE_RANGE_H
#define METAPHI_ILP_SOLVER_SIZE_RANGE_H

#include "ilp/evaluation/search_context.h"

/* Returns the given limit on size, or the default, which depends on the smallest solution. */
int get_max_size(const SearchContext *context);

/* Returns true if a program of `size` could beat the solutions, whatever the limit on size. */
bool could_improve(const SearchContext *context, int size);

static inline bool is_size_open(const SearchContext *context, int size) {
    return size <= get_max_size(context) && could_improve(context, size);
}

#endif

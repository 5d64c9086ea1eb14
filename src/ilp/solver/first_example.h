/* Chooses the positive example whose proof guides the first refinements of an iteration. */
#ifndef METAPHI_ILP_SOLVER_FIRST_EXAMPLE_H
#define METAPHI_ILP_SOLVER_FIRST_EXAMPLE_H

#include "ilp/solver/solver.h"

/* `tick_counts` holds, for each size below `size`, what its last search took. */
int choose_first_example(Solver *solver, const int64_t *tick_counts, int size, int64_t inference_limit);

#endif

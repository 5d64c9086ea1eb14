/* A pool of worker processes. Each is forked on first use, and keeps its tables until the search ends. */
#ifndef METAPHI_ILP_SOLVER_PROCESS_POOL_H
#define METAPHI_ILP_SOLVER_PROCESS_POOL_H

#include "ilp/solver/solver.h"

WorkerPool *process_pool_new(Solver *solver);

/* Kills and reaps the workers. */
void process_pool_free(WorkerPool *pool);

#endif

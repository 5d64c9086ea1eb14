/* Runs one iteration of a strategy. If it outlasts its first time slice, the subproblems that it exports go
 * to workers. Their results are committed so that the solutions are those that one process finds. */
#ifndef METAPHI_ILP_SOLVER_SCHEDULER_H
#define METAPHI_ILP_SOLVER_SCHEDULER_H

#include "ilp/solver/solver.h"

SearchStatus run_iteration(Solver *solver, StrategyIndex strategy, Iteration iteration);

#endif

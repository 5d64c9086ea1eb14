/* The messages between the leader and a worker: a request to search one subproblem for a time slice, and its
 * result. */
#ifndef METAPHI_ILP_SOLVER_WORK_REQUEST_H
#define METAPHI_ILP_SOLVER_WORK_REQUEST_H

#include "ilp/solver/solver.h"

/* In the leader, during the iteration that `subproblem` belongs to. */
void write_request(Solver *solver, StrategyIndex index, int worker, GBytes *subproblem, int64_t slice_ticks,
                   GByteArray *request);

/* In a worker. */
void execute_request(Solver *solver, const char *request, GByteArray *result);

/* Appends the subproblems that the worker exported, in the order of the tree. Returns the CPU seconds that it
 * took. */
double read_exported_subproblems(const char *result, GPtrArray *subproblems);

/* Records what the worker found and counted. */
void commit_result(Solver *solver, StrategyIndex index, const char *result);

#endif

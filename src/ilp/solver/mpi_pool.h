/* The search in an MPI job. Every rank loads the task. Rank 0, the leader, runs the Metaopt loop and
 * distributes the subproblems of each long iteration to the other ranks. */
#ifndef METAPHI_ILP_SOLVER_MPI_POOL_H
#define METAPHI_ILP_SOLVER_MPI_POOL_H

#include "ilp/solver/metaopt.h"
#include "support/process/cluster.h"

/* Takes ownership of `cluster`, which must have more than one rank. */
MpiPool *mpi_pool_new(Cluster cluster);

/* Waits for the other ranks, and leaves the job. Rank 0 returns how many ranks never joined a search. */
int mpi_pool_free(MpiPool *pool);

bool mpi_pool_is_leader(const MpiPool *pool);

/* As run_metaopt; every rank must call it. All end with the same Pareto front. */
OptimalityBound run_metaopt_on_ranks(MpiPool *pool, Solver *solver);

#endif

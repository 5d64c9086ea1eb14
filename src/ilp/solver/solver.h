/* One search in one process: its context, its strategies, and what it knows of its workers. */
#ifndef METAPHI_ILP_SOLVER_SOLVER_H
#define METAPHI_ILP_SOLVER_SOLVER_H

#include "ilp/solver/worker_pool.h"
#include "ilp/space/refinement_level.h"
#include "ilp/strategy/top_down/top_down.h"

typedef enum { STRATEGY_TOP_DOWN, STRATEGY_SET_COVER, STRATEGY_COUNT } StrategyIndex;

typedef struct {
    double cpu_seconds;
    int parent; /* the index of the subproblem that exported this one, or -1 */
} SubproblemTime;

typedef struct {
    SearchContext *context;
    ConsistencyChecker checker;
    PathCursor cursor;
    LevelStack *levels;                   /* nullptr without modes */
    Strategy *strategies[STRATEGY_COUNT]; /* nullptr where one does not apply */
    PartialSolution partial;

    WorkerPool *workers;      /* or nullptr */
    size_t *state_positions;  /* by worker; see Strategy.write_state */
    int64_t iteration_number; /* of the last iteration that was divided among workers */
    GArray *subproblem_times; /* of that iteration */
} Solver;

Solver *solver_new(const Problem *problem, Settings settings);
void solver_free(Solver *solver);

/* The caller keeps ownership of `workers`. */
void solver_set_workers(Solver *solver, WorkerPool *workers);

#endif

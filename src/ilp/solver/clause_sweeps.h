/* Schedules the iterations of the set cover. A full sweep goes through the clause sizes and misses no clause.
 * A light sweep runs ahead of it to larger sizes, and each gets about half of the ticks. */
#ifndef METAPHI_ILP_SOLVER_CLAUSE_SWEEPS_H
#define METAPHI_ILP_SOLVER_CLAUSE_SWEEPS_H

#include "ilp/solver/solver.h"

typedef struct {
    int clause_size;  /* the sizes up to this are done */
    bool is_finished; /* no larger clause matters */
    int64_t tick_count;
} Sweep;

typedef struct {
    Solver *solver;
    Sweep full, light;
    int64_t inference_limit;
    /* The smallest clause sizes with each kind of gap in the full sweep, or INT_MAX; see CoverageGaps. */
    int min_skipped_size, min_undecided_size, min_cut_off_size;
} ClauseSweeps;

void clause_sweeps_init(ClauseSweeps *sweeps, Solver *solver);

/* Advances the full sweep to `clause_size`, unless `iteration` ends or the tick count passes its `tick_limit`
 * first. */
void clause_sweeps_advance(ClauseSweeps *sweeps, Iteration iteration, int clause_size);

#endif

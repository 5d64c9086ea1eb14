/* The Metaopt loop: search each size in turn, under a bound that every solution tightens. */
#ifndef METAPHI_ILP_SOLVER_METAOPT_H
#define METAPHI_ILP_SOLVER_METAOPT_H

#include "ilp/solver/limit_schedule.h"

/* Fills the Pareto front of the solver's context. If that stays empty, fills `solver->partial`. */
OptimalityBound run_metaopt(Solver *solver);

#endif

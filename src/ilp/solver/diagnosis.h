/* After a search over metarules has failed, looks for the program that comes closest. */
#ifndef METAPHI_ILP_SOLVER_DIAGNOSIS_H
#define METAPHI_ILP_SOLVER_DIAGNOSIS_H

#include "ilp/solver/solver.h"

/* Fills `solver->partial` by two short searches, from the easiest positive and from the hardest. */
void find_partial_solution(Solver *solver, int64_t inference_limit);

#endif

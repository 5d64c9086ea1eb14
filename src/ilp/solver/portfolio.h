/* Searches one program size with every strategy that applies. Only the unrestricted top-down search, or the
 * set cover where it spans the whole space, decides the status. The other members run ahead to larger sizes,
 * so a good program usually comes long before the proof that it is the best. */
#ifndef METAPHI_ILP_SOLVER_PORTFOLIO_H
#define METAPHI_ILP_SOLVER_PORTFOLIO_H

#include "ilp/solver/clause_sweeps.h"
#include "ilp/space/mode_space.h"

typedef struct {
    Solver *solver;
    ClauseSweeps sweeps;
    int searched_sizes[MODES_VARIANT_COUNT]; /* by restriction of the mode space */
    int64_t last_tick_count;                 /* of the last unrestricted iteration */
} Portfolio;

void portfolio_init(Portfolio *portfolio, Solver *solver);

SearchStatus portfolio_search(Portfolio *portfolio, Iteration iteration);

#endif

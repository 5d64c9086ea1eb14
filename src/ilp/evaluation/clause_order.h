/* Evaluates a complete program that proves every positive. Its clause orders are run on the memo table, and
 * the backend verifies each one that could beat the bound. */
#ifndef METAPHI_ILP_EVALUATION_CLAUSE_ORDER_H
#define METAPHI_ILP_EVALUATION_CLAUSE_ORDER_H

#include "ilp/evaluation/consistency.h"

/* Call straight after refute_program has failed to refute the context's program. Returns the orders that beat
 * `bound`, as an array of Solution that the caller frees; it is empty unless the program has its target size.
 *
 * Raises extension_limits[i], for each positive i, so that every better extension of the program has a new
 * first proof of some positive i that costs less than extension_limits[i]. */
GArray *evaluate_clause_orders(ConsistencyChecker *checker, Score bound, double *extension_limits);

#endif

/* Evaluates a formula in n, such as "20 n log n" or "3*n^2 + 100". The syntax has + - * / ^, implicit
 * multiplication, parentheses, sqrt, exp, log or ln (natural), log2 or lg, and log10. */
#ifndef METAPHI_GRAPH_HEURISTICS_BOUND_FORMULA_H
#define METAPHI_GRAPH_HEURISTICS_BOUND_FORMULA_H

#include "support/util/error.h"

/* Fails unless `text` is a valid formula with a finite value at `n`. */
bool evaluate_bound_formula(const char *text, double n, double *value, GError **error);

#endif

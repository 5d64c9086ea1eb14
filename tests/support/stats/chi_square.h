/* A chi-square goodness-of-fit test, for checking that random draws follow their distribution. */
#ifndef METAPHI_TESTS_STATS_CHI_SQUARE_H
#define METAPHI_TESTS_STATS_CHI_SQUARE_H

#include <stddef.h>

/* The p-value of Pearson's test that the counts were drawn with probabilities in proportion to `weights`.
 * It is 0 if an outcome of weight 0 was seen. */
double compute_chi_square_p(const double *counts, const double *weights, size_t outcomes);

#endif

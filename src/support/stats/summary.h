/* Descriptive statistics of a sample: mean, standard deviation and quartiles. */
#ifndef METAPHI_SUPPORT_STATS_SUMMARY_H
#define METAPHI_SUPPORT_STATS_SUMMARY_H

#include <stddef.h>

typedef struct {
    size_t count;
    double mean;
    double deviation; /* with the divisor count - 1; exactly 0 if all values are equal */
    double min, lower_quartile, median, upper_quartile, max;
} Summary;

/* Does not modify `values`. Quantiles are interpolated linearly, as by default in R and NumPy. Every
 * statistic of an empty sample is NaN. */
Summary summarise_sample(const double *values, size_t count);

#endif

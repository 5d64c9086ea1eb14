#include "support/stats/summary.h"

#include <glib.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* The values are scaled so that their squares cannot overflow or underflow. Scaling by a power of two is
 * exact. */
static double compute_deviation(const double *sorted, size_t count, double mean) {
    int exponent = 0;
    frexp(fmax(fabs(sorted[0]), fabs(sorted[count - 1])), &exponent);
    g_autofree double *scaled = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        scaled[i] = ldexp(sorted[i], -exponent);
    return ldexp(gsl_stats_sd_m(scaled, 1, count, ldexp(mean, -exponent)), exponent);
}

Summary summarise_sample(const double *values, size_t count) {
    if (count == 0)
        return (Summary){0, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    g_autofree double *sorted = g_memdup2(values, count * sizeof *values);
    gsl_sort(sorted, 1, count);
    /* Summing in sorted order gives permutations of one sample exactly the same mean. */
    double mean = gsl_stats_mean(sorted, 1, count), minimum = sorted[0], maximum = sorted[count - 1];
    return (Summary){
        .count = count,
        .mean = mean,
        .deviation = minimum == maximum ? 0 : compute_deviation(sorted, count, mean),
        .min = minimum,
        .lower_quartile = gsl_stats_quantile_from_sorted_data(sorted, 1, count, 0.25),
        .median = gsl_stats_median_from_sorted_data(sorted, 1, count),
        .upper_quartile = gsl_stats_quantile_from_sorted_data(sorted, 1, count, 0.75),
        .max = maximum,
    };
}

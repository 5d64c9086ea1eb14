#include "support/stats/significance.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

constexpr int MAX_EXACT_TEST_VALUES = 50;

/* Returns twice the rank of each value, which is an integer even for the mean rank of tied values. */
static size_t *compute_doubled_ranks(const double *values, size_t count) {
    g_autofree size_t *order = g_new(size_t, count);
    size_t *ranks = g_new0(size_t, count);
    gsl_sort_index(order, values, 1, count);
    for (size_t start = 0, end; start < count; start = end) {
        for (end = start + 1; end < count && values[order[end]] == values[order[start]];)
            end++;
        for (size_t i = start; i < end; i++)
            ranks[order[i]] = start + end + 1;
    }
    return ranks;
}

/* Returns the fraction of the subsets of `chosen` ranks whose sum is at least `distance` from its mean. */
static double compute_exact_p(const size_t *ranks, size_t count, size_t chosen, double distance) {
    size_t sums = count * (count + 1) + 1;
    g_autofree double *subset_counts = g_new0(double, (chosen + 1) * sums);
    subset_counts[0] = 1;
    for (size_t i = 0; i < count; i++)
        for (size_t taken = chosen; taken > 0; taken--)
            for (size_t sum = ranks[i]; sum < sums; sum++)
                subset_counts[taken * sums + sum] += subset_counts[(taken - 1) * sums + sum - ranks[i]];
    double extreme = 0, all = 0;
    for (size_t sum = 0; sum < sums; sum++) {
        all += subset_counts[chosen * sums + sum];
        if (fabs((double)sum - (double)(chosen * (count + 1))) >= distance)
            extreme += subset_counts[chosen * sums + sum];
    }
    return extreme / all;
}

/* Taking the variance from the ranks themselves corrects for ties. */
static double compute_approximate_p(const size_t *ranks, size_t count, size_t chosen, double distance) {
    double squares = 0, all = (double)count;
    for (size_t i = 0; i < count; i++)
        squares += pow((double)ranks[i] - all - 1, 2);
    double variance = squares * (double)chosen * (all - (double)chosen) / (all * (all - 1));
    return distance <= 1 ? 1 : 2 * gsl_cdf_ugaussian_Q((distance - 1) / sqrt(variance));
}

RankTest run_mann_whitney_test(const double *first, size_t first_count, const double *second,
                               size_t second_count) {
    size_t count = first_count + second_count;
    g_autofree double *values = g_new(double, count);
    memcpy(values, first, first_count * sizeof *values);
    memcpy(values + first_count, second, second_count * sizeof *values);
    g_autofree size_t *ranks = compute_doubled_ranks(values, count);
    double u = -(double)first_count * ((double)first_count + 1) / 2;
    for (size_t i = 0; i < first_count; i++)
        u += (double)ranks[i] / 2;
    double pairs = (double)first_count * (double)second_count, distance = fabs(2 * u - pairs);
    double p = count <= MAX_EXACT_TEST_VALUES ? compute_exact_p(ranks, count, first_count, distance)
                                              : compute_approximate_p(ranks, count, first_count, distance);
    return (RankTest){u, p, u / pairs};
}

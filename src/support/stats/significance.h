/* Tests of significance and effect sizes. */
#ifndef METAPHI_SUPPORT_STATS_SIGNIFICANCE_H
#define METAPHI_SUPPORT_STATS_SIGNIFICANCE_H

#include <stddef.h>

typedef struct {
    double u; /* pairs in which the first sample's value is the larger; a tie counts a half */
    double p; /* two-sided */
    double a; /* Vargha and Delaney's effect size: u as a fraction of all pairs */
} RankTest;

/* The Mann-Whitney U test of two non-empty samples. With up to 50 values in total, p is exact, including
 * ties; otherwise it is the normal approximation, corrected for ties and continuity. Infinite values are
 * allowed. */
RankTest run_mann_whitney_test(const double *first, size_t first_count, const double *second,
                               size_t second_count);

#endif

#include "support/stats/chi_square.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

double compute_chi_square_p(const double *counts, const double *weights, size_t outcomes) {
    double draws = 0, total_weight = 0, statistic = 0, possible = 0;
    for (size_t i = 0; i < outcomes; i++) {
        draws += counts[i];
        total_weight += weights[i];
    }
    for (size_t i = 0; i < outcomes; i++) {
        double expected = draws * weights[i] / total_weight;
        if (expected > 0) {
            statistic += pow(counts[i] - expected, 2) / expected;
            possible++;
        } else if (counts[i] > 0) {
            return 0;
        }
    }
    return possible > 1 ? gsl_cdf_chisq_Q(statistic, possible - 1) : 1;
}

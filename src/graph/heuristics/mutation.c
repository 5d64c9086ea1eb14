#include "graph/heuristics/mutation.h"

#include <gsl/gsl_cdf.h>

static uint64_t scale_probability(double probability) {
    return probability >= 1 ? UINT64_MAX : (uint64_t)(probability * 0x1p64);
}

ChangeCountDistribution make_poisson_distribution(void) {
    ChangeCountDistribution distribution = {0};
    for (int count = 0; count < MAX_MUTATION_CHANGES; count++)
        distribution.tail[count] = scale_probability(gsl_cdf_poisson_Q(count, 1));
    return distribution;
}

ChangeCountDistribution make_binomial_distribution(int bit_count) {
    ChangeCountDistribution distribution = {0};
    for (int count = 0; count < MAX_MUTATION_CHANGES && count < bit_count; count++)
        distribution.tail[count] = scale_probability(gsl_cdf_binomial_Q(count, 1.0 / bit_count, bit_count));
    return distribution;
}

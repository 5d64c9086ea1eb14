#include "support/stats/win_probability.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* Returns the normal probability of a value below `limit`. The operands are halved so that their difference
 * cannot overflow. */
static double compute_p_below(double limit, double mean, double deviation) {
    return gsl_cdf_ugaussian_P((limit / 2 - mean / 2) / deviation * 2);
}

double compute_p_better(const Summary *one, const Summary *other, Direction direction) {
    double low = (direction == LOWER_WINS ? one : other)->mean,
           high = (direction == LOWER_WINS ? other : one)->mean;
    double error =
        hypot(one->deviation / sqrt((double)one->count), other->deviation / sqrt((double)other->count));
    if (error == 0)
        return low == high ? 0.5 : low < high;
    return compute_p_below(high, low, error);
}

double compute_p_win(const Summary *candidates, size_t count, size_t index, Direction direction) {
    double sum = 0;
    for (size_t opponent = 0; opponent < count; opponent++)
        if (opponent != index)
            sum += compute_p_better(&candidates[index], &candidates[opponent], direction);
    return sum / (double)(count - 1);
}

double compute_p_win_against_bound(const Summary *runs, double bound) {
    if (runs->deviation == 0)
        return runs->mean < bound;
    return compute_p_below(bound, runs->mean, runs->deviation);
}

double compute_p_suc(const double *p_wins, size_t stride, size_t subspaces) {
    return gsl_stats_mean(p_wins, stride, subspaces);
}

/* P_win and P_suc (Wah et al.; Luan and Li): the probability that a candidate wins in one subspace of the
 * instances, and its mean over all subspaces. Only the count, mean and deviation of a Summary are read. */
#ifndef METAPHI_SUPPORT_STATS_WIN_PROBABILITY_H
#define METAPHI_SUPPORT_STATS_WIN_PROBABILITY_H

#include "support/stats/summary.h"

typedef enum { LOWER_WINS, HIGHER_WINS } Direction;

/* The probability that the true mean of `one` is better than that of `other`, under the normal model. */
double compute_p_better(const Summary *one, const Summary *other, Direction direction);

/* Returns the mean probability that candidates[index] is better than each other candidate. `count` must be at
 * least 2. */
double compute_p_win(const Summary *candidates, size_t count, size_t index, Direction direction);

/* Returns the probability that a single run is below `bound`. */
double compute_p_win_against_bound(const Summary *runs, double bound);

/* Returns the mean of one candidate's P_win over the subspaces, whose values are `stride` doubles apart. */
double compute_p_suc(const double *p_wins, size_t stride, size_t subspaces);

#endif

/* Determines which of a task's programs is cheapest at each input size. Reads and extends the JSON of
 * comparison.h. */
#ifndef METAPHI_ANALYSIS_COMPARE_WIN_ANALYSIS_H
#define METAPHI_ANALYSIS_COMPARE_WIN_ANALYSIS_H

#include <jansson.h>

/* Sets `measure` and `crossings` in `task`: [{size, cheaper_below, cheaper_above}] for each pair of programs
 * whose curves cross. Sets `p_win`: [{size, d, cost, p}] and `p_suc` in each program, over the sizes at which
 * all programs were measured. If there is no such size, the positive examples form one subspace without a
 * size. */
void add_win_analysis(json_t *task);

#endif

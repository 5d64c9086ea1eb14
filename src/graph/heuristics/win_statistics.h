/* Computes P_win and P_suc from an experiment. */
#ifndef METAPHI_GRAPH_HEURISTICS_WIN_STATISTICS_H
#define METAPHI_GRAPH_HEURISTICS_WIN_STATISTICS_H

#include "graph/heuristics/experiment.h"

/* For relative P_win, a run that misses its target costs this multiple of the subspace's maximum successful
 * cost. */
constexpr int MISS_PENALTY_FACTOR = 10;

typedef struct {
    size_t heuristic_count, subspace_count;
    Summary *summaries; /* of successful runs; like p_win, at [subspace * heuristic_count + heuristic] */
    double *p_win;
    double *p_suc;  /* by heuristic */
    double *bounds; /* by subspace; nullptr if P_win is relative */
    size_t *order;  /* heuristic indices, best first; the sort is stable */
} WinStatistics;

/* If `bound` is not null, P_win is relative to that formula and the subspaces must have sizes. Fails unless
 * each heuristic has at least two values in each subspace. The caller owns the result. */
WinStatistics *win_statistics_new(const Experiment *experiment, const char *bound, GError **error);
void win_statistics_free(WinStatistics *statistics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WinStatistics, win_statistics_free)

#endif

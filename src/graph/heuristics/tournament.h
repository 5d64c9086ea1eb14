/* Runs heuristics on a benchmark set. In each trial, all heuristics receive the same graph and seed. */
#ifndef METAPHI_GRAPH_HEURISTICS_TOURNAMENT_H
#define METAPHI_GRAPH_HEURISTICS_TOURNAMENT_H

#include "graph/heuristics/benchmark_set.h"
#include "graph/heuristics/heuristic.h"
#include "graph/heuristics/win_statistics.h"

/* The default budget of a search. */
constexpr int EVALUATIONS_PER_VERTEX = 200;

typedef enum { MEASURE_VALUE, MEASURE_EVALUATIONS, MEASURE_SECONDS } TrialMeasure;

typedef struct {
    TrialMeasure measure;
    int64_t evaluations; /* per search; 0 for the default */
    double seconds;      /* for each run; 0 for no limit */
    int workers;
} TrialSettings;

/* Runs the trials in [first, end) and writes scores[heuristic][trial]. An interrupted run scores NaN, and the
 * cost of a run that misses its trial's target is TARGET_MISSED. */
bool run_trials(const BenchmarkSet *benchmark, size_t first, size_t end, const Heuristic *const *heuristics,
                size_t count, TrialSettings settings, double *const *scores, GError **error);

/* Returns the first `trial_count` scores of each heuristic as an experiment, omitting the trials on which any
 * score is NaN. The caller owns the result. */
Experiment *tabulate_scores(const BenchmarkSet *benchmark, size_t trial_count, const char *const *names,
                            const double *const *scores, size_t count, TrialMeasure measure);

/* Returns the P_suc of `scores` against `competitor_scores` over the first `trial_count` trials, which must
 * include two in each subspace. */
double compute_pairwise_p_suc(const BenchmarkSet *benchmark, size_t trial_count, const double *scores,
                              const double *competitor_scores);

/* Calls run_trials() and tabulate_scores() on the whole of `benchmark`. */
Experiment *run_tournament(const BenchmarkSet *benchmark, const GPtrArray *heuristics, TrialSettings settings,
                           GError **error);

/* Sets each trial's target to the value that the strongest built-in finds on it. */
bool set_best_known_targets(BenchmarkSet *benchmark, TrialSettings settings, GError **error);

#endif

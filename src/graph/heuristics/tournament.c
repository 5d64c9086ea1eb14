#include "graph/heuristics/tournament.h"

#include "support/process/interrupt.h"
#include "support/process/workers.h"
#include "support/util/bytes.h"

#include <math.h>

typedef struct {
    const BenchmarkSet *benchmark;
    size_t first;
    const Heuristic *const *heuristics;
    size_t count;
    TrialSettings settings;
    double *const *scores;
    GError **error;
    bool failed;
} TrialBatch;

static double measure_heuristic(const Heuristic *heuristic, const BenchmarkTrial *trial,
                                TrialSettings settings, GError **error) {
    HeuristicLimits limits = {trial->target, settings.evaluations, settings.seconds};
    if (!limits.evaluations && limits.target == UNKNOWN_VALUE)
        limits.evaluations = (int64_t)EVALUATIONS_PER_VERTEX * MAX(trial->graph->vertex_count, 1);
    g_autoptr(HeuristicRun) run = run_new(heuristic->problem, trial->graph, limits, trial->seed);
    run->requires_evaluation_count = settings.measure == MEASURE_EVALUATIONS;
    double start = get_monotonic_seconds();
    if (!heuristic_run(heuristic, run, error))
        return NAN;
    if (settings.measure == MEASURE_VALUE)
        return (double)run->value;
    if (limits.target != UNKNOWN_VALUE && !run_has_reached_target(run))
        return TARGET_MISSED;
    return run->requires_evaluation_count ? (double)run->evaluations : get_monotonic_seconds() - start;
}

/* Writes the scores to `result`, followed by an error message if a heuristic failed. */
static void run_trial(size_t index, GByteArray *result, void *context) {
    const TrialBatch *batch = context;
    g_autoptr(GError) error = nullptr;
    for (size_t i = 0; i < batch->count; i++) {
        double score =
            error || is_interrupt_pending()
                ? NAN
                : measure_heuristic(batch->heuristics[i],
                                    benchmark_set_get_trial(batch->benchmark, batch->first + index),
                                    batch->settings, &error);
        score = is_interrupt_pending() ? NAN : score;
        append_bytes(result, &score, sizeof score);
    }
    if (error && !is_interrupt_pending())
        append_bytes(result, error->message, strlen(error->message) + 1);
}

static bool record_trial(size_t index, const void *bytes, size_t length, void *context) {
    TrialBatch *batch = context;
    const double *scores = bytes;
    batch->failed = length > batch->count * sizeof(double);
    if (batch->failed)
        return fail(batch->error, "%s", (const char *)(scores + batch->count));
    for (size_t i = 0; i < batch->count; i++)
        batch->scores[i][batch->first + index] = scores[i];
    return true;
}

bool run_trials(const BenchmarkSet *benchmark, size_t first, size_t end, const Heuristic *const *heuristics,
                size_t count, TrialSettings settings, double *const *scores, GError **error) {
    TrialBatch batch = {benchmark, first, heuristics, count, settings, scores, error, false};
    for (size_t i = 0; i < count; i++)
        for (size_t trial = first; trial < end; trial++)
            scores[i][trial] = NAN;
    ParallelMap map = {end - first, settings.workers, run_trial, record_trial, &batch, .in_order = true};
    return parallel_map(&map, error) && !batch.failed;
}

Experiment *tabulate_scores(const BenchmarkSet *benchmark, size_t trial_count, const char *const *names,
                            const double *const *scores, size_t count, TrialMeasure measure) {
    const char *measures[] = {benchmark->problem->value_key, "evaluations", "seconds"};
    Experiment *experiment = experiment_new(
        measure == MEASURE_VALUE ? benchmark->problem->direction : LOWER_WINS, measures[measure]);
    for (size_t trial = 0; trial < trial_count; trial++) {
        int key = benchmark_set_get_trial(benchmark, trial)->key;
        g_autofree char *subspace = format_subspace_name(benchmark, key);
        bool complete = true;
        for (size_t i = 0; i < count; i++)
            complete &= !isnan(scores[i][trial]);
        for (size_t i = 0; complete && i < count; i++)
            experiment_add(experiment, names[i], subspace,
                           benchmark->partition == PARTITION_BY_SIZE ? (double)key : NAN, scores[i][trial]);
    }
    return experiment;
}

double compute_pairwise_p_suc(const BenchmarkSet *benchmark, size_t trial_count, const double *scores,
                              const double *competitor_scores) {
    g_autoptr(Experiment) experiment =
        tabulate_scores(benchmark, trial_count, (const char *[]){"one", "other"},
                        (const double *[]){scores, competitor_scores}, 2, MEASURE_VALUE);
    g_autoptr(WinStatistics) statistics = win_statistics_new(experiment, nullptr, nullptr);
    return statistics->p_suc[0];
}

Experiment *run_tournament(const BenchmarkSet *benchmark, const GPtrArray *heuristics, TrialSettings settings,
                           GError **error) {
    size_t count = heuristics->len, trial_count = benchmark->trials->len;
    g_autofree double *score_buffer = g_new(double, count *trial_count);
    g_autofree double **scores = g_new(double *, count);
    g_auto(GStrv) names = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        scores[i] = score_buffer + i * trial_count;
        names[i] = g_utf8_make_valid(((const Heuristic *)heuristics->pdata[i])->name, -1);
    }
    if (!run_trials(benchmark, 0, trial_count, (const Heuristic *const *)heuristics->pdata, count, settings,
                    scores, error))
        return nullptr;
    return tabulate_scores(benchmark, trial_count, (const char *const *)names, (const double *const *)scores,
                           count, settings.measure);
}

bool set_best_known_targets(BenchmarkSet *benchmark, TrialSettings settings, GError **error) {
    g_autoptr(Heuristic) strongest = heuristic_open(benchmark->problem, nullptr, error);
    g_autofree double *best = g_new(double, benchmark->trials->len);
    if (!run_trials(benchmark, 0, benchmark->trials->len, (const Heuristic *[]){strongest}, 1,
                    (TrialSettings){.workers = settings.workers}, &best, error))
        return false;
    for (size_t i = 0; i < benchmark->trials->len; i++)
        benchmark_set_get_trial(benchmark, i)->target = isnan(best[i]) ? UNKNOWN_VALUE : (int64_t)best[i];
    return true;
}

#include "graph/heuristics/win_statistics.h"

#include "graph/heuristics/bound_formula.h"

#include <math.h>

/* P_win takes time quadratic in the number of heuristics. */
constexpr int MAX_HEURISTIC_COUNT = 2000;

static bool check_complete(const Experiment *experiment, bool relative, GError **error) {
    const GPtrArray *heuristics = experiment->heuristics.names, *subspaces = experiment->subspaces.names;
    if (heuristics->len < (relative ? 2U : 1U))
        return fail(error, "relative P_win needs two heuristics or more; add one, or give --bound");
    if (heuristics->len > MAX_HEURISTIC_COUNT)
        return fail(error, "more than the limit of %d heuristics; rank fewer at a time", MAX_HEURISTIC_COUNT);
    for (size_t subspace = 0; subspace < subspaces->len; subspace++)
        for (size_t heuristic = 0; heuristic < heuristics->len; heuristic++) {
            const GArray *sample = experiment_get_sample(experiment, heuristic, subspace);
            if (!sample || sample->len < 2)
                return fail(error,
                            "heuristic %s has %s in subspace %s; each needs two or more in every subspace",
                            (char *)heuristics->pdata[heuristic], sample ? "only one value" : "no value",
                            (char *)subspaces->pdata[subspace]);
        }
    return true;
}

static bool evaluate_bound(const Experiment *experiment, const char *bound, double *bounds, GError **error) {
    for (size_t subspace = 0; subspace < experiment->sizes->len; subspace++)
        if (!evaluate_bound_formula(bound, g_array_index(experiment->sizes, double, subspace),
                                    &bounds[subspace], error))
            return false;
    return true;
}

/* A missed target counts as `penalty`, or is omitted if `penalty` is NaN. */
static Summary summarise_runs(const GArray *sample, double penalty) {
    g_autofree double *values = g_new(double, sample->len);
    size_t count = 0;
    for (guint i = 0; i < sample->len; i++) {
        double value = g_array_index(sample, double, i);
        values[count] = value == TARGET_MISSED ? penalty : value;
        count += !isnan(values[count]);
    }
    return summarise_sample(values, count);
}

static void compute_subspace_statistics(WinStatistics *statistics, const Experiment *experiment,
                                        size_t subspace) {
    size_t count = statistics->heuristic_count;
    Summary *summaries = statistics->summaries + subspace * count;
    double *p_wins = statistics->p_win + subspace * count, max_cost = 0;
    for (size_t i = 0; i < count; i++) {
        summaries[i] = summarise_runs(experiment_get_sample(experiment, i, subspace), NAN);
        max_cost = fmax(max_cost, summaries[i].max);
    }
    g_autofree Summary *penalised = g_memdup2(summaries, count * sizeof *summaries);
    for (size_t i = 0; experiment->has_misses && i < count; i++)
        penalised[i] = summarise_runs(experiment_get_sample(experiment, i, subspace),
                                      max_cost > 0 ? MISS_PENALTY_FACTOR * max_cost : 1);
    for (size_t i = 0; i < count; i++) {
        double success_rate = (double)summaries[i].count / (double)penalised[i].count;
        p_wins[i] =
            !statistics->bounds ? compute_p_win(penalised, count, i, experiment->direction)
            : success_rate > 0
                ? success_rate * compute_p_win_against_bound(&summaries[i], statistics->bounds[subspace])
                : 0;
    }
}

static int compare_by_p_suc(const void *left, const void *right, void *p_suc) {
    double first = ((double *)p_suc)[*(const size_t *)left],
           second = ((double *)p_suc)[*(const size_t *)right];
    return (first < second) - (first > second);
}

WinStatistics *win_statistics_new(const Experiment *experiment, const char *bound, GError **error) {
    if (!check_complete(experiment, !bound, error))
        return nullptr;
    size_t count = experiment->heuristics.names->len, subspaces = experiment->subspaces.names->len;
    g_autoptr(WinStatistics) statistics = g_new(WinStatistics, 1);
    *statistics = (WinStatistics){count,
                                  subspaces,
                                  g_new(Summary, count * subspaces),
                                  g_new(double, count *subspaces),
                                  g_new(double, count),
                                  bound ? g_new0(double, subspaces) : nullptr,
                                  g_new(size_t, count)};
    if (bound && !evaluate_bound(experiment, bound, statistics->bounds, error))
        return nullptr;
    for (size_t subspace = 0; subspace < subspaces; subspace++)
        compute_subspace_statistics(statistics, experiment, subspace);
    for (size_t i = 0; i < count; i++) {
        statistics->p_suc[i] = compute_p_suc(statistics->p_win + i, count, subspaces);
        statistics->order[i] = i;
    }
    g_qsort_with_data(statistics->order, (int)count, sizeof(size_t), compare_by_p_suc, statistics->p_suc);
    return g_steal_pointer(&statistics);
}

void win_statistics_free(WinStatistics *statistics) {
    g_free(statistics->summaries);
    g_free(statistics->p_win);
    g_free(statistics->p_suc);
    g_free(statistics->bounds);
    g_free(statistics->order);
    g_free(statistics);
}

#include "graph/commands/complexity_fit.h"

#include "support/process/interrupt.h"

/* The graph size doubles until a run exceeds MAX_MEAN_EVALUATIONS, but at least MIN_SIZE_COUNT sizes are
 * measured. */
constexpr int MIN_VERTEX_COUNT = 16;
constexpr int MIN_SIZE_COUNT = 5;
constexpr int MAX_SIZE_COUNT = 9;
constexpr int TRIALS_PER_SIZE = 8;
constexpr int MAX_MEAN_EVALUATIONS = 100000;

/* Reductions alone often solve small graphs, so the smallest sizes are dropped until the fit is
 * conclusive. */
static Complexity fit_largest_sizes(const GrowthPoint *points, size_t count) {
    for (size_t used_count = MIN(count, MIN_SIZE_COUNT + 1);; used_count--) {
        Complexity complexity = fit_complexity(points + count - used_count, used_count);
        if (!complexity.unknown_reason || used_count < MIN_SIZE_COUNT)
            return complexity;
    }
}

void measure_complexity_classes(const BenchmarkOptions *options, const GPtrArray *heuristics,
                                TrialSettings settings, Complexity *classes) {
    g_autofree GrowthPoint *points = g_new0(GrowthPoint, heuristics->len * MAX_SIZE_COUNT);
    g_autofree size_t *point_counts = g_new0(size_t, heuristics->len);
    settings = (TrialSettings){MEASURE_EVALUATIONS, 0, settings.seconds, settings.workers};
    for (size_t size_index = 0; size_index < MAX_SIZE_COUNT && !is_interrupt_pending(); size_index++) {
        g_autofree char *size = g_strdup_printf("%d", MIN_VERTEX_COUNT << size_index);
        BenchmarkOptions size_options = {options->problem, PARTITION_BY_SIZE, .sizes = size,
                                         .trials = TRIALS_PER_SIZE, .seed = options->seed};
        g_autoptr(BenchmarkSet) benchmark = benchmark_set_new(&size_options, nullptr);
        for (size_t i = 0; i < heuristics->len; i++) {
            GrowthPoint *series = points + i * MAX_SIZE_COUNT;
            double costs[TRIALS_PER_SIZE] = {0};
            if (point_counts[i] < size_index ||
                (size_index >= MIN_SIZE_COUNT && series[size_index - 1].cost > MAX_MEAN_EVALUATIONS))
                continue;
            /* The user did not supply these graphs, so a failure is no error: larger sizes are skipped. */
            if (!run_trials(benchmark, 0, TRIALS_PER_SIZE, (const Heuristic *const *)heuristics->pdata + i, 1,
                            settings, (double *[]){costs}, nullptr))
                continue;
            Summary summary = summarise_sample(costs, TRIALS_PER_SIZE);
            if (summary.mean > 0)
                series[point_counts[i]++] = (GrowthPoint){MIN_VERTEX_COUNT << size_index, summary.mean,
                                                          summary.deviation, TRIALS_PER_SIZE, 0};
        }
    }
    for (size_t i = 0; i < heuristics->len; i++)
        classes[i] = fit_largest_sizes(points + i * MAX_SIZE_COUNT, point_counts[i]);
}

Complexity *fit_complexity_classes(const Experiment *experiment) {
    size_t count = experiment->heuristics.names->len, subspaces = experiment->sizes->len;
    Complexity *classes = g_new(Complexity, count);
    g_autofree GrowthPoint *points = g_new(GrowthPoint, subspaces);
    for (size_t heuristic = 0; heuristic < count; heuristic++) {
        size_t point_count = 0;
        double unit = 0; /* normalises the costs, whose squares could overflow in the fit */
        for (size_t subspace = 0; subspace < subspaces; subspace++) {
            const GArray *sample = experiment_get_sample(experiment, heuristic, subspace);
            double size = g_array_index(experiment->sizes, double, subspace);
            if (!sample || !(size > 0))
                continue;
            Summary summary = summarise_sample((const double *)sample->data, sample->len);
            if (!isfinite(summary.mean)) /* a run missed its target */
                continue;
            unit = unit > 0 ? unit : summary.mean;
            double scale = unit > 0 ? unit : 1;
            points[point_count++] =
                (GrowthPoint){size, summary.mean / scale, summary.deviation / scale, summary.count, 0};
        }
        classes[heuristic] = fit_complexity(points, point_count);
    }
    return classes;
}

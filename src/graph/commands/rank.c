#include "graph/commands/rank.h"

#include "graph/commands/complexity_fit.h"
#include "graph/commands/results_table.h"
#include "graph/heuristics/bound_formula.h"
#include "support/process/interrupt.h"

static bool validate_options(const TournamentOptions *options, RankingCriteria criteria,
                             const GPtrArray *heuristics, const BenchmarkSet *benchmark, GError **error) {
    double value;
    for (guint i = 0; criteria.bound && i < benchmark->keys->len; i++)
        if (!evaluate_bound_formula(criteria.bound, g_array_index(benchmark->keys, int, i), &value, error))
            return false;
    if (criteria.bound && options->settings.measure == MEASURE_VALUE &&
        benchmark->problem->direction == HIGHER_WINS)
        return fail(error,
                    "a bound is an upper limit, which does not suit a value to maximise; change --measure");
    return criteria.bound || heuristics->len > 1 ||
           fail(error, "relative P_win needs two heuristics or more; add one to --with, or give --bound");
}

bool rank_tournament(const TournamentOptions *options, RankingCriteria criteria, Report *report, bool *ranked,
                     GError **error) {
    const GraphProblem *problem = options->benchmark.problem;
    g_autoptr(GPtrArray) heuristics =
        heuristics_open(problem, options->candidates ? options->candidates : problem->candidates, error);
    g_autoptr(BenchmarkSet) benchmark = heuristics ? benchmark_set_new(&options->benchmark, error) : nullptr;
    if (!benchmark || !validate_options(options, criteria, heuristics, benchmark, error) ||
        (options->until_best && !set_best_known_targets(benchmark, options->settings, error)))
        return false;
    g_autoptr(Experiment) experiment = run_tournament(benchmark, heuristics, options->settings, error);
    if (!experiment)
        return false;
    g_autofree Complexity *classes = g_new(Complexity, heuristics->len);
    if (is_interrupt_pending())
        report_add_paragraph(report, "Interrupted: only the trials that were finished count.");
    measure_complexity_classes(&options->benchmark, heuristics, options->settings, classes);
    *ranked = report_ranking(report, experiment, classes, criteria, is_interrupt_pending() ? nullptr : error);
    if (!*ranked)
        report_set(report, "ranking", json_array());
    return *ranked || is_interrupt_pending();
}

bool rank_results(const char *path, const char *encoding, bool maximise, bool fits_complexity,
                  RankingCriteria criteria, Report *report, GError **error) {
    g_autoptr(Experiment) experiment = results_table_read(path, encoding, maximise, fits_complexity, error);
    if (!experiment)
        return false;
    if (criteria.bound && experiment->direction == HIGHER_WINS)
        return fail_at(error, path, 0,
                       "a bound is an upper limit on a cost, but here higher is better; leave out --bound");
    g_autofree Complexity *classes = fits_complexity ? fit_complexity_classes(experiment) : nullptr;
    if (report_ranking(report, experiment, classes, criteria, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

#include "graph/commands/ranking_report.h"

#include "graph/commands/results_table.h"
#include "graph/heuristics/win_statistics.h"
#include "support/report/plot.h"
#include "support/report/rows.h"

constexpr int MAX_DISTRIBUTION_PLOTS = 24;

typedef struct {
    const Experiment *experiment;
    const WinStatistics *statistics;
    const Complexity *classes; /* by heuristic, or nullptr */
    RankingCriteria criteria;
} RankingReport;

static double get_p_win(const RankingReport *ranking, size_t heuristic, size_t subspace) {
    return ranking->statistics->p_win[subspace * ranking->statistics->heuristic_count + heuristic];
}

static double get_mean(const RankingReport *ranking, size_t heuristic, size_t subspace) {
    return ranking->statistics->summaries[subspace * ranking->statistics->heuristic_count + heuristic].mean;
}

static double get_fraction_under_bound(const RankingReport *ranking, size_t heuristic, size_t subspace) {
    const GArray *sample = experiment_get_sample(ranking->experiment, heuristic, subspace);
    double under_count = 0;
    for (guint i = 0; i < sample->len; i++)
        under_count += g_array_index(sample, double, i) < ranking->statistics->bounds[subspace];
    return under_count / sample->len;
}

static double get_fraction_reached(const RankingReport *ranking, size_t heuristic, size_t subspace) {
    return (double)ranking->statistics->summaries[subspace * ranking->statistics->heuristic_count + heuristic]
               .count /
           experiment_get_sample(ranking->experiment, heuristic, subspace)->len;
}

typedef double RankingMetric(const RankingReport *ranking, size_t heuristic, size_t subspace);

static json_t *metric_to_json(const RankingReport *ranking, size_t heuristic, RankingMetric *metric) {
    json_t *values = json_object();
    for (size_t subspace = 0; subspace < ranking->statistics->subspace_count; subspace++)
        json_object_set_new(values, experiment_get_subspace_name(ranking->experiment, subspace),
                            number_to_json(metric(ranking, heuristic, subspace)));
    return values;
}

static bool is_acceptable(const RankingReport *ranking, size_t heuristic) {
    const WinStatistics *statistics = ranking->statistics;
    return statistics->p_suc[heuristic] >=
           statistics->p_suc[statistics->order[0]] - ranking->criteria.tolerance;
}

static json_t *ranking_to_json(const RankingReport *ranking) {
    const WinStatistics *statistics = ranking->statistics;
    json_t *list = json_array();
    for (size_t rank = 0; rank < statistics->heuristic_count; rank++) {
        size_t heuristic = statistics->order[rank];
        json_array_append_new(
            list,
            json_pack(
                "{ss so so so sb so* so* so*}", "heuristic",
                experiment_get_heuristic_name(ranking->experiment, heuristic), "p_suc",
                number_to_json(statistics->p_suc[heuristic]), "p_win",
                metric_to_json(ranking, heuristic, get_p_win), "mean",
                metric_to_json(ranking, heuristic, get_mean), "acceptable", is_acceptable(ranking, heuristic),
                "share_under_bound",
                statistics->bounds ? metric_to_json(ranking, heuristic, get_fraction_under_bound) : nullptr,
                "share_reached",
                ranking->experiment->has_misses ? metric_to_json(ranking, heuristic, get_fraction_reached)
                                                : nullptr,
                "complexity", ranking->classes ? complexity_to_json(&ranking->classes[heuristic]) : nullptr));
    }
    return list;
}

/* Adds a table with a row per heuristic and a column per subspace. The P_win table also shows P_suc and the
 * complexity class. */
static void add_table(Report *report, const RankingReport *ranking, const char *title,
                      RankingMetric *metric) {
    const WinStatistics *statistics = ranking->statistics;
    bool has_totals = metric == get_p_win;
    Rows *rows = report_add_rows(report, title);
    rows_add_column(rows, "heuristic");
    if (has_totals)
        rows_add_column(rows, "P_suc");
    for (size_t subspace = 0; subspace < statistics->subspace_count; subspace++)
        rows_add_column(rows, experiment_get_subspace_name(ranking->experiment, subspace));
    if (has_totals && ranking->classes)
        rows_add_column(rows, "complexity");
    for (size_t rank = 0; rank < statistics->heuristic_count; rank++) {
        size_t heuristic = statistics->order[rank];
        rows_add_text(rows, experiment_get_heuristic_name(ranking->experiment, heuristic));
        if (has_totals)
            rows_add_shaded_number(rows, statistics->p_suc[heuristic], 4, statistics->p_suc[heuristic]);
        for (size_t subspace = 0; subspace < statistics->subspace_count; subspace++) {
            double value = metric(ranking, heuristic, subspace);
            if (metric == get_mean)
                rows_add_number(rows, value, ROWS_AUTOMATIC);
            else
                rows_add_shaded_number(rows, value, 4, value);
        }
        if (has_totals && ranking->classes)
            rows_add_text(rows, ranking->classes[heuristic].class);
    }
}

static void add_best_heuristics(Report *report, const RankingReport *ranking) {
    const WinStatistics *statistics = ranking->statistics;
    g_autoptr(GString) acceptable_names = g_string_new(nullptr);
    for (size_t rank = 1;
         rank < statistics->heuristic_count && is_acceptable(ranking, statistics->order[rank]); rank++)
        g_string_append_printf(acceptable_names, "%s%s", acceptable_names->len ? ", " : "",
                               experiment_get_heuristic_name(ranking->experiment, statistics->order[rank]));
    report_add_field(report, "best", "%s",
                     experiment_get_heuristic_name(ranking->experiment, statistics->order[0]));
    if (acceptable_names->len)
        report_add_field(report, "also acceptable", "%s (P_suc within %g)", acceptable_names->str,
                         ranking->criteria.tolerance);
}

static void add_observations(Report *report, const RankingReport *ranking) {
    const WinStatistics *statistics = ranking->statistics;
    report_set_html_only(report, true);
    for (size_t subspace = 0; subspace < MIN(statistics->subspace_count, MAX_DISTRIBUTION_PLOTS);
         subspace++) {
        Distributions *boxes =
            report_add_distributions(report, experiment_get_subspace_name(ranking->experiment, subspace),
                                     ranking->experiment->measure, false);
        for (size_t rank = 0; rank < statistics->heuristic_count; rank++) {
            const GArray *sample =
                experiment_get_sample(ranking->experiment, statistics->order[rank], subspace);
            distributions_add(boxes,
                              experiment_get_heuristic_name(ranking->experiment, statistics->order[rank]),
                              (const double *)sample->data, sample->len);
        }
    }
    report_set_csv_rows(report, results_table_write(report, ranking->experiment));
    report_set_html_only(report, false);
}

bool report_ranking(Report *report, const Experiment *experiment, const Complexity *classes,
                    RankingCriteria criteria, GError **error) {
    g_autoptr(WinStatistics) statistics = win_statistics_new(experiment, criteria.bound, error);
    if (!statistics)
        return false;
    RankingReport ranking = {experiment, statistics, classes, criteria};
    g_autofree char *title = criteria.bound
                                 ? g_strdup_printf("P_win: the probability of a run with %s below %s",
                                                   experiment->measure, criteria.bound)
                                 : g_strdup_printf("P_win by %s, %s is better", experiment->measure,
                                                   experiment->direction == LOWER_WINS ? "lower" : "higher");
    g_autofree char *means = g_strdup_printf(
        "Mean %s%s", experiment->measure, experiment->has_misses ? " of the runs that reach the target" : "");
    report_set(report, "ranking", ranking_to_json(&ranking));
    report_set(report, "measure", json_string(experiment->measure));
    add_table(report, &ranking, title, get_p_win);
    if (criteria.bound)
        add_table(report, &ranking, "Observed fraction of runs below the bound", get_fraction_under_bound);
    if (experiment->has_misses)
        add_table(report, &ranking, "Fraction of runs that reach the target", get_fraction_reached);
    add_table(report, &ranking, means, get_mean);
    add_best_heuristics(report, &ranking);
    add_observations(report, &ranking);
    return true;
}

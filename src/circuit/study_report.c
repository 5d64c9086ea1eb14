#include "circuit/study_report.h"

#include "circuit/verilog.h"
#include "support/report/plot.h"
#include "support/report/rows.h"
#include "support/stats/significance.h"
#include "support/stats/summary.h"

#include <inttypes.h>

/* The evaluation counts of the runs that were started. */
typedef struct {
    const RunSeries *series;
    double *values;
    Summary summary;
    int solved;
} SeriesStatistics;

static void clear_statistics(void *statistics) {
    g_free(((SeriesStatistics *)statistics)->values);
}

static GArray *compute_statistics(const GArray *all_series, int runs) {
    GArray *all_statistics = g_array_new(FALSE, FALSE, sizeof(SeriesStatistics));
    g_array_set_clear_func(all_statistics, clear_statistics);
    for (guint index = 0; index < all_series->len; index++) {
        SeriesStatistics statistics = {&g_array_index(all_series, RunSeries, index),
                                       .values = g_new(double, runs)};
        size_t count = 0;
        for (const CircuitRun *run = statistics.series->runs; run < statistics.series->runs + runs; run++)
            if (run->evaluations > 0) {
                statistics.values[count++] = (double)run->evaluations;
                statistics.solved += run->errors == 0;
            }
        statistics.summary = summarise_sample(statistics.values, count);
        g_array_append_val(all_statistics, statistics);
    }
    return all_statistics;
}

static double get_interquartile_range(const SeriesStatistics *statistics) {
    return statistics->summary.upper_quartile - statistics->summary.lower_quartile;
}

static const CircuitRun *get_best_run(const RunSeries *series) {
    return &series->runs[series->best];
}

/* Returns the series with the best circuit for `target`, or nullptr. */
static const RunSeries *find_best_series(const GArray *all_series, const TruthTable *target) {
    const RunSeries *best = nullptr;
    for (guint index = 0; index < all_series->len; index++) {
        const RunSeries *series = &g_array_index(all_series, RunSeries, index);
        if (series->target == target && series->best >= 0 &&
            (!best || compare_runs(get_best_run(series), get_best_run(best)) < 0))
            best = series;
    }
    return best;
}

char *format_correct_circuit(const GArray *all_series) {
    const RunSeries *best = find_best_series(all_series, g_array_index(all_series, RunSeries, 0).target);
    return best && get_best_run(best)->errors == 0 ? format_verilog_module(best->circuit, best->target)
                                                   : nullptr;
}

static json_t *list_runs(const RunSeries *series, int count, Rows *rows) {
    json_t *runs = json_array();
    for (int index = 0; index < count; index++) {
        const CircuitRun *run = &series->runs[index];
        if (run->evaluations == 0)
            continue;
        json_array_append_new(runs, json_pack("{sI sb sI si}", "evaluations", (json_int_t)run->evaluations,
                                              "solved", run->errors == 0, "errors", (json_int_t)run->errors,
                                              "gates", run->gates));
        rows_add_text(rows, series->target->name);
        rows_add_text(rows, series->algorithm->name);
        const double cells[] = {index + 1, (double)run->evaluations, (double)run->errors, run->gates};
        for (size_t cell = 0; cell < G_N_ELEMENTS(cells); cell++)
            rows_add_number(rows, cells[cell], 0);
    }
    return runs;
}

/* The JSON keys of the first series are also set at the top level. */
static void report_runs(Report *report, const GArray *all_statistics, int runs) {
    report_set_html_only(report, true);
    Rows *rows = report_add_rows(report, "Runs");
    ROWS_COLUMNS(rows, "target", "with", "run", "evaluations", "errors", "gates");
    report_set_csv_rows(report, rows);
    json_t *results = json_array();
    for (guint index = 0; index < all_statistics->len; index++) {
        const SeriesStatistics *statistics = &g_array_index(all_statistics, SeriesStatistics, index);
        const RunSeries *series = statistics->series;
        json_array_append_new(
            results, json_pack("{ss ss so so so so?}", "target", series->target->name, "with",
                               series->algorithm->name, "runs", list_runs(series, runs, rows),
                               "median_evaluations", number_to_json(statistics->summary.median), "iqr",
                               number_to_json(get_interquartile_range(statistics)), "circuit",
                               series->circuit ? netlist_to_json(series->circuit, series->target) : nullptr));
    }
    report_set_all(report, json_array_get(results, 0));
    report_set(report, "results", results);
}

static void report_statistics(Report *report, const GArray *all_statistics) {
    Rows *rows = report_add_rows(report, "Evaluations until a correct circuit");
    ROWS_COLUMNS(rows, "target", "with", "runs", "solved", "median", "IQR");
    Distributions *boxes = report_add_distributions(report, nullptr, "evaluations", true);
    bool censored = false;
    for (guint index = 0; index < all_statistics->len; index++) {
        const SeriesStatistics *statistics = &g_array_index(all_statistics, SeriesStatistics, index);
        rows_add_text(rows, statistics->series->target->name);
        rows_add_text(rows, statistics->series->algorithm->name);
        const double cells[] = {(double)statistics->summary.count, statistics->solved,
                                statistics->summary.median, get_interquartile_range(statistics)};
        for (size_t cell = 0; cell < G_N_ELEMENTS(cells); cell++)
            rows_add_number(rows, cells[cell], 0);
        g_autofree char *name =
            g_strjoin(" ", statistics->series->target->name, statistics->series->algorithm->name, nullptr);
        distributions_add(boxes, name, statistics->values, statistics->summary.count);
        censored |= (size_t)statistics->solved < statistics->summary.count;
    }
    if (censored)
        report_add_paragraph(report, "Unsolved runs are censored: their evaluation counts are lower bounds.");
}

static void report_comparisons(Report *report, const GArray *all_statistics) {
    Rows *rows = report_add_rows(report, "EGGP against CGP");
    ROWS_COLUMNS(rows, "target", "Mann-Whitney p", "Vargha-Delaney A");
    json_t *comparisons = json_array();
    for (guint first = 0; first < all_statistics->len; first += ALGORITHM_COUNT) {
        const SeriesStatistics *eggp =
            &g_array_index(all_statistics, SeriesStatistics, first + ALGORITHM_EGGP);
        const SeriesStatistics *cgp = &g_array_index(all_statistics, SeriesStatistics, first + ALGORITHM_CGP);
        if (eggp->summary.count == 0 || cgp->summary.count == 0)
            continue;
        RankTest test =
            run_mann_whitney_test(cgp->values, cgp->summary.count, eggp->values, eggp->summary.count);
        rows_add_text(rows, eggp->series->target->name);
        rows_add_number(rows, test.p, ROWS_AUTOMATIC);
        rows_add_number(rows, test.a, 2);
        json_array_append_new(comparisons, json_pack("{ss sf sf}", "target", eggp->series->target->name, "p",
                                                     test.p, "a", test.a));
    }
    report_set(report, "comparisons", comparisons);
    report_add_paragraph(
        report,
        "A is the probability that a run of CGP needs more evaluations than one of EGGP. With p below "
        "0.05, an A above 0.71 is a large effect.");
}

static void plot_fitness_history(Report *report, const RunSeries *series) {
    Plot *plot = report_add_plot(
        report, (PlotAxes){"Fitness during its run", "evaluations", "wrong bits", true, false});
    plot_add_series(plot, nullptr, SERIES_STEPS);
    for (guint index = 0; index < series->fitness_history->len; index++) {
        const FitnessSample *sample = &g_array_index(series->fitness_history, FitnessSample, index);
        plot_add_point(plot, (double)sample->evaluations, (double)sample->errors);
    }
}

static void report_circuit(Report *report, const RunSeries *series) {
    const TruthTable *target = series->target;
    const CircuitRun *run = get_best_run(series);
    report_add_heading(report, "The best circuit for %s", target->name);
    report_add_field(report, "ports", "%d in, %d out", target->input_count, target->output_count);
    report_add_field(report, "found", "by %s in run %d, which made %" PRId64 " evaluations",
                     series->algorithm->name, series->best + 1, run->evaluations);
    report_add_field(report, "size", "%d gates, at most %d deep", run->gates,
                     netlist_compute_depth(series->circuit));
    if (run->errors == 0)
        report_add_field(report, "check", "correct in all %u rows", target->rows->len);
    else
        report_add_field(report, "check",
                         "NOT CORRECT: %" PRId64 " wrong bits in %u rows; try more --generations or --nodes",
                         run->errors, target->rows->len);
    report_netlist(report, nullptr, series->circuit, target);
    plot_fitness_history(report, series);
    g_autofree char *verilog = format_verilog_module(series->circuit, target);
    report_add_code(report, verilog);
}

bool report_circuit_study(Report *report, const CircuitStudy *study, const GArray *all_series) {
    g_autoptr(GArray) all_statistics = compute_statistics(all_series, study->runs);
    bool one_target = study->targets->len == 1, solved = true;
    if (one_target)
        report_set_comment_prefix(report, "// ");
    if (study->runs > 1 || all_series->len > 1)
        report_statistics(report, all_statistics);
    if (all_series->len > study->targets->len)
        report_comparisons(report, all_statistics);
    report_set_html_only(report, !one_target);
    for (guint index = 0; index < study->targets->len; index++) {
        const RunSeries *best = find_best_series(all_series, study->targets->pdata[index]);
        if (best)
            report_circuit(report, best);
        solved &= best && get_best_run(best)->errors == 0;
    }
    report_runs(report, all_statistics, study->runs);
    return solved;
}

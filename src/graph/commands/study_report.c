#include "graph/commands/study_report.h"

#include "graph/heuristics/heuristic.h"
#include "support/report/plot.h"
#include "support/report/rows.h"

#include <gsl/gsl_fit.h>
#include <math.h>

typedef struct {
    double mean, error, kernel, solved;
} StudyCellSummary;

static StudyCellSummary summarise_cell(const StudyState *state, size_t cell) {
    size_t runs = state->options->runs, finished = 0, kernels = 0, solved = 0;
    g_autofree double *times = g_new(double, runs), *kernel_times = g_new(double, runs);
    for (const StudyRunResult *run_result = state->results + cell * runs; runs > 0; runs--, run_result++)
        if (run_result->finished) {
            times[finished++] = run_result->evaluations;
            solved += run_result->solved;
            kernel_times[kernels] = run_result->kernel_evaluation;
            kernels += !isnan(run_result->kernel_evaluation);
        }
    Summary summary = summarise_sample(times, finished);
    return (StudyCellSummary){summary.mean, summary.deviation / sqrt((double)finished),
                              kernels == finished ? summarise_sample(kernel_times, kernels).mean : NAN,
                              (double)solved / (double)finished};
}

static double fit_slope(const double *xs, const double *ys, size_t count) {
    double intercept, slope = NAN, ignored[4];
    if (count > 1)
        gsl_fit_linear(xs, 1, ys, 1, count, &intercept, &slope, ignored, ignored + 1, ignored + 2,
                       ignored + 3);
    return slope;
}

static const char *get_varied_name(const StudyDefinition *study) {
    return study->varies_size ? "n" : study->parameter;
}

static void report_growth(Report *report, const char *name, const char *varied_name, double growth,
                          bool exponential, const char *unsolved) {
    g_autofree char *fit = !isfinite(growth) ? g_strdup("growth unknown")
                           : exponential
                               ? g_strdup_printf("time grows %.2f times with each step of 1", growth)
                               : g_strdup_printf("time grows as %s^%.2f", varied_name, growth);
    if (*unsolved)
        report_add_field(report, name,
                         "%s; the fit leaves out %s = %s, where runs ended unsolved (see --evaluations)", fit,
                         varied_name, unsolved);
    else if (isfinite(growth))
        report_add_field(report, name, "%s", fit);
}

static json_t *report_series(Report *report, const StudyState *state, size_t heuristic_index, Rows *rows,
                             Plot *plot) {
    const char *name = ((Heuristic *)state->heuristics->pdata[heuristic_index])->name;
    bool by_size = state->study->varies_size,
         is_vertex_cover = state->study->problem == &vertex_cover_problem;
    g_autofree double *xs = g_new(double, state->values->len), *ys = g_new(double, state->values->len);
    bool exponential = !by_size && !is_vertex_cover;
    size_t fitted_count = 0;
    g_autoptr(GString) unsolved = g_string_new(nullptr);
    json_t *points = json_array();
    plot_add_series(plot, name, SERIES_LINE);
    for (size_t point = 0; point < state->values->len; point++) {
        StudyCellSummary cell = summarise_cell(state, point * state->heuristics->len + heuristic_index);
        int value = (int)g_array_index(state->values, int64_t, point);
        /* The mean of a cell with an unsolved run is only a lower bound. */
        if (cell.solved == 1) {
            xs[fitted_count] = exponential ? value : log(value);
            ys[fitted_count++] = log(cell.mean);
        } else
            g_string_append_printf(unsolved, "%s%d", unsolved->len ? ", " : "", value);
        rows_add_text(rows, name);
        rows_add_number(rows, value, 0);
        rows_add_number(rows, cell.mean, 1);
        rows_add_number(rows, cell.error, 1);
        rows_add_number(rows, cell.solved, 3);
        if (is_vertex_cover)
            rows_add_number(rows, cell.kernel, 1);
        plot_add_interval(plot, value, cell.mean, cell.mean - 2 * cell.error, cell.mean + 2 * cell.error);
        json_array_append_new(points,
                              json_pack("{si so so so so*}", by_size ? "n" : "parameter", value, "mean",
                                        number_to_json(cell.mean), "standard_error",
                                        number_to_json(cell.error), "solved", number_to_json(cell.solved),
                                        "kernel", is_vertex_cover ? number_to_json(cell.kernel) : nullptr));
    }
    double slope = fit_slope(xs, ys, fitted_count), growth = exponential ? exp(slope) : slope;
    report_growth(report, name, get_varied_name(state->study), growth, exponential, unsolved->str);
    return json_pack("{so so so}", "heuristic", text_to_json(name), exponential ? "factor" : "exponent",
                     number_to_json(growth), "points", points);
}

void report_running_times(Report *report, const StudyState *state) {
    const StudyDefinition *study = state->study;
    const char *varied_name = get_varied_name(study);
    g_autofree char *title = g_strdup_printf("%s, with %s = %d", study->title,
                                             study->varies_size ? study->parameter : "n", state->fixed);
    Rows *rows = report_add_rows(report, title);
    ROWS_COLUMNS(rows, "heuristic", varied_name, "mean evaluations", "standard error", "fraction solved");
    if (study->problem == &vertex_cover_problem)
        rows_add_column(rows, "mean to a kernel");
    Plot *plot =
        report_add_plot(report, (PlotAxes){title, varied_name, "mean evaluations", study->varies_size, true});
    json_t *series = json_array();
    for (size_t i = 0; i < state->heuristics->len; i++)
        json_array_append_new(series, report_series(report, state, i, rows, plot));
    report_set(report, "series", series);
}

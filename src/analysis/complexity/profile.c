#include "analysis/complexity/profile.h"

#include "support/report/rows.h"

#include <math.h>

const char *get_measure_name(Measure measure) {
    return (const char *[MEASURE_COUNT]){"inferences", "resource cost", "CPU seconds",
                                         "runtime cost"}[measure];
}

static bool has_two_sizes(const Growth *growth) {
    return growth->count > 0 && growth->measurements->second_size > 0;
}

static bool is_measured(const Growth *growth, Measure measure) {
    return measure != MEASURE_RESOURCE || growth->cost == MEASURE_RESOURCE;
}

static void plot_measurement(Plot *plot, const SizeMeasurement *measurement, Measure measure) {
    const Summary *summary = &measurement->measures[measure];
    plot_add_interval(plot, measurement->size, summary->mean,
                      fmax(summary->mean - summary->deviation, summary->min),
                      fmin(summary->mean + summary->deviation, summary->max));
}

/* Plots the mean of `measure` at each size, with error bars of one standard deviation. */
static void plot_growth(Plot *plot, const Growth *growth, Measure measure) {
    plot_add_series(plot, "measured", growth->from_examples ? SERIES_SCATTER : SERIES_LINE);
    for (const SizeMeasurement *measurement = growth->measurements;
         measurement < growth->measurements + growth->count; measurement++)
        plot_measurement(plot, measurement, measure);
}

/* With two parameters, plots a curve over n for each of the largest values of d. On log axes the curves of a
 * product are parallel, and those of a sum are not. */
static void plot_grid(Plot *plot, const Growth *growth, Measure measure) {
    constexpr int MAX_CURVE_COUNT = 5;
    double previous_d = INFINITY;
    for (int curve = 0; curve < MAX_CURVE_COUNT; curve++) {
        double d = 0;
        for (const SizeMeasurement *measurement = growth->measurements;
             measurement < growth->measurements + growth->count; measurement++)
            d = measurement->second_size < previous_d ? fmax(d, measurement->second_size) : d;
        if (d == 0)
            return;
        g_autofree char *name = g_strdup_printf("d = %.0f", d);
        plot_add_series(plot, name, SERIES_LINE);
        for (const SizeMeasurement *measurement = growth->measurements;
             measurement < growth->measurements + growth->count; measurement++)
            if (measurement->second_size == d)
                plot_measurement(plot, measurement, measure);
        previous_d = d;
    }
}

static void report_curve(Report *report, const Growth *growth, Measure measure, const Complexity *fit) {
    g_autofree char *title = g_strdup_printf("Growth of the %s: %s", get_measure_name(measure), fit->class);
    Plot *plot = report_add_plot(report, (PlotAxes){title, "n", get_measure_name(measure), true, true});
    if (has_two_sizes(growth)) {
        plot_grid(plot, growth, measure);
        return;
    }
    plot_growth(plot, growth, measure);
    if (!*fit->closest)
        return;
    g_autofree char *name = g_strdup_printf("fit of %s", fit->closest);
    plot_add_series(plot, name, SERIES_GUIDE);
    for (const SizeMeasurement *measurement = growth->measurements;
         measurement < growth->measurements + growth->count; measurement++)
        if (measurement->size >= fit->min_fitted_size)
            plot_add_point(plot, measurement->size, model_predict_cost(&fit->model, measurement->size, 0));
}

json_t *growth_points_to_json(const Growth *growth, Measure measure) {
    json_t *points = json_array();
    for (const SizeMeasurement *measurement = growth->measurements;
         measurement < growth->measurements + growth->count; measurement++) {
        const Summary *summary = &measurement->measures[measure];
        if (summary->count == 0)
            continue;
        json_array_append_new(
            points, json_pack("{so,so*,so,so,sI}", "size", number_to_json(measurement->size), "d",
                              measurement->second_size ? number_to_json(measurement->second_size) : nullptr,
                              "cost", number_to_json(summary->mean), "deviation",
                              number_to_json(summary->deviation), "samples", (json_int_t)summary->count));
    }
    return points;
}

static void report_measure(Report *report, const Growth *growth, Measure measure, const Complexity *fit) {
    static const char *const keys[MEASURE_COUNT] = {"inferences", "resource", "cpu", "runtime"};
    json_t *object = complexity_to_json(fit);
    json_object_set_new(object, "points", growth_points_to_json(growth, measure));
    if (measure == growth->cost) {
        report_set_all(report, object);
        report_set(report, "measure", json_string(keys[measure]));
    }
    report_set(report, keys[measure], object);
    g_autofree char *text = format_complexity(fit);
    report_add_field(report, get_measure_name(measure), "%s", text);
}

static void report_measurements(Report *report, const Growth *growth) {
    Rows *rows = report_add_rows(report, nullptr);
    rows_add_column(rows, "size");
    if (has_two_sizes(growth))
        rows_add_column(rows, "d");
    rows_add_column(rows, "inputs");
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (is_measured(growth, measure))
            rows_add_column(rows, get_measure_name(measure));
    rows_add_column(rows, growth->cost == MEASURE_RESOURCE ? "sd of resource cost" : "sd of runtime cost");
    for (const SizeMeasurement *measurement = growth->measurements;
         measurement < growth->measurements + growth->count; measurement++) {
        rows_add_number(rows, measurement->size, 0);
        if (has_two_sizes(growth))
            rows_add_number(rows, measurement->second_size, 0);
        rows_add_number(rows, (double)measurement->measures[MEASURE_INFERENCES].count, 0);
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
            if (is_measured(growth, measure))
                rows_add_number(rows, measurement->measures[measure].mean,
                                measure == MEASURE_SECONDS ? 6 : 1);
        rows_add_number(rows, measurement->measures[growth->cost].deviation, 1);
    }
}

static void report_caveats(Report *report, const Growth *growth) {
    static const char *const stop_reasons[][2] = {
        {"sizes", "the last size"},
        {"work", "the budget of inferences (--budget)"},
        {"time", "the CPU time limit derived from the budget (--budget)"},
        {"interrupt", "an interrupt"}};
    double slowdown = growth_get_uncounted_slowdown(growth);
    report_set(report, "ended_by", json_string(stop_reasons[growth->stop_reason][0]));
    report_set(report, "hidden_work", json_boolean(slowdown > 0));
    report_set(report, "failures", json_integer((json_int_t)growth->failure_count));
    report_set(report, "fault", growth->error_message ? json_string(growth->error_message) : json_null());
    report_add_field(report, "ended by", "%s", stop_reasons[growth->stop_reason][1]);
    if (slowdown > 0)
        report_add_paragraph(
            report,
            "CPU time grows faster than the runtime cost: at the largest size a unit takes %.0f times as "
            "long.\nSome work, such as arithmetic on big numbers or unification of large terms, is not "
            "counted, so the class understates the cost.",
            slowdown);
    if (growth->failure_count)
        report_add_paragraph(
            report, "The goal fails on %zu of %zu inputs; their cost is that of the exhaustive search.",
            growth->failure_count, growth->input_count);
    if (growth->error_message)
        report_add_paragraph(report, "Some sizes were not measured. %s", growth->error_message);
}

void report_profile(Report *report, const Growth *growth) {
    Complexity fits[MEASURE_COUNT];
    report_add_field(report, "class", "%s", growth->complexity.class);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (is_measured(growth, measure)) {
            fits[measure] = measure == growth->cost ? growth->complexity : growth_fit(growth, measure);
            report_measure(report, growth, measure, &fits[measure]);
        }
    report_caveats(report, growth);
    if (growth->count == 0)
        return;
    report_curve(report, growth, growth->cost, &fits[growth->cost]);
    report_set_html_only(report, true);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (is_measured(growth, measure) && measure != growth->cost)
            report_curve(report, growth, measure, &fits[measure]);
    report_set_html_only(report, false);
    report_measurements(report, growth);
}

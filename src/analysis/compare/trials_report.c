#include "analysis/compare/trials_report.h"

#include "analysis/compare/learner_run.h"
#include "analysis/compare/trials.h"
#include "ilp/frontend/report/figures.h"
#include "support/report/rows.h"

#include <math.h>
#include <string.h>

static char *format_size(const json_t *point) {
    return json_object_get(point, "d")
               ? g_strdup_printf("n = %.0f, d = %.0f", get_number_field(point, "size"),
                                 get_number_field(point, "d"))
               : g_strdup_printf("n = %.0f", get_number_field(point, "size"));
}

static char *format_measure_name(const json_t *measure) {
    const char *name = get_string_field(measure, "name");
    g_autofree char *size = json_object_get(measure, "size") ? format_size(measure) : nullptr;
    return size ? g_strdup_printf("cost at %s", size)
                : g_strdup(!strcmp(name, "test_cost")  ? "cost of a held-out example"
                           : !strcmp(name, "accuracy") ? "held-out accuracy"
                                                       : name);
}

static const json_t *find_by_name(const json_t *objects, const char *name) {
    for (size_t index = 0; index < json_array_size(objects); index++)
        if (!strcmp(get_string_field(json_array_get(objects, index), "name"), name))
            return json_array_get(objects, index);
    return nullptr;
}

static const json_t *find_learner_entry(const json_t *measure, const json_t *learner) {
    return find_by_name(json_object_get(measure, "learners"), get_string_field(learner, "name"));
}

static void append_number(GString *text, const char *prefix, double value) {
    g_string_append_printf(text, fabs(value) >= 100 ? "%s%.0f" : "%s%.3g", prefix, value);
}

static void add_median_and_quartiles(Rows *rows, const json_t *entry) {
    g_autoptr(GString) text = g_string_new(entry ? "" : "-");
    double low = get_number_field(entry, "lower_quartile"), high = get_number_field(entry, "upper_quartile");
    if (entry)
        append_number(text, "", get_number_field(entry, "median"));
    if (low < high) {
        append_number(text, " (", low);
        append_number(text, " to ", high);
        g_string_append_c(text, ')');
    }
    rows_add_text(rows, text->str);
}

static void add_p_value(Rows *rows, const json_t *measure, const char *learner_name) {
    g_autoptr(GString) text = g_string_new("-");
    size_t index;
    const json_t *test;
    json_array_foreach(json_object_get(measure, "rank_tests"), index, test) {
        const json_t *pair = json_object_get(test, "learners");
        if (!strcmp(json_string_value(json_array_get(pair, 0)), learners->name) &&
            !strcmp(json_string_value(json_array_get(pair, 1)), learner_name))
            g_string_printf(text, "%.2g", get_number_field(test, "p"));
    }
    rows_add_text(rows, text->str);
}

static void add_measure_row(Rows *rows, const json_t *measure, const json_t *learner_results) {
    g_autofree char *name = format_measure_name(measure);
    rows_add_text(rows, name);
    for (size_t index = 0; index < json_array_size(learner_results); index++)
        add_median_and_quartiles(rows, find_learner_entry(measure, json_array_get(learner_results, index)));
    for (size_t index = 1; index < json_array_size(learner_results); index++)
        add_p_value(rows, measure, get_string_field(json_array_get(learner_results, index), "name"));
}

/* Every run with a program has a number of clauses, which is the first measure. */
static void add_solved_row(Rows *rows, const json_t *group, const json_t *learner_results) {
    const json_t *clauses = json_array_get(json_object_get(group, "measures"), 0);
    rows_add_text(rows, "programs found");
    for (size_t index = 0; index < json_array_size(learner_results); index++) {
        const json_t *entry = find_learner_entry(clauses, json_array_get(learner_results, index));
        g_autofree char *text = g_strdup_printf("%.0f of %.0f", entry ? get_number_field(entry, "count") : 0,
                                                get_number_field(group, "trials"));
        rows_add_text(rows, text);
    }
    for (size_t index = 1; index < json_array_size(learner_results); index++)
        rows_add_text(rows, "");
}

void report_measures(Report *report, const char *title, const json_t *groups, const json_t *learner_results) {
    Rows *rows = report_add_rows(report, title);
    bool has_several_groups = json_array_size(groups) > 1;
    if (has_several_groups)
        rows_add_column(rows, "examples");
    rows_add_column(rows, "median (quartiles)");
    size_t index, position;
    const json_t *group, *measure;
    for (index = 0; index < json_array_size(learner_results); index++)
        rows_add_column(rows, get_learner_title(json_array_get(learner_results, index)));
    for (index = 1; index < json_array_size(learner_results); index++) {
        g_autofree char *name =
            g_strdup_printf("p, %s", get_learner_title(json_array_get(learner_results, index)));
        rows_add_column(rows, name);
    }
    json_array_foreach(groups, index, group) {
        if (has_several_groups)
            rows_add_number(rows, get_number_field(group, "examples"), 0);
        if (json_object_get(group, "trials"))
            add_solved_row(rows, group, learner_results);
        json_array_foreach(json_object_get(group, "measures"), position, measure) {
            if (has_several_groups)
                rows_add_text(rows, "");
            add_measure_row(rows, measure, learner_results);
        }
    }
    report_add_paragraph(report, "p is the p-value of a two-sided Mann-Whitney test against %s.",
                         learners->title);
}

static void plot_entry(Plot *plot, double x, const json_t *entry) {
    plot_add_interval(plot, x, get_number_field(entry, "median"), get_number_field(entry, "lower_quartile"),
                      get_number_field(entry, "upper_quartile"));
}

static const char *get_cost_axis_label(const json_t *task) {
    return strcmp(get_string_field(task, "measure"), "tree") ? "resource cost" : "inferences";
}

static void plot_sizes(Report *report, const json_t *task, const json_t *group) {
    g_autofree char *title = g_strdup_printf("Cost against input size: medians and quartiles of %.0f trials",
                                             get_number_field(group, "trials"));
    Plot *plot =
        report_add_plot(report, (PlotAxes){title, "input size n", get_cost_axis_label(task), true, true});
    size_t index, position;
    const json_t *learner, *measure;
    json_array_foreach(json_object_get(task, "learners"), index, learner) {
        g_autofree char *legend =
            format_legend(get_learner_title(learner), get_string_field(json_object_get(group, "classes"),
                                                                       get_string_field(learner, "name")));
        plot_add_series(plot, legend, SERIES_LINE);
        json_array_foreach(json_object_get(group, "measures"), position, measure) {
            plot_entry(plot, get_number_field(measure, "size"), find_learner_entry(measure, learner));
        }
    }
}

static const json_t *find_measure_by_label(const json_t *group, const char *label) {
    size_t index;
    const json_t *measure;
    json_array_foreach(json_object_get(group, "measures"), index, measure) {
        g_autofree char *text = format_measure_name(measure);
        if (!strcmp(text, label))
            return measure;
    }
    return nullptr;
}

static void plot_examples(Report *report, const json_t *task, const json_t *measure) {
    g_autofree char *name = format_measure_name(measure);
    g_autofree char *title = g_strdup_printf("Medians and quartiles of the %s", name);
    Plot *plot = report_add_plot(
        report, (PlotAxes){title, "examples", name, .log_y = strstr(name, "cost") != nullptr});
    size_t index, position;
    const json_t *learner, *group;
    json_array_foreach(json_object_get(task, "learners"), index, learner) {
        plot_add_series(plot, get_learner_title(learner), SERIES_LINE);
        json_array_foreach(json_object_get(task, "trials"), position, group) {
            plot_entry(plot, get_number_field(group, "examples"),
                       find_learner_entry(find_measure_by_label(group, name), learner));
        }
    }
}

void report_box_plots(Report *report, const json_t *learner_results, const json_t *runs,
                      const json_t *measure) {
    g_autofree char *name = format_measure_name(measure), *title = g_strdup_printf("Spread: %s", name);
    Distributions *boxes = report_add_distributions(report, title, name, false);
    size_t index;
    const json_t *learner;
    json_array_foreach(learner_results, index, learner) {
        g_autoptr(GArray) values = collect_measure_values(runs, get_string_field(learner, "name"), measure);
        distributions_add(boxes, get_learner_title(learner), (double *)values->data, values->len);
    }
}

/* The terminal shows only the first plot. The last measure is the cost at the last size, if sizes were
 * requested. */
static void plot_trials(Report *report, const json_t *task) {
    const json_t *groups = json_object_get(task, "trials"),
                 *group = json_array_get(groups, json_array_size(groups) - 1);
    const json_t *measures = json_object_get(group, "measures");
    size_t count = json_array_size(measures);
    const json_t *plotted[] = {json_array_get(measures, count - 1), find_by_name(measures, "accuracy"),
                               find_by_name(measures, "seconds")};
    bool has_several_groups = json_array_size(groups) > 1;
    if (!has_several_groups && json_object_get(json_array_get(measures, count - 2), "size")) {
        plot_sizes(report, task, group);
        report_set_html_only(report, true);
    }
    for (size_t index = 0; index < G_N_ELEMENTS(plotted); index++) {
        if (!plotted[index] || (index > 0 && plotted[index] == plotted[0]))
            continue;
        if (has_several_groups)
            plot_examples(report, task, plotted[index]);
        else
            report_box_plots(report, json_object_get(task, "learners"), json_object_get(task, "runs"),
                             plotted[index]);
        report_set_html_only(report, true);
    }
    report_set_html_only(report, false);
}

void report_learning_trials(Report *report, const json_t *task) {
    const json_t *groups = json_object_get(task, "trials"), *first = json_array_get(groups, 0);
    if (!first)
        return;
    g_autofree char *count = json_array_size(groups) > 1
                                 ? g_strdup("each number of")
                                 : g_strdup_printf("%.0f", get_number_field(first, "examples"));
    g_autofree char *title =
        g_strdup_printf("%.0f trials on %s examples, from %s", get_number_field(first, "trials"), count,
                        get_string_field(first, "source"));
    report_measures(report, title, groups, json_object_get(task, "learners"));
    plot_trials(report, task);
}

static void add_run(Rows *rows, const json_t *task, const json_t *run, const json_t *size_points) {
    rows_add_text(rows, get_string_field(task, "task"));
    rows_add_number(rows, get_number_field(run, "examples"), 0);
    rows_add_number(rows, get_number_field(run, "trial"), 0);
    rows_add_text(rows, get_learner_title(run));
    rows_add_text(rows, get_string_field(run, "status"));
    rows_add_number(rows, get_number_field(run, "clauses"), 0);
    rows_add_number(rows, get_number_field(run, "seconds"), 3);
    rows_add_number(rows, get_accuracy(run), 2);
    rows_add_number(rows, get_number_field(run, "cost"), 0);
    rows_add_number(rows, get_number_field(run, "test_cost"), 1);
    for (size_t index = 0; index < json_array_size(size_points); index++)
        rows_add_number(rows, get_cost_at_size(run, json_array_get(size_points, index)), 0);
}

void report_runs(Report *report, const json_t *tasks) {
    size_t index, position;
    json_auto_t *runs = json_array();
    const json_t *task, *run, *size_point;
    json_array_foreach(tasks, index, task) {
        json_array_extend(runs, json_object_get(task, "runs"));
    }
    if (json_array_size(runs) == 0)
        return;
    const json_t *size_points = get_measured_sizes(runs);
    report_set_html_only(report, true);
    Rows *rows = report_add_rows(report, "Every trial");
    report_set_html_only(report, false);
    report_set_csv_rows(report, rows);
    ROWS_COLUMNS(rows, "task", "examples", "trial", "learner", "status", "clauses", "seconds", "accuracy",
                 "cost", "held-out cost");
    json_array_foreach(size_points, index, size_point) {
        g_autofree char *name = format_size(size_point);
        rows_add_column(rows, name);
    }
    json_array_foreach(tasks, index, task) {
        json_array_foreach(json_object_get(task, "runs"), position, run) {
            add_run(rows, task, run, size_points);
        }
    }
}

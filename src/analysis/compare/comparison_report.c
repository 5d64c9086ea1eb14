#include "analysis/compare/comparison_report.h"

#include "analysis/compare/learner_run.h"
#include "analysis/compare/trials.h"
#include "analysis/compare/trials_report.h"
#include "ilp/frontend/report/figures.h"
#include "support/report/rows.h"

#include <math.h>
#include <string.h>

static void add_cost(Rows *rows, double cost) {
    rows_add_number(rows, cost, cost == floor(cost) ? 0 : 1);
}

static void add_probability(Rows *rows, double p) {
    if (isnan(p))
        rows_add_number(rows, p, 2);
    else
        rows_add_shaded_number(rows, p, 2, p);
}

static void add_learner(Rows *rows, const json_t *learner, bool has_resource_costs) {
    g_autofree char *accuracy = format_accuracy(learner);
    rows_add_text(rows, get_learner_title(learner));
    rows_add_text(rows, get_string_field(learner, "status"));
    rows_add_number(rows, get_number_field(learner, "clauses"), 0);
    if (has_resource_costs) {
        add_cost(rows, get_number_field(learner, "resource"));
        add_cost(rows, get_number_field(learner, "gap"));
    }
    add_cost(rows, get_number_field(learner, "tree"));
    add_cost(rows, get_number_field(learner, "runtime"));
    rows_add_number(rows, get_number_field(learner, "seconds"), 2);
    rows_add_text(rows, accuracy);
    rows_add_text(rows, get_known_class(learner)               ? get_known_class(learner)
                        : get_string_field(learner, "program") ? "unknown"
                                                               : "-");
    add_probability(rows, get_number_field(learner, "p_suc"));
}

static void report_learners(Report *report, const json_t *tasks, bool is_directory) {
    size_t index, position;
    const json_t *task, *learner;
    bool has_resource_costs = false;
    json_array_foreach(tasks, index, task) {
        has_resource_costs |= json_is_true(json_object_get(task, "priced"));
    }
    Rows *rows = report_add_rows(report, nullptr);
    if (is_directory)
        rows_add_column(rows, "task");
    ROWS_COLUMNS(rows, "learner", "status", "clauses");
    if (has_resource_costs)
        ROWS_COLUMNS(rows, "resource cost", "optimality gap");
    ROWS_COLUMNS(rows, "tree cost", "runtime cost", "seconds", "held out", "complexity", "P_suc");
    json_array_foreach(tasks, index, task) {
        g_autofree char *name = g_path_get_basename(get_string_field(task, "task"));
        json_array_foreach(json_object_get(task, "learners"), position, learner) {
            if (is_directory)
                rows_add_text(rows, name);
            add_learner(rows, learner, has_resource_costs);
        }
    }
}

static void report_crossings(Report *report, const json_t *task) {
    const json_t *point =
        json_array_get(get_curve_points(json_array_get(json_object_get(task, "learners"), 1)), 0);
    size_t index;
    const json_t *crossing;
    json_array_foreach(json_object_get(task, "crossings"), index, crossing) {
        report_add_field(report, "curves cross", "at %s = %.0f; above it %s is cheaper than %s",
                         json_object_get(point, "d") ? "n = d" : "n", get_number_field(crossing, "size"),
                         get_title_by_name(get_string_field(crossing, "cheaper_above")),
                         get_title_by_name(get_string_field(crossing, "cheaper_below")));
    }
    if (index == 0 && point)
        report_add_field(report, "curves cross", "at none of the sizes measured");
}

static void report_programs(Report *report, const json_t *learner_results) {
    for (size_t index = 0; index < json_array_size(learner_results); index++) {
        const json_t *learner = json_array_get(learner_results, index), *duplicate = nullptr;
        const char *program = get_string_field(learner, "program");
        for (size_t earlier = index; earlier-- > 0;)
            if (!g_strcmp0(program, get_string_field(json_array_get(learner_results, earlier), "program")))
                duplicate = json_array_get(learner_results, earlier);
        g_autofree char *clauses = program ? strip_background(program) : nullptr;
        if (!program)
            report_add_paragraph(report, "%s found no program: %s.", get_learner_title(learner),
                                 get_string_field(learner, "reason"));
        else if (duplicate)
            report_add_paragraph(report, "%s learned the same program as %s.", get_learner_title(learner),
                                 get_learner_title(duplicate));
        else
            report_add_quoted_code(report, get_learner_title(learner), clauses);
    }
}

static void report_win_probabilities(Report *report, const json_t *learner_results) {
    json_auto_t *measured = json_array();
    size_t index, position;
    json_t *learner;
    json_array_foreach(learner_results, index, learner) {
        if (json_object_get(json_array_get(json_object_get(learner, "p_win"), 0), "size"))
            json_array_append(measured, learner);
    }
    const json_t *size_entries = json_object_get(json_array_get(measured, 0), "p_win"), *size_entry;
    if (!size_entries)
        return;
    Rows *rows = report_add_rows(report, "Mean cost and P_win at each input size");
    bool has_two_sizes = json_object_get(json_array_get(size_entries, 0), "d");
    ROWS_COLUMNS(rows, "n", has_two_sizes ? "d" : nullptr);
    json_array_foreach(measured, index, learner) {
        ROWS_COLUMNS(rows, get_learner_title(learner), "P_win");
    }
    json_array_foreach(size_entries, position, size_entry) {
        rows_add_number(rows, get_number_field(size_entry, "size"), 0);
        if (has_two_sizes)
            rows_add_number(rows, get_number_field(size_entry, "d"), 0);
        json_array_foreach(measured, index, learner) {
            const json_t *win = json_array_get(json_object_get(learner, "p_win"), position);
            rows_add_number(rows, get_number_field(win, "cost"), 1);
            add_probability(rows, get_number_field(win, "p"));
        }
    }
}

static void report_html_figures(Report *report, const json_t *learner_results) {
    size_t index;
    const json_t *learner;
    json_array_foreach(learner_results, index, learner) {
        g_autofree char *title = g_strdup_printf("%s: the bound over time", get_learner_title(learner));
        if (index > 0)
            report_bound(report, title, learner);
    }
    json_array_foreach(learner_results, index, learner) {
        report_proof(report, get_learner_title(learner), learner);
    }
}

/* For a directory, the text output shows only the trials; the HTML report shows all details. */
static void report_details(Report *report, const json_t *task, bool is_directory) {
    const json_t *learner_results = json_object_get(task, "learners");
    bool has_trials = json_array_size(json_object_get(task, "trials")) > 0;
    const char *names[LEARNER_COUNT] = {0};
    for (size_t index = 0; index < json_array_size(learner_results); index++)
        names[index] = get_learner_title(json_array_get(learner_results, index));
    report_set_html_only(report, is_directory && !has_trials);
    if (is_directory)
        report_add_heading(report, "%s", get_string_field(task, "task"));
    report_set_html_only(report, is_directory);
    report_crossings(report, task);
    for (size_t index = 0; index < json_array_size(learner_results); index++)
        report_failures(report, names[index], json_array_get(learner_results, index));
    report_programs(report, learner_results);
    report_set_html_only(report, false);
    report_learning_trials(report, task);
    report_set_html_only(report, is_directory || has_trials);
    report_curves(report, learner_results, names);
    report_win_probabilities(report, learner_results);
    report_set_html_only(report, true);
    report_html_figures(report, learner_results);
    report_set_html_only(report, false);
}

static void report_totals(Report *report, json_t *comparison) {
    const json_t *totals = json_object_get(comparison, "learners"), *total;
    Rows *rows = report_add_rows(report, "Over the tasks");
    ROWS_COLUMNS(rows, "learner", "tasks", "solved", "P_suc");
    size_t index;
    json_array_foreach(totals, index, total) {
        rows_add_text(rows, get_learner_title(total));
        rows_add_number(rows, get_number_field(total, "tasks"), 0);
        rows_add_number(rows, get_number_field(total, "solved"), 0);
        add_probability(rows, get_number_field(total, "p_suc"));
    }
    json_auto_t *groups = json_pack("[O]", comparison);
    report_measures(report, nullptr, groups, totals);
    json_auto_t *runs = collect_directory_runs(comparison), *cost = json_pack("{ss}", "name", "cost");
    report_box_plots(report, totals, runs, cost);
}

bool report_comparison(Report *report, json_t *comparison) {
    bool is_directory = json_object_get(comparison, "tasks"), found = false;
    json_auto_t *tasks =
        is_directory ? json_incref(json_object_get(comparison, "tasks")) : json_pack("[O]", comparison);
    report_set_all(report, comparison);
    report_learners(report, tasks, is_directory);
    if (is_directory)
        report_totals(report, comparison);
    size_t index, position;
    const json_t *task, *learner;
    json_array_foreach(tasks, index, task) {
        report_details(report, task, is_directory);
        json_array_foreach(json_object_get(task, "learners"), position, learner) {
            found |= get_string_field(learner, "program") != nullptr;
        }
    }
    report_runs(report, tasks);
    return found;
}

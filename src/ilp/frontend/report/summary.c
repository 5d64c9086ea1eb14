#include "ilp/frontend/report/summary.h"

#include "ilp/frontend/report/figures.h"
#include "ilp/frontend/report/fit.h"
#include "ilp/frontend/report/statistics.h"
#include "ilp/model/objective.h"
#include "support/report/rows.h"

#include <math.h>
#include <string.h>

static void report_status(Report *report, const json_t *result) {
    bool by_size = !strcmp(get_string_field(result, "objective"), "size");
    const char *unit = get_string_field(result, "unit"), *comparative = json_object_get(result, "given_up")
                                                                            ? "better"
                                                                        : by_size ? "smaller"
                                                                                  : "cheaper";
    if (json_array_size(json_object_get(json_object_get(result, "validation"), "added")))
        comparative = "cheaper and fits the added examples";
    bool stopped = strcmp(get_string_field(result, "status"), "optimal") != 0;
    double size = get_number_field(result, stopped ? "searched_up_to" : "max_clauses");
    int unit_length = (int)strlen(unit) - (size == 1); /* drops the final s for the singular */
    if (stopped)
        report_add_field(report, "status", "stopped: the best so far; no program of up to %.0f %.*s is %s",
                         size, unit_length, unit, comparative);
    else if (by_size && !json_object_get(result, "given_up"))
        report_add_field(report, "status", "optimal: no program is smaller");
    else
        report_add_field(report, "status", "optimal: no program of up to %.0f %.*s is %s", size, unit_length,
                         unit, comparative);
}

static void report_gap(Report *report, const json_t *result) {
    double gap = get_number_field(result, "gap"), bound = get_number_field(result, "lower_bound");
    if (gap > 1e-9 * bound)
        report_add_field(report, "gap", "%.12g above the cheapest plans, which cost %.12g", gap, bound);
    else if (!isnan(gap))
        report_add_field(report, "gap",
                         "0: it costs as little as the cheapest plans, so no program is cheaper");
    else if (bound > 0 && bound < get_number_field(result, "cost") &&
             !strcmp(get_string_field(result, "objective"), "resource"))
        report_add_field(report, "gap", "at most %.12g above the cheapest plans, which `metaphi plan` finds",
                         get_number_field(result, "cost") - bound);
}

static void report_complexity(Report *report, const json_t *result) {
    const json_t *complexity = json_object_get(result, "complexity"), *points = get_curve_points(result);
    report_add_field(report, "complexity", "O(%s) in %s, measured on %s of size up to %.0f",
                     get_known_class(result), get_string_field(complexity, "measure"),
                     json_is_true(json_object_get(complexity, "from_examples")) ? "examples" : "samples",
                     get_number_field(json_array_get(points, json_array_size(points) - 1), "size"));
}

static void report_result_fields(Report *report, const json_t *result) {
    const char *objective = get_string_field(result, "objective");
    report_status(report, result);
    report_add_field(report, "clauses", "%.0f", get_number_field(result, "clauses"));
    report_fit(report, result);
    if (!strcmp(objective, "user"))
        report_add_field(report, "cost", "%.15g", get_number_field(result, "cost"));
    else if (find_objective(objective)->get_cost)
        report_add_field(report, "cost", "%.15g (%s)", get_number_field(result, "cost"), objective);
    else if (strcmp(objective, "size") != 0 && !isnan(get_number_field(result, "cost")))
        report_add_field(report, "cost", "%.15g (%s cost, %s over the examples)",
                         get_number_field(result, "cost"), objective, get_string_field(result, "aggregate"));
    report_gap(report, result);
    g_autofree char *accuracy = format_accuracy(result);
    if (*accuracy != '-')
        report_add_field(report, "held out", "%s right", accuracy);
    if (get_known_class(result))
        report_complexity(report, result);
    report_failures(report, "the program", result);
    bool cut_off = false;
    const json_t *background = json_object_get(json_object_get(result, "stats"), "background");
    for (size_t index = 0; index < json_array_size(background); index++)
        cut_off |= get_number_field(json_array_get(background, index), "cut_off") > 0;
    report_add_field(report, "limit", "%.0f inferences an example%s",
                     get_number_field(result, "max_inferences"),
                     cut_off ? "; some background calls were cut off" : "");
    if (!isnan(get_number_field(result, "cut_off_at")))
        report_add_field(
            report, "cut off",
            "some programs did not end under a limit of %.0f inferences an example; --max-inferences "
            "raises it",
            get_number_field(result, "cut_off_at"));
    report_add_field(report, "time", "%.2f s", get_number_field(result, "seconds"));
}

static void report_solutions(Report *report, const json_t *solutions, const char *title, const char *prefix,
                             size_t printed_count) {
    Rows *rows = report_add_rows(report, title);
    bool has_classes = false;
    for (size_t index = 0; index < json_array_size(solutions); index++)
        has_classes |= get_known_class(json_array_get(solutions, index)) != nullptr;
    ROWS_COLUMNS(rows, "program", "clauses", "cost", "held out", "found after (s)");
    if (has_classes)
        rows_add_column(rows, "complexity");
    for (size_t index = 0; index < json_array_size(solutions); index++) {
        const json_t *solution = json_array_get(solutions, index);
        g_autofree char *name = g_strdup_printf("%s%zu", prefix, index + 1),
                        *accuracy = format_accuracy(solution);
        double cost = get_number_field(solution, "cost");
        rows_add_text(rows, name);
        rows_add_number(rows, get_number_field(solution, "clauses"), 0);
        rows_add_number(rows, cost, cost == floor(cost) ? 0 : ROWS_AUTOMATIC);
        rows_add_text(rows, accuracy);
        rows_add_number(rows, get_number_field(solution, "seconds"), 2);
        if (has_classes)
            rows_add_text(rows, get_known_class(solution) ? get_known_class(solution) : "unknown");
    }
    for (size_t index = 0; index < printed_count; index++) {
        g_autofree char *clauses =
            strip_background(get_string_field(json_array_get(solutions, index), "program"));
        g_autofree char *name = g_strdup_printf("%s%zu", prefix, index + 1);
        report_add_quoted_code(report, name, clauses);
    }
}

static const char *describe_source(const char *source) {
    static const char *const texts[][2] = {{"held_out", "a held-out example"},
                                           {"sample", "an input from sample/2"},
                                           {"row", "a row to be filled"},
                                           {"example", "the input of an example"}};
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++)
        if (!strcmp(source, texts[index][0]))
            return texts[index][1];
    return "a small change to an example";
}

void report_disagreement(Report *report, const json_t *disagreement) {
    report_add_heading(report, "The programs disagree on %s",
                       describe_source(get_string_field(disagreement, "source")));
    report_add_field(report, "input", "%s", get_string_field(disagreement, "readable"));
    size_t index;
    const json_t *answer;
    json_array_foreach(json_object_get(disagreement, "answers"), index, answer) {
        report_add_field(report, get_string_field(answer, "step"), "%s", get_string_field(answer, "answer"));
    }
    if (get_string_field(disagreement, "expected"))
        report_add_field(report, "held out as", "%s", get_string_field(disagreement, "expected"));
}

/* Lists each distinct example with the names of the programs that agree with it. */
static void report_suggested_examples(Report *report, const json_t *answers) {
    json_auto_t *names_by_example = json_object();
    size_t index;
    json_t *answer, *names;
    json_array_foreach(answers, index, answer) {
        const char *example = get_string_field(answer, "example"),
                   *earlier = get_string_field(names_by_example, example);
        json_object_set_new(names_by_example, example,
                            json_sprintf("%s%s%s", earlier ? earlier : "", earlier ? ", " : "",
                                         get_string_field(answer, "step")));
    }
    g_autoptr(GString) lines = g_string_new(nullptr);
    const char *example;
    json_object_foreach(names_by_example, example, names) {
        g_string_append_printf(lines, "%s  %% as %s\n", example, json_string_value(names));
    }
    report_add_quoted_code(report, "Add the right example to the task, or learn with --ask", lines->str);
}

static char *join_lines(const json_t *lines) {
    GString *text = g_string_new(nullptr);
    for (size_t index = 0; index < json_array_size(lines); index++)
        g_string_append_printf(text, "%s\n", json_string_value(json_array_get(lines, index)));
    return g_string_free(text, false);
}

void report_bottom_up(Report *report, const json_t *result, const char *reference_name) {
    const json_t *assumptions = json_object_get(result, "assumptions");
    if (get_number_field(result, "validated_inputs") > 0)
        report_add_paragraph(report, "It answers as %s does on %.0f inputs. This is testing, not proof.",
                             reference_name, get_number_field(result, "validated_inputs"));
    for (size_t index = 0; index < json_array_size(assumptions); index++)
        report_add_paragraph(report, "It may answer differently unless %s, as in every example and sample.",
                             json_string_value(json_array_get(assumptions, index)));
    if (get_number_field(result, "added_examples") > 0)
        report_add_paragraph(report, "The costs include %.0f larger examples that %s labelled.",
                             get_number_field(result, "added_examples"), reference_name);
}

static void report_validation(Report *report, const json_t *validation) {
    g_autofree char *added = join_lines(json_object_get(validation, "added"));
    if (*added)
        report_add_quoted_code(
            report,
            "Validation added these examples: a cheaper program answered inputs from sample/2 "
            "differently. Check them; they are not in the cost",
            added);
    if (json_is_false(json_object_get(validation, "complete")))
        report_add_paragraph(report, "The search was interrupted, so validation may have skipped samples.");
}

static void report_disagreement_check(Report *report, const json_t *result) {
    const json_t *disagreement = json_object_get(result, "disagreement");
    g_autofree char *added = join_lines(json_object_get(result, "added"));
    if (*added)
        report_add_quoted_code(report, "Your answers; add them to the task to keep them", added);
    if (json_is_object(disagreement)) {
        report_disagreement(report, disagreement);
        report_suggested_examples(report, json_object_get(disagreement, "answers"));
    } else if (json_is_null(disagreement) && json_array_size(json_object_get(result, "iterations")) > 1) {
        report_add_paragraph(report, "No input was found on which the programs disagree.");
    }
}

static void report_figures(Report *report, const json_t *result) {
    const json_t *pareto_front = json_object_get(result, "iterations");
    g_auto(GStrv) names = g_new0(char *, json_array_size(pareto_front) + 1);
    for (size_t index = 0; index < json_array_size(pareto_front); index++)
        names[index] = g_strdup_printf("H%zu", index + 1);
    report_curves(report, pareto_front, (const char *const *)names);
    /* The terminal shows one plot: the growth curves, or else the bound if it improved. */
    report_set_html_only(report, json_array_size(get_curve_points(result)) > 0 ||
                                     json_array_size(json_object_get(result, "improvements")) < 2);
    report_bound(report, "The bound over time", result);
    report_set_html_only(report, true);
    for (size_t index = 0; names[index]; index++)
        report_proof(report, names[index], json_array_get(pareto_front, index));
    report_set_html_only(report, false);
}

static void report_no_program(Report *report, const json_t *result) {
    report_add_paragraph(report, "No program: %s.", get_string_field(result, "reason"));
    const char *partial = get_string_field(json_object_get(result, "partial"), "program");
    if (partial) {
        g_autofree char *clauses = strip_background(partial);
        report_add_quoted_code(report, "The best partial program", clauses);
    }
}

void summarise_learning(Report *report, const json_t *result, SummaryParts parts) {
    const char *program = get_string_field(result, "program");
    g_autofree char *clauses = program ? strip_background(program) : nullptr;
    report_set_comment_prefix(report, "% ");
    if (program) {
        if (parts.program)
            report_add_code(report, clauses);
        report_result_fields(report, result);
        const json_t *pareto_front = json_object_get(result, "iterations"),
                     *top = json_object_get(result, "top");
        report_solutions(report, pareto_front,
                         "Pareto front: the cheapest program of each size that improves", "H",
                         json_array_size(pareto_front) - 1);
        if (json_array_size(top))
            report_solutions(report, top, "The cheapest programs that behave differently", "#",
                             json_array_size(top));
    } else {
        report_no_program(report, result);
    }
    report_wrong_examples(report, "Misclassified examples", json_object_get(result, "given_up"));
    report_bottom_up(report, result, "the first program");
    report_validation(report, json_object_get(result, "validation"));
    report_disagreement_check(report, result);
    if (program)
        report_figures(report, result);
    if (parts.statistics)
        report_statistics(report, json_object_get(result, "stats"));
    if (program && parts.program && program[strlen(clauses)])
        report_add_code(report, program + strlen(clauses) + 1);
}

#include "graph/commands/solution_report.h"

#include "support/report/drawing.h"
#include "support/report/plot.h"
#include "support/report/rows.h"
#include "support/util/decimal.h"

#include <inttypes.h>
#include <math.h>

constexpr int MAX_DRAWN_VERTICES = 400;
constexpr int LINE_WIDTH = 100;
constexpr int MAX_PLOT_POINTS = 500;

static void report_value(Report *report, const HeuristicRun *run) {
    const GraphProblem *problem = run->problem;
    bool optimal = run->value == run->bound;
    g_autofree char *bound_name = g_strdelimit(g_strdup(problem->bound_key), "_", ' ');
    report_add_field(report, problem->value_key, "%" PRId64 "%s", run->value, optimal ? " (optimal)" : "");
    report_set(report, problem->value_key, json_integer(run->value));
    report_set(report, "status", json_string(optimal ? "optimal" : "feasible"));
    if (run->bound != UNKNOWN_VALUE) {
        report_add_field(report, bound_name, "%" PRId64, run->bound);
        report_set(report, problem->bound_key, json_integer(run->bound));
    }
    if (run->confidence > 0) {
        report_add_field(report, "confidence", "%.10g", floor(run->confidence * 1e10) / 1e10);
        report_set(report, "confidence", json_real(run->confidence));
    }
    if (run->limits.target == UNKNOWN_VALUE)
        return;
    report_add_field(report, "target", "%" PRId64 ", %s", run->limits.target,
                     run_has_reached_target(run) ? "reached"
                     : run_is_finished(run)      ? "unreachable"
                                                 : "not reached; a longer --timeout may reach it");
    report_set(report, "target_reached", json_boolean(run_has_reached_target(run)));
}

/* Names that contain whitespace are quoted, so that the output can be tokenised. */
static void append_name(GString *text, const VertexNames *names, int vertex) {
    if (names->words)
        g_string_append_printf(text, strpbrk(names->words[vertex], " \t") ? "\"%s\"" : "%s",
                               names->words[vertex]);
    else
        append_decimal(text, get_vertex_number(names, vertex));
}

/* Writes one line per edge or labelled vertex, and wraps a list of unlabelled vertices. */
static void write_text(Report *report, const HeuristicRun *run, const int *elements, int count) {
    const VertexNames *names = &run->graph->names;
    bool selects_edges = run->problem->selects_edges;
    g_autoptr(GString) text = g_string_new(nullptr);
    for (size_t i = 0, line = 0; i < (size_t)count; i++) {
        if (i > 0)
            g_string_append_c(text, ' ');
        size_t start = text->len;
        append_name(text, names, selects_edges ? run->graph->edges[elements[i]].from : elements[i]);
        if (selects_edges)
            append_name(g_string_append_c(text, ' '), names, run->graph->edges[elements[i]].to);
        else if (names->labels)
            g_string_append_printf(text, "\t%s", names->labels[elements[i]]);
        if (i > 0 && (selects_edges || names->labels || text->len - line > LINE_WIDTH))
            text->str[(line = start) - 1] = '\n';
    }
    report_add_code(report, text->str);
}

static void write_json(Report *report, const HeuristicRun *run, const int *elements, int count) {
    const VertexNames *names = &run->graph->names;
    const Edge *edges = run->problem->selects_edges ? run->graph->edges : nullptr;
    json_t *solution = json_array(), *labels = names->labels && !edges ? json_array() : nullptr;
    for (const int *element = elements; element < elements + count; element++) {
        json_array_append_new(solution, edges ? json_pack("[oo]", vertex_to_json(names, edges[*element].from),
                                                          vertex_to_json(names, edges[*element].to))
                                              : vertex_to_json(names, *element));
        if (labels)
            json_array_append_new(labels, json_string(names->labels[*element]));
    }
    if (labels)
        report_set(report, "labels", labels);
    report_set(report, run->problem->solution_key, solution);
}

static void add_name_cell(Rows *rows, const VertexNames *names, int vertex) {
    g_autofree char *name = format_vertex_name(names, vertex);
    rows_add_text(rows, name);
}

static void write_rows(Report *report, const HeuristicRun *run, const int *elements, int count) {
    const VertexNames *names = &run->graph->names;
    const Edge *edges = run->problem->selects_edges ? run->graph->edges : nullptr;
    report_set_html_only(report, true);
    Rows *rows = report_add_rows(report, run->problem->solution_key);
    report_set_html_only(report, false);
    ROWS_COLUMNS(rows, edges ? "source" : "vertex", edges ? "target" : names->labels ? "label" : nullptr);
    for (const int *element = elements; element < elements + count; element++) {
        add_name_cell(rows, names, edges ? edges[*element].from : *element);
        if (edges)
            add_name_cell(rows, names, edges[*element].to);
        else if (names->labels)
            rows_add_text(rows, names->labels[*element]);
    }
    report_set_csv_rows(report, rows);
}

static void report_front(Report *report, const HeuristicRun *run) {
    json_t *front = json_array();
    report_set_html_only(report, run->front->len > 40);
    Rows *rows = report_add_rows(report, "Pareto front");
    report_set_html_only(report, false);
    Plot *plot = report_add_plot(report, (PlotAxes){.title = "Pareto front", "size", run->remainder_label});
    ROWS_COLUMNS(rows, "size", run->remainder_label);
    plot_add_series(plot, nullptr, SERIES_STEPS);
    for (guint i = 0; i < run->front->len; i++) {
        ParetoPoint point = g_array_index(run->front, ParetoPoint, i);
        rows_add_number(rows, point.size, 0);
        rows_add_number(rows, point.remainder, ROWS_AUTOMATIC);
        plot_add_point(plot, point.size, point.remainder);
        json_array_append_new(front, json_pack("[io]", point.size, number_to_json(point.remainder)));
    }
    report_set(report, "front", front);
    report_set(report, "kernel_at",
               run->kernel_evaluation == UNKNOWN_VALUE ? json_null() : json_integer(run->kernel_evaluation));
}

static void report_progress(Report *report, const HeuristicRun *run) {
    guint count = run->progress->len, stride = count / MAX_PLOT_POINTS + 1;
    json_t *progress = json_array();
    Plot *plot = count < 2 ? nullptr
                           : report_add_plot(report, (PlotAxes){"Best so far", "evaluations",
                                                                run->problem->value_key, .log_x = true});
    if (plot)
        plot_add_series(plot, nullptr, SERIES_STEPS);
    for (guint i = (count - 1) % stride; i < count; i += stride) {
        Improvement step = g_array_index(run->progress, Improvement, i);
        json_array_append_new(progress, json_pack("{sI sI}", "evaluations", (json_int_t)step.evaluations,
                                                  run->problem->value_key, (json_int_t)step.value));
        if (plot)
            plot_add_point(plot, (double)step.evaluations, (double)step.value);
    }
    report_set(report, "progress", progress);
}

static void draw_solution(Report *report, const HeuristicRun *run) {
    const Graph *graph = run->graph;
    bool selects_edges = run->problem->selects_edges;
    Drawing *drawing = report_add_drawing(report, "The solution in the graph", DRAWING_GRAPH);
    for (int vertex = 0; vertex < graph->vertex_count; vertex++) {
        g_autofree char *name = format_vertex_name(&graph->names, vertex);
        drawing_add_node(drawing, name,
                         !selects_edges && run->chosen[vertex] ? STYLE_HIGHLIGHTED : STYLE_PLAIN);
    }
    for (int i = 0; i < graph->edge_count; i++)
        drawing_add_edge(drawing, graph->edges[i].from, graph->edges[i].to, nullptr,
                         !selects_edges   ? STYLE_PLAIN
                         : run->chosen[i] ? STYLE_HIGHLIGHTED
                                          : STYLE_DIMMED);
}

static void report_elements(Report *report, const HeuristicRun *run, SolutionFormats formats) {
    const Graph *graph = run->graph;
    int count = 0, element_count = problem_count_elements(run->problem, graph);
    g_autofree int *elements = g_new0(int, element_count + 1);
    for (int element = 0; element < element_count; element++) {
        elements[count] = element;
        count += run->chosen[element];
    }
    if (formats.as_rows && graph->vertex_count <= MAX_DRAWN_VERTICES &&
        graph->edge_count <= 10 * MAX_DRAWN_VERTICES)
        draw_solution(report, run);
    if (formats.as_rows)
        write_rows(report, run, elements, count);
    if (formats.as_rows || !formats.as_json)
        write_text(report, run, elements, count);
    if (formats.as_json)
        write_json(report, run, elements, count);
}

void report_solution(Report *report, const char *heuristic, const HeuristicRun *run, double seconds,
                     SolutionFormats formats) {
    report_add_field(report, "heuristic", "%s", heuristic);
    report_set(report, "heuristic", text_to_json(heuristic));
    report_value(report, run);
    report_add_field(report, "evaluations", "%" PRId64, run->evaluations);
    report_set(report, "evaluations", json_integer(run->evaluations));
    report_set(report, "seconds", json_real(seconds));
    if (run->kernel_evaluation != UNKNOWN_VALUE)
        report_add_field(report, "kernel", "first in the population at evaluation %" PRId64,
                         run->kernel_evaluation);
    if (run->note) {
        report_add_paragraph(report, "%s", run->note);
        report_set(report, "note", json_string(run->note));
    }
    if (run->front->len)
        report_front(report, run);
    report_progress(report, run);
    report_elements(report, run, formats);
}

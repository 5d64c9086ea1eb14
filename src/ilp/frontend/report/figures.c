#include "ilp/frontend/report/figures.h"

#include "support/report/drawing.h"

#include <math.h>
#include <string.h>

const char *get_string_field(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

double get_number_field(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

char *strip_background(const char *text) {
    const char *background = strstr(text, "\n% background\n");
    return background ? g_strndup(text, background - text) : g_strdup(text);
}

char *format_accuracy(const json_t *program) {
    const json_t *test = json_object_get(program, "test");
    return get_number_field(test, "total") > 0
               ? g_strdup_printf("%.0f of %.0f", get_number_field(test, "correct"),
                                 get_number_field(test, "total"))
               : g_strdup("-");
}

const char *get_known_class(const json_t *program) {
    const char *class = get_string_field(json_object_get(program, "complexity"), "class");
    return class && strcmp(class, "unknown") != 0 ? class : nullptr;
}

char *format_legend(const char *name, const char *class) {
    return class ? g_strdup_printf("%s: O(%s)", name, class) : g_strdup(name);
}

json_t *get_curve_points(const json_t *program) {
    return json_object_get(json_object_get(program, "complexity"), "points");
}

void report_failures(Report *report, const char *name, const json_t *program) {
    const json_t *complexity = json_object_get(program, "complexity");
    if (get_number_field(complexity, "failures") > 0 &&
        !json_is_true(json_object_get(complexity, "from_examples")))
        report_add_field(report, "warning", "%s has no proof for %.0f of the %.0f inputs from sample/2", name,
                         get_number_field(complexity, "failures"), get_number_field(complexity, "inputs"));
    if (get_string_field(complexity, "fault"))
        report_add_field(report, "warning", "%s was not measured at every size: %s", name,
                         get_string_field(complexity, "fault"));
}

static void plot_curve(Plot *plot, const char *name, const json_t *program) {
    g_autofree char *legend = format_legend(name, get_known_class(program));
    bool is_scatter_plot =
        json_is_true(json_object_get(json_object_get(program, "complexity"), "from_examples"));
    plot_add_series(plot, legend, is_scatter_plot ? SERIES_SCATTER : SERIES_LINE);
    size_t index;
    const json_t *point;
    json_array_foreach(get_curve_points(program), index, point) {
        double size = get_number_field(point, "size"), d = get_number_field(point, "d"),
               cost = get_number_field(point, "cost");
        double deviation = get_number_field(point, "deviation");
        if (!isnan(d) && d != size)
            continue;
        /* An error bar cannot reach zero on a log axis. */
        if (deviation > 0)
            plot_add_interval(plot, size, cost, fmax(cost - deviation, cost / 10), cost + deviation);
        else
            plot_add_point(plot, size, cost);
    }
}

void report_curves(Report *report, const json_t *programs, const char *const *names) {
    Plot *plot = nullptr;
    size_t index;
    const json_t *program;
    json_array_foreach(programs, index, program) {
        const json_t *first = json_array_get(get_curve_points(program), 0);
        const char *measure = get_string_field(json_object_get(program, "complexity"), "measure");
        const char *size = json_object_get(first, "d") ? "input size, n = d" : "input size n";
        if (first && !plot)
            plot = report_add_plot(report, (PlotAxes){"Cost against input size", size, measure, true, true});
        if (first)
            plot_curve(plot, names[index], program);
    }
}

void report_bound(Report *report, const char *title, const json_t *program) {
    const json_t *improvements = json_object_get(program, "improvements"), *improvement;
    if (json_array_size(improvements) == 0)
        return;
    g_autofree char *axis = g_strdup_printf("best %s cost", get_string_field(program, "objective"));
    Plot *plot = report_add_plot(report, (PlotAxes){title, "seconds", axis, .log_x = true});
    plot_add_series(plot, "best so far", SERIES_STEPS);
    double bound = INFINITY;
    size_t index;
    json_array_foreach(improvements, index, improvement) {
        bound = fmin(bound, get_number_field(improvement, "cost"));
        plot_add_point(plot, get_number_field(improvement, "seconds"), bound);
    }
    plot_add_series(plot, "until the search ends", SERIES_GUIDE);
    plot_add_point(plot, get_number_field(json_array_get(improvements, index - 1), "seconds"), bound);
    plot_add_point(plot, get_number_field(program, "seconds"), bound);
}

void report_proof(Report *report, const char *name, const json_t *program) {
    const json_t *nodes = json_object_get(program, "proof"), *node;
    if (json_array_size(nodes) == 0)
        return;
    g_autofree char *title = g_strdup_printf("%s: its proof of a small example", name);
    Drawing *drawing = report_add_drawing(report, title, DRAWING_TREE);
    size_t index;
    json_array_foreach(nodes, index, node) {
        json_int_t parent = json_integer_value(json_array_get(node, 0));
        drawing_add_node(drawing, json_string_value(json_array_get(node, 1)),
                         json_is_true(json_array_get(node, 2)) ? STYLE_BLUE : STYLE_PLAIN);
        if (parent >= 0)
            drawing_add_edge(drawing, (size_t)parent, index, nullptr, STYLE_PLAIN);
    }
}

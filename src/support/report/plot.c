#include "support/report/series.h"

#include <math.h>

static bool is_drawable(const PlotPoint *point, const PlotAxis *x, const PlotAxis *y) {
    return axis_can_show(x, point->x) && axis_can_show(y, point->y);
}

bool plot_compute_axes(const Plot *plot, PlotAxis *x, PlotAxis *y) {
    *x = (PlotAxis){.logarithmic = plot->axes.log_x};
    *y = (PlotAxis){.logarithmic = plot->axes.log_y};
    for (guint s = 0; s < plot->series->len; s++) {
        const PlotSeries *series = &g_array_index(plot->series, PlotSeries, s);
        for (guint i = 0; i < series->points->len; i++) {
            const PlotPoint *point = &g_array_index(series->points, PlotPoint, i);
            if (!is_drawable(point, x, y))
                continue;
            axis_include(x, point->x);
            axis_include(y, point->y);
            axis_include(y, series->style == SERIES_BARS ? 0 : point->low);
            axis_include(y, point->high);
        }
    }
    return x->used;
}

GArray *series_compute_positions(const PlotSeries *series, const PlotAxis *x, const PlotAxis *y) {
    GArray *positions = g_array_new(false, false, sizeof(PlotPoint));
    PlotPoint last = {.x = INFINITY};
    for (guint i = 0; i < series->points->len; i++) {
        const PlotPoint *point = &g_array_index(series->points, PlotPoint, i);
        if (!is_drawable(point, x, y))
            continue;
        PlotPoint position = {axis_get_position(x, point->x), axis_get_position(y, point->y), NAN, NAN};
        if (point->low < point->high) {
            position.low = axis_get_position(y, point->low);
            position.high = axis_get_position(y, point->high);
        }
        if (hypot(position.x - last.x, position.y - last.y) < 0.3)
            continue;
        g_array_append_val(positions, position);
        last = position;
    }
    return positions;
}

static void render_plot_csv(const ReportBlock *block, GString *out) {
    const Plot *plot = (const Plot *)block;
    csv_write_text(out, "series");
    csv_write_text(out, plot->axes.x ? plot->axes.x : "x");
    csv_write_text(out, plot->axes.y ? plot->axes.y : "y");
    g_string_append(out, "low,high\n");
    for (guint s = 0; s < plot->series->len; s++) {
        const PlotSeries *series = &g_array_index(plot->series, PlotSeries, s);
        for (guint i = 0; i < series->points->len; i++) {
            const PlotPoint *point = &g_array_index(series->points, PlotPoint, i);
            csv_write_text(out, series->name ? series->name : "");
            csv_write_number(out, point->x);
            csv_write_number(out, point->y);
            csv_write_number(out, point->low);
            csv_write_number(out, point->high);
            csv_end_row(out);
        }
    }
}

static void plot_clear(ReportBlock *block) {
    GArray *series = ((Plot *)block)->series;
    for (guint i = 0; i < series->len; i++)
        g_array_unref(g_array_index(series, PlotSeries, i).points);
    g_array_unref(series);
}

Plot *report_add_plot(Report *report, PlotAxes axes) {
    static const ReportBlockKind kind = {render_plot_text,    render_plot_html,       render_plot_csv,
                                         .clear = plot_clear, .svg = render_plot_svg, .is_plot = true};
    Plot *plot = block_new(report, &kind, sizeof *plot, axes.title);
    plot->axes = (PlotAxes){plot->block.title, block_copy_string(&plot->block, axes.x),
                            block_copy_string(&plot->block, axes.y), axes.log_x, axes.log_y};
    plot->series = g_array_new(false, false, sizeof(PlotSeries));
    return plot;
}

void plot_add_series(Plot *plot, const char *name, SeriesStyle style) {
    PlotSeries series = {block_copy_string(&plot->block, name), style,
                         g_array_new(false, false, sizeof(PlotPoint))};
    g_array_append_val(plot->series, series);
}

void plot_add_point(Plot *plot, double x, double y) {
    plot_add_interval(plot, x, y, NAN, NAN);
}

void plot_add_interval(Plot *plot, double x, double y, double low, double high) {
    g_assert(plot->series->len > 0);
    PlotPoint point = {x, y, low, high};
    g_array_append_val(g_array_index(plot->series, PlotSeries, plot->series->len - 1).points, point);
}

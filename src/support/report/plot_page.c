/* Renders a plot as SVG. */
#include "support/report/page.h"
#include "support/report/series.h"

#include <math.h>

constexpr int LEFT = 78;
constexpr int RIGHT = 660;
constexpr int TOP = 10;
constexpr int BOTTOM = 330;
constexpr int LEGEND_LINE = 20;
constexpr int MAX_NAME_WIDTH = 36;
constexpr int MAX_MARKERS = 80;

static void draw_vertical_axis(const PlotAxis *axis, const char *name, GString *out) {
    for (int i = 0; i < axis->tick_count; i++) {
        double y = axis_get_position(axis, axis->ticks[i]);
        svg_draw_line(out, "grid", LEFT, y, RIGHT, y);
        svg_draw_text(out, "tick end", LEFT - 7, y, axis_format_label(axis, i).text);
    }
    if (name) {
        g_string_append(out, "<g transform=\"rotate(-90)\">");
        svg_draw_text(out, "name", -(TOP + BOTTOM) / 2.0, 9, name);
        svg_end_group(out, nullptr);
    }
}

static void draw_path(const GArray *positions, SeriesStyle style, GString *out) {
    g_string_append_printf(out, "<path class=\"%s\" d=\"", style == SERIES_GUIDE ? "guide" : "curve");
    for (guint i = 0; i < positions->len; i++) {
        const PlotPoint *at = &g_array_index(positions, PlotPoint, i);
        if (i > 0 && style == SERIES_STEPS)
            g_string_append_printf(out, "H%.1fV%.1f", at->x, at->y);
        else
            g_string_append_printf(out, "%c%.1f %.1f", i ? 'L' : 'M', at->x, at->y);
    }
    g_string_append(out, "\"/>");
}

static void draw_bars(const GArray *positions, double base, GString *out) {
    const PlotPoint *at = (const PlotPoint *)positions->data;
    double width = 40;
    for (guint i = 1; i < positions->len; i++)
        width = fmin(width, 0.85 * fabs(at[i].x - at[i - 1].x));
    for (guint i = 0; i < positions->len; i++)
        svg_draw_box(out, "area", at[i].x - width / 2, fmin(at[i].y, base), width, fabs(base - at[i].y));
}

static void draw_series(const PlotSeries *series, const PlotAxis *x, const PlotAxis *y, GString *out) {
    g_autoptr(GArray) positions = series_compute_positions(series, x, y);
    SeriesStyle style = series->style;
    if (style == SERIES_BARS)
        draw_bars(positions, axis_get_position(y, 0), out);
    else if (style != SERIES_SCATTER)
        draw_path(positions, style, out);
    bool marked = style == SERIES_SCATTER ||
                  (positions->len <= MAX_MARKERS && style != SERIES_GUIDE && style != SERIES_BARS);
    for (guint i = 0; i < positions->len; i++) {
        const PlotPoint *at = &g_array_index(positions, PlotPoint, i);
        if (!isnan(at->low))
            g_string_append_printf(out, "<path class=\"bar\" d=\"M%.1f %.1fh8h-4V%.1fh-4h8\"/>", at->x - 4,
                                   at->low, at->high);
        if (marked)
            svg_draw_dot(out, at->x, at->y, 3);
    }
}

static void draw_legend_entry(const PlotSeries *series, double y, GString *out) {
    g_autofree char *name = truncate_text(series->name, MAX_NAME_WIDTH);
    if (series->style == SERIES_SCATTER)
        svg_draw_dot(out, RIGHT + 27, y, 3);
    else
        svg_draw_line(out, series->style == SERIES_GUIDE ? "guide" : "curve", RIGHT + 16, y, RIGHT + 38, y);
    svg_draw_text(out, "start", RIGHT + 45, y, name);
}

static void draw_plot(const ReportBlock *block, bool standalone, GString *out) {
    const Plot *plot = (const Plot *)block;
    const PlotSeries *series = (const PlotSeries *)plot->series->data;
    PlotAxis x, y;
    if (!plot_compute_axes(plot, &x, &y))
        return;
    axis_finish(&x, 7, LEFT, RIGHT);
    axis_finish(&y, 6, BOTTOM, TOP);
    int name_width = 0, names = 0;
    for (guint i = 0; i < plot->series->len; i++)
        if (series[i].name) {
            name_width = MAX(name_width, MIN(measure_text(series[i].name), MAX_NAME_WIDTH));
            names++;
        }
    if (!standalone)
        figure_open(out, block->title);
    (standalone ? svg_document_open : svg_open)(out, block->title, RIGHT + 50 + name_width * CHARACTER_WIDTH,
                                                MAX(BOTTOM + 48, TOP + names * LEGEND_LINE));
    draw_vertical_axis(&y, plot->axes.y, out);
    axis_draw_horizontal(&x, plot->axes.x, TOP, BOTTOM, out);
    for (guint i = 0, line = 0; i < plot->series->len; i++) {
        svg_begin_series(out, i);
        draw_series(&series[i], &x, &y, out);
        if (series[i].name)
            draw_legend_entry(&series[i], TOP + (line++ + 0.5) * LEGEND_LINE, out);
        svg_end_group(out, series[i].name);
    }
    svg_close(out);
    if (!standalone)
        figure_close(out, nullptr);
}

void render_plot_html(const ReportBlock *block, GString *out) {
    draw_plot(block, false, out);
}

void render_plot_svg(const ReportBlock *block, GString *out) {
    draw_plot(block, true, out);
}

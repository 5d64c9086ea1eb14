/* Box plots: whiskers to the extremes, a box between the quartiles and, in HTML, the values as dots. */
#include "support/report/axis.h"
#include "support/report/block.h"
#include "support/report/page.h"
#include "support/report/plot.h"
#include "support/stats/summary.h"

#include <math.h>

constexpr int WIDTH = 582;
constexpr int TOP = 6;
constexpr int ROW_HEIGHT = 34;
constexpr int MAX_DOTS = 200;
constexpr int MAX_NAME_WIDTH = 36;
constexpr int COLUMNS = 48;

typedef struct {
    const char *name;
    double *values;
    Summary summary;
} BoxPlotSample;

struct Distributions {
    ReportBlock block;
    const char *axis;
    bool logarithmic;
    GArray *samples;
};

static PlotAxis compute_axis(const Distributions *distributions, int *name_width) {
    PlotAxis axis = {.logarithmic = distributions->logarithmic};
    *name_width = 0;
    for (guint s = 0; s < distributions->samples->len; s++) {
        const BoxPlotSample *sample = &g_array_index(distributions->samples, BoxPlotSample, s);
        *name_width = MAX(*name_width, MIN(measure_text(sample->name), MAX_NAME_WIDTH));
        for (size_t i = 0; i < sample->summary.count; i++)
            axis_include(&axis, sample->values[i]);
    }
    return axis;
}

typedef struct {
    double min, lower, median, upper, max;
} BoxPositions;

static BoxPositions compute_box(const Summary *summary, const PlotAxis *axis) {
    return (BoxPositions){
        axis_get_position(axis, summary->min), axis_get_position(axis, summary->lower_quartile),
        axis_get_position(axis, summary->median), axis_get_position(axis, summary->upper_quartile),
        axis_get_position(axis, summary->max)};
}

static void write_box(BoxPositions box, const char *style, ReportFormat format, GString *out) {
    g_autoptr(GString) line = g_string_new(nullptr);
    for (long at = 0; at <= lround(box.max); at++)
        g_string_append(line, at < lround(box.min)                                 ? " "
                              : at == lround(box.median)                           ? "█"
                              : at >= lround(box.lower) && at <= lround(box.upper) ? "▒"
                                                                                   : "─");
    append_styled(out, format, style, line->str);
}

static void render_distributions_text(const ReportBlock *block, ReportFormat format, GString *out) {
    const Distributions *distributions = (const Distributions *)block;
    int name_width;
    PlotAxis axis = compute_axis(distributions, &name_width);
    if (format == REPORT_TEXT || !axis.used)
        return;
    axis_finish(&axis, 4, 0, COLUMNS - 1);
    append_title(out, format, block->title);
    for (guint s = 0; s < distributions->samples->len; s++) {
        const BoxPlotSample *sample = &g_array_index(distributions->samples, BoxPlotSample, s);
        g_autofree char *name = truncate_text(sample->name, MAX_NAME_WIDTH);
        append_repeated(out, " ", name_width - measure_text(name));
        append_line(out, name);
        g_string_append(out, " │");
        if (sample->summary.count)
            write_box(compute_box(&sample->summary, &axis), get_series_sgr(s), format, out);
        g_string_append_c(out, '\n');
    }
    axis_write_horizontal(&axis, distributions->axis, name_width + 2, out);
}

static void draw_sample(const BoxPlotSample *sample, const PlotAxis *axis, double y, GString *out) {
    BoxPositions box = compute_box(&sample->summary, axis);
    svg_draw_line(out, "bar", box.min, y, box.lower, y);
    svg_draw_line(out, "bar", box.upper, y, box.max, y);
    svg_draw_box(out, "area", box.lower, y - 11, box.upper - box.lower, 22);
    svg_draw_line(out, "curve", box.median, y - 13, box.median, y + 13);
    g_string_append(out, "<g opacity=\".55\">");
    /* Golden-ratio offsets spread the dots evenly over the row's height. */
    for (size_t i = 0; i < sample->summary.count; i += (sample->summary.count + MAX_DOTS - 1) / MAX_DOTS)
        svg_draw_dot(out, axis_get_position(axis, sample->values[i]),
                     y - 8 + 16 * fmod(0.5 + (double)i * 0.618034, 1), 1.8);
    svg_end_group(out, nullptr);
}

static void render_distributions_html(const ReportBlock *block, GString *out) {
    const Distributions *distributions = (const Distributions *)block;
    int name_width;
    PlotAxis axis = compute_axis(distributions, &name_width);
    if (!axis.used)
        return;
    double left = fmax(78, name_width * CHARACTER_WIDTH + 12),
           bottom = TOP + ROW_HEIGHT * distributions->samples->len;
    axis_finish(&axis, 7, left, left + WIDTH);
    figure_open(out, block->title);
    svg_open(out, block->title, left + WIDTH + 30, bottom + 48);
    axis_draw_horizontal(&axis, distributions->axis, TOP, bottom, out);
    for (guint s = 0; s < distributions->samples->len; s++) {
        const BoxPlotSample *sample = &g_array_index(distributions->samples, BoxPlotSample, s);
        g_autofree char *name = truncate_text(sample->name, MAX_NAME_WIDTH);
        g_autofree char *tooltip =
            g_strdup_printf("%s: median %s of %zu", sample->name,
                            format_report_number(sample->summary.median, -1).text, sample->summary.count);
        double y = TOP + ROW_HEIGHT * (s + 0.5);
        svg_begin_series(out, s);
        svg_draw_text(out, "end", left - 8, y, name);
        if (sample->summary.count)
            draw_sample(sample, &axis, y, out);
        svg_end_group(out, tooltip);
    }
    svg_close(out);
    figure_close(out, nullptr);
}

static void render_distributions_csv(const ReportBlock *block, GString *out) {
    const GArray *samples = ((const Distributions *)block)->samples;
    g_string_append(out, "sample,value\n");
    for (guint s = 0; s < samples->len; s++) {
        const BoxPlotSample *sample = &g_array_index(samples, BoxPlotSample, s);
        for (size_t i = 0; i < sample->summary.count; i++) {
            csv_write_text(out, sample->name);
            csv_write_number(out, sample->values[i]);
            csv_end_row(out);
        }
    }
}

static void distributions_clear(ReportBlock *block) {
    GArray *samples = ((Distributions *)block)->samples;
    for (guint i = 0; i < samples->len; i++)
        g_free(g_array_index(samples, BoxPlotSample, i).values);
    g_array_unref(samples);
}

Distributions *report_add_distributions(Report *report, const char *title, const char *axis, bool log_axis) {
    static const ReportBlockKind kind = {render_distributions_text, render_distributions_html,
                                         render_distributions_csv, .clear = distributions_clear};
    Distributions *distributions = block_new(report, &kind, sizeof *distributions, title);
    distributions->axis = block_copy_string(&distributions->block, axis);
    distributions->logarithmic = log_axis;
    distributions->samples = g_array_new(false, false, sizeof(BoxPlotSample));
    return distributions;
}

void distributions_add(Distributions *distributions, const char *name, const double *values, size_t count) {
    BoxPlotSample sample = {.name = block_copy_string(&distributions->block, name ? name : ""),
                            .values = g_new(double, count)};
    size_t finite = 0;
    for (size_t i = 0; i < count; i++)
        if (isfinite(values[i]))
            sample.values[finite++] = values[i];
    sample.summary = summarise_sample(sample.values, finite);
    g_array_append_val(distributions->samples, sample);
}

/* Renders a plot in character cells. Each series has its own marker, so the plot is readable without
 * colour. */
#include "support/report/page.h"
#include "support/report/series.h"

#include <math.h>

constexpr int COLUMNS = 56;
constexpr int LINES = 12;
constexpr int MARGIN = 9;

typedef struct {
    const char *glyph;
    size_t series;
} CanvasCell;

typedef CanvasCell Canvas[LINES][COLUMNS];

static const char *get_series_marker(const PlotSeries *series, size_t index) {
    static const char *const marks[] = {"●", "▲", "■", "◆", "○", "△", "□", "◇"};
    return series->style == SERIES_GUIDE ? "·" : marks[index % G_N_ELEMENTS(marks)];
}

static void paint_cell(Canvas canvas, double x, double y, CanvasCell cell) {
    canvas[lround(y)][lround(x)] = cell;
}

static void paint_segment(Canvas canvas, const PlotPoint *from, const PlotPoint *to, bool steps,
                          size_t series) {
    int count = (int)ceil(fabs(to->x - from->x));
    for (int i = 0; i < count; i++) {
        double fraction = (double)i / count;
        paint_cell(canvas, from->x + fraction * (to->x - from->x),
                   from->y + (steps ? 0 : fraction * (to->y - from->y)), (CanvasCell){"·", series});
    }
}

/* Lines are painted in a pass before the marks, so that they never hide one. */
static void paint_series(Canvas canvas, const PlotSeries *series, size_t index, const PlotAxis *x,
                         const PlotAxis *y, bool marks) {
    g_autoptr(GArray) positions = series_compute_positions(series, x, y);
    const PlotPoint *at = (const PlotPoint *)positions->data;
    for (guint i = 0; i < positions->len; i++) {
        if (marks && series->style != SERIES_GUIDE)
            paint_cell(canvas, at[i].x, at[i].y, (CanvasCell){get_series_marker(series, index), index});
        else if (!marks && series->style == SERIES_BARS)
            for (long line = lround(at[i].y); line <= lround(axis_get_position(y, 0)); line++)
                paint_cell(canvas, at[i].x, (double)line, (CanvasCell){"│", index});
        else if (!marks && i > 0 && series->style != SERIES_SCATTER)
            paint_segment(canvas, &at[i - 1], &at[i], series->style == SERIES_STEPS, index);
    }
}

static void write_line(const CanvasCell *cells, int line, const PlotAxis *y, ReportFormat format,
                       GString *out) {
    NumberText label = {""};
    for (int i = 0; i < y->tick_count; i++)
        if (lround(axis_get_position(y, y->ticks[i])) == line)
            label = axis_format_label(y, i);
    g_string_append_printf(out, "%*s %s", MARGIN - 2, label.text, *label.text ? "┤" : "│");
    for (int column = 0, written = 0; column < COLUMNS; column++)
        if (cells[column].glyph) {
            append_repeated(out, " ", column - written);
            append_styled(out, format, get_series_sgr(cells[column].series), cells[column].glyph);
            written = column + 1;
        }
    g_string_append_c(out, '\n');
}

static void write_legend(const Plot *plot, ReportFormat format, GString *out) {
    for (guint i = 0; i < plot->series->len; i++) {
        const PlotSeries *series = &g_array_index(plot->series, PlotSeries, i);
        if (!series->name)
            continue;
        append_repeated(out, " ", MARGIN);
        append_styled(out, format, get_series_sgr(i), get_series_marker(series, i));
        g_string_append_c(out, ' ');
        append_line(out, series->name);
        g_string_append_c(out, '\n');
    }
}

void render_plot_text(const ReportBlock *block, ReportFormat format, GString *out) {
    const Plot *plot = (const Plot *)block;
    PlotAxis x, y;
    if (format == REPORT_TEXT || !plot_compute_axes(plot, &x, &y))
        return;
    axis_finish(&x, 5, 0, COLUMNS - 1);
    axis_finish(&y, 4, LINES - 1, 0);
    Canvas canvas = {0};
    for (int marks = 0; marks < 2; marks++)
        for (guint i = 0; i < plot->series->len; i++)
            paint_series(canvas, &g_array_index(plot->series, PlotSeries, i), i, &x, &y, marks);
    append_title(out, format, block->title);
    append_title(out, REPORT_TEXT, plot->axes.y);
    for (int line = 0; line < LINES; line++)
        write_line(canvas[line], line, &y, format, out);
    axis_write_horizontal(&x, plot->axes.x, MARGIN, out);
    write_legend(plot, format, out);
}

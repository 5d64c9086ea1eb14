/* Private to report/: a linear or logarithmic axis, with ticks at round numbers. */
#ifndef METAPHI_SUPPORT_REPORT_AXIS_H
#define METAPHI_SUPPORT_REPORT_AXIS_H

#include "support/report/markup.h"

constexpr int MAX_AXIS_TICKS = 16;

typedef struct {
    bool logarithmic;
    bool used, fractional; /* of the values included */
    double low, high;      /* logarithms on a log axis */
    double from, to;       /* the drawing coordinates of the two ends */
    int tick_count;
    double ticks[MAX_AXIS_TICKS];
} PlotAxis;

bool axis_can_show(const PlotAxis *axis, double value);

/* Extends `axis` to include `value`, if the axis can show that value. */
void axis_include(PlotAxis *axis, double value);

/* Call after the last axis_include. Adds margins, chooses about `ticks` ticks, and maps the axis to the
 * coordinates `from` to `to`. */
void axis_finish(PlotAxis *axis, int ticks, double from, double to);

/* Returns the drawing coordinate of `value`, clamped to the axis. */
double axis_get_position(const PlotAxis *axis, double value);

NumberText axis_format_label(const PlotAxis *axis, int tick);

/* Draws grid lines from `top` to `bottom`, with the tick labels and `name` below them. */
void axis_draw_horizontal(const PlotAxis *axis, const char *name, double top, double bottom, GString *out);

/* Writes the two lines below a terminal plot, indented by `margin`. The coordinates of `axis` are character
 * columns. */
void axis_write_horizontal(const PlotAxis *axis, const char *name, int margin, GString *out);

#endif

/* Plots in a report: SVG in HTML, a character plot on a terminal, and nothing in plain text. Points that are
 * not finite, or not positive on a log axis, are not drawn. */
#ifndef METAPHI_SUPPORT_REPORT_PLOT_H
#define METAPHI_SUPPORT_REPORT_PLOT_H

#include "support/report/report.h"

typedef struct Plot Plot;
typedef struct Distributions Distributions;

typedef struct {
    const char *title, *x, *y;
    bool log_x, log_y;
} PlotAxes;

typedef enum {
    SERIES_LINE, /* points joined in the order given */
    SERIES_SCATTER,
    SERIES_STEPS, /* each value holds until the next x */
    SERIES_BARS,
    SERIES_GUIDE, /* a dashed line without points, for a fit or a bound */
} SeriesStyle;

Plot *report_add_plot(Report *report, PlotAxes axes);

/* Starts a series, to which the following points are added. A series whose `name` is nullptr has no legend
 * entry. */
void plot_add_series(Plot *plot, const char *name, SeriesStyle style);
void plot_add_point(Plot *plot, double x, double y);
/* A point with an error bar from `low` to `high`. */
void plot_add_interval(Plot *plot, double x, double y, double low, double high);

/* Box plots of samples on one axis, one above the other. */
Distributions *report_add_distributions(Report *report, const char *title, const char *axis, bool log_axis);
void distributions_add(Distributions *distributions, const char *name, const double *values, size_t count);

#endif

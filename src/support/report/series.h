/* Private to report/: the data of a plot, shared by its SVG and terminal renderers. */
#ifndef METAPHI_SUPPORT_REPORT_SERIES_H
#define METAPHI_SUPPORT_REPORT_SERIES_H

#include "support/report/axis.h"
#include "support/report/block.h"
#include "support/report/plot.h"

typedef struct {
    double x, y;
    double low, high; /* NaN without an error bar */
} PlotPoint;

typedef struct {
    const char *name;
    SeriesStyle style;
    GArray *points;
} PlotSeries;

struct Plot {
    ReportBlock block;
    PlotAxes axes;
    GArray *series;
};

/* Initialises `x` and `y` to include every drawable point. Returns false if there is none. */
bool plot_compute_axes(const Plot *plot, PlotAxis *x, PlotAxis *y);

/* Returns the drawable points of `series` as coordinates on the finished axes. A point that coincides with
 * its predecessor is omitted, so the output size is bounded by the resolution. The caller frees the array. */
GArray *series_compute_positions(const PlotSeries *series, const PlotAxis *x, const PlotAxis *y);

void render_plot_text(const ReportBlock *block, ReportFormat format, GString *out);
void render_plot_svg(const ReportBlock *block, GString *out);
void render_plot_html(const ReportBlock *block, GString *out);

#endif

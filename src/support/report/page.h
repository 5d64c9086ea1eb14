/* Private to report/: the skeleton and stylesheet of the HTML page, and the SVG elements of its figures. */
#ifndef METAPHI_SUPPORT_REPORT_PAGE_H
#define METAPHI_SUPPORT_REPORT_PAGE_H

#include "support/report/report.h"

/* The maximum width in pixels of one column of SVG text, which is set in a monospaced font. */
constexpr double CHARACTER_WIDTH = 7.3;

void page_open(GString *out, const char *command_line);
void page_close(GString *out, int64_t seed);

/* The title and the note may be nullptr. */
void figure_open(GString *out, const char *title);
void figure_close(GString *out, const char *note);

void svg_open(GString *out, const char *title, double width, double height);
/* As svg_open, for a standalone file with its own stylesheet and heading. */
void svg_document_open(GString *out, const char *title, double width, double height);
void svg_close(GString *out);
void svg_draw_line(GString *out, const char *class, double x1, double y1, double x2, double y2);
void svg_draw_box(GString *out, const char *class, double x, double y, double width, double height);
void svg_draw_dot(GString *out, double x, double y, double radius);
/* Centred on y. The classes "start" and "end" anchor it there; otherwise it is centred on x too. */
void svg_draw_text(GString *out, const char *class, double x, double y, const char *text);
/* Opens a group in the colour of the index-th series. */
void svg_begin_series(GString *out, size_t index);
/* Ends a group, giving it a tooltip unless that is nullptr. */
void svg_end_group(GString *out, const char *tooltip);

/* Returns the SGR style of series `index`, for a terminal. */
const char *get_series_sgr(size_t index);

#endif

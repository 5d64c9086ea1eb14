/* The result of a command: a JSON object for scripts, and a sequence of blocks for people. It is rendered as
 * text, JSON, CSV, HTML or SVG. Every string is copied, and is escaped in every format. The report owns its
 * blocks, which may be filled at any time before rendering; see also rows.h, plot.h and drawing.h. */
#ifndef METAPHI_SUPPORT_REPORT_REPORT_H
#define METAPHI_SUPPORT_REPORT_REPORT_H

#include <glib.h>
#include <jansson.h>
#include <stdint.h>

typedef struct Report Report;

typedef enum {
    REPORT_TEXT,
    REPORT_TERMINAL, /* text with small plots */
    REPORT_COLOUR_TERMINAL,
    REPORT_JSON,
    REPORT_CSV,
    REPORT_HTML,
    REPORT_SVG, /* the first plot alone, or else the first drawing; empty if there is neither */
} ReportFormat;

/* The command line and the seed are recorded in the JSON and the page, with the version. */
Report *report_new(const char *command_line, int64_t seed);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* Sets `key` in the JSON object, and takes ownership of `value`. */
void report_set(Report *report, const char *key, json_t *value);
/* Copies every key of `object`, which the caller still owns. */
void report_set_all(Report *report, json_t *object);

/* A JSON integer if the value is whole, null if it is not finite, and otherwise a real. */
json_t *number_to_json(double value);

/* Bytes that are not UTF-8 become U+FFFD. */
json_t *text_to_json(const char *text);

/* Adds text that is printed verbatim, such as a program. */
void report_add_code(Report *report, const char *text);

/* Adds code for display only: it gets a title and the comment prefix. */
void report_add_quoted_code(Report *report, const char *title, const char *text);

void report_add_heading(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);
void report_add_paragraph(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds a "name: value" line. Consecutive fields are aligned as one list. */
void report_add_field(Report *report, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* While `on` is true, new blocks are omitted from the text formats. */
void report_set_html_only(Report *report, bool on);

/* In the text formats, every line that is not code starts with `prefix`, such as "% ". */
void report_set_comment_prefix(Report *report, const char *prefix);

/* The caller frees the result. */
GString *report_render(const Report *report, ReportFormat format);

#endif

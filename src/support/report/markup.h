/* Private to report/: escapes user text and formats numbers for each output format. All text is valid
 * UTF-8. */
#ifndef METAPHI_SUPPORT_REPORT_MARKUP_H
#define METAPHI_SUPPORT_REPORT_MARKUP_H

#include "support/report/report.h"

/* Appends `text` with control characters replaced by their symbols (such as ␛), so that it cannot end the
 * line or send terminal escapes. */
void append_line(GString *out, const char *text);
/* As append_line, but keeps newlines and tabs. */
void append_lines(GString *out, const char *text);
/* As append_line, in the SGR `style` (such as "1" or "32") if `format` is a colour terminal. */
void append_styled(GString *out, ReportFormat format, const char *style, const char *text);
void append_repeated(GString *out, const char *text, int times);
/* Appends `title` as a line, unless it is nullptr. */
void append_title(GString *out, ReportFormat format, const char *title);

/* Returns the width of `text` in terminal columns. */
int measure_text(const char *text);
/* Returns a copy of `text` that is at most `columns` wide, with an ellipsis if truncated. The caller frees
 * it. */
char *truncate_text(const char *text, int columns);

void append_html(GString *out, const char *text);

/* Each field is written with a trailing comma; csv_end_row replaces the last one with a newline. */
void csv_write_text(GString *out, const char *text);
void csv_write_number(GString *out, double value);
void csv_end_row(GString *out);

typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} NumberText;

/* If `decimals` is negative, formats integers in full and other values to about four digits. NaN gives an
 * empty string. */
NumberText format_report_number(double value, int decimals);

#endif

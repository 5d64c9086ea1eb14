#include "cli/output.h"

#include "support/util/files.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static void erase_progress(void) {
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}

void print_diagnostic(const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);
    erase_progress();
    fprintf(stderr, "%s\n", line);
}

void show_progress(const Arguments *arguments, const char *format, ...) {
    if (!isatty(STDERR_FILENO) || option_is_given(arguments, "quiet"))
        return;
    va_list values;
    va_start(values, format);
    g_autofree char *line = g_strdup_vprintf(format, values);
    va_end(values);
    /* Wrapping is off while the line is written: a line that wrapped could not be erased. */
    fprintf(stderr, "\r\033[K\033[?7l%s\033[?7h", line);
}

void show_run_progress(size_t done, size_t total, const void *arguments) {
    show_progress(arguments, "%zu of %zu runs", done, total);
}

static bool write_report_file(const char *path, const Report *report, ReportFormat format, GError **error) {
    if (!path)
        return true;
    g_autoptr(GString) text = report_render(report, format);
    if (format == REPORT_SVG && text->len == 0)
        return fail_at(error, path, 0,
                       "this result has no plot or drawing; name an .html file for the full report");
    return replace_file(path, text->str, text->len, error);
}

static ReportFormat choose_stdout_format(const Arguments *arguments) {
    const char *no_colour = g_getenv("NO_COLOR");
    if (option_is_given(arguments, "json"))
        return REPORT_JSON;
    if (!isatty(STDOUT_FILENO))
        return REPORT_TEXT;
    return no_colour && *no_colour ? REPORT_TERMINAL : REPORT_COLOUR_TERMINAL;
}

bool write_report(const Arguments *arguments, const Report *report, GError **error) {
    erase_progress();
    /* Files are written first, so that a closed pipe cannot lose them. The text is printed even if writing a
     * file failed. */
    const char *report_path = option_get_text(arguments, "report");
    bool files_written =
        write_report_file(report_path, report,
                          report_path && has_extension(report_path, "svg") ? REPORT_SVG : REPORT_HTML,
                          error) &&
        write_report_file(option_get_text(arguments, "csv"), report, REPORT_CSV, error);
    g_autoptr(GString) text = report_render(report, choose_stdout_format(arguments));
    bool printed = fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0;
    return files_written &&
           (printed || fail(error, "standard output cannot be written: %s", g_strerror(errno)));
}

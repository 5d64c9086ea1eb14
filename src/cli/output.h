/* Writes results, diagnostics and progress. No other module writes to the user's terminal or output files. */
#ifndef METAPHI_CLI_OUTPUT_H
#define METAPHI_CLI_OUTPUT_H

#include "cli/arguments.h"

/* Prints the report as text or JSON, and writes --report and --csv. */
bool write_report(const Arguments *arguments, const Report *report, GError **error);

/* Prints a permanent line on standard error. */
void print_diagnostic(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints a status line on standard error, which the next one overwrites. Shown only on a terminal and without
 * --quiet. */
void show_progress(const Arguments *arguments, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A callback that calls show_progress() with a count of runs. */
void show_run_progress(size_t done, size_t total, const void *arguments);

#endif

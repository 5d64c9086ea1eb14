/* Tables in a report, and heat maps, which are tables with shaded cells. */
#ifndef METAPHI_SUPPORT_REPORT_ROWS_H
#define METAPHI_SUPPORT_REPORT_ROWS_H

#include "support/report/report.h"

typedef struct Rows Rows;

/* Adds a table; the title may be nullptr. Name every column, then add the cells row by row. The page shows
 * the first 1,000 rows. */
Rows *report_add_rows(Report *report, const char *title);

void rows_add_column(Rows *rows, const char *name);
/* Adds several columns: ROWS_COLUMNS(rows, "size", "cost"). */
#define ROWS_COLUMNS(rows, ...) rows_add_columns(rows, (const char *const[]){__VA_ARGS__, nullptr})
void rows_add_columns(Rows *rows, const char *const *names);

void rows_add_text(Rows *rows, const char *text);

/* A number is shown with `decimals` decimals, or with about four digits for ROWS_AUTOMATIC. CSV has the full
 * precision. NaN gives an empty cell. */
constexpr int ROWS_AUTOMATIC = -1;
void rows_add_number(Rows *rows, double value, int decimals);

/* A number shaded by `heat`, from 0 (worst) through 0.5 (neutral) to 1 (best). */
void rows_add_shaded_number(Rows *rows, double value, int decimals, double heat);

/* Selects `rows` as the output of --csv. The default is the first table or, without one, the first block that
 * has data. */
void report_set_csv_rows(Report *report, const Rows *rows);

#endif

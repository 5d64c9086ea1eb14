/* A CSV or TSV table as a learning task: converts it to JSON for metaphi_table_task.pl, and reports the cells
 * that the learned program filled. */
#ifndef METAPHI_ILP_FRONTEND_TABLE_TABLE_TASK_H
#define METAPHI_ILP_FRONTEND_TABLE_TABLE_TASK_H

#include "support/report/report.h"
#include "support/util/error.h"

constexpr int MAX_TASK_COLUMN_COUNT = 32;
constexpr int MAX_TASK_CELL_COUNT = 300000;
constexpr int MAX_TASK_CELL_CHARACTERS = 2000;

/* Returns true if `path` ends in .csv or .tsv, or names a workbook, which the table reader rejects. */
bool is_table_path(const char *path);

/* Replaces each table path in `files` by an object with the `file`, the header's `names` or null, and for
 * each row its `lines`, `cells` and `numbers`, which are null in a text column. `summaries` has the line and
 * the cells of each summary row. `parse_warning` is null, or names the cell that prevents a column from being
 * parsed as numbers. */
bool read_table_tasks(json_t *files, const char *encoding, GError **error);

/* If the `files` of `request` include a table, starts its `timeout` now, so that it covers the formula
 * search. */
void start_table_timeout(const json_t *request);

/* Adds the `filled` cells of `result` to `report`, and moves its completed `table` into the report's CSV
 * rows. Does nothing if `result` has no table. */
void report_completed_table(Report *report, json_t *result);

#endif

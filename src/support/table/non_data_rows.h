/* Classifies the rows of a table that are not data: headers, units, totals and footnotes. */
#ifndef METAPHI_SUPPORT_TABLE_NON_DATA_ROWS_H
#define METAPHI_SUPPORT_TABLE_NON_DATA_ROWS_H

#include "support/table/table.h"

/* Drops a row of units below the first row. Call before table_take_header(). */
void drop_units(Table *table);

/* Drops trailing rows that contain only prose, in a first column that is otherwise numeric. */
void drop_footnotes(Table *table);

/* Drops the copies of the header that concatenated files contain. */
void drop_repeated_headers(Table *table);

/* Moves trailing rows that aggregate the others to `summary_row_count`. Fails on a row that is labelled as a
 * total but is not the sum. */
bool drop_totals(Table *table, GError **error);

/* Returns true if the first row resembles data: its last cell recurs below, as a class label does, and so do
 * most of its words. */
bool starts_with_data_row(const Table *table);

/* Returns true if the first row has at least two numbers, all of them years above columns with few years. */
bool starts_with_year_header(const Table *table);

/* Returns true if `row` has a word in a column whose later rows are numbers. This is the evidence for a
 * header, in tables and in edge lists. */
bool has_word_above_numbers(const Table *table, size_t row);

#endif

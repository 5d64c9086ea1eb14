/* Numbers in a table's cells, with decimal points or commas and with or without grouped thousands. What a
 * value such as 1,234 means is decided by the rest of its column or table, and never guessed. */
#ifndef METAPHI_SUPPORT_TABLE_NUMBERS_H
#define METAPHI_SUPPORT_TABLE_NUMBERS_H

#include "support/table/table.h"

typedef enum {
    COLUMN_NUMBERS,
    COLUMN_TEXT,      /* some cell is no number */
    COLUMN_AMBIGUOUS, /* all cells are numbers, but some could be read in two ways */
} ColumnKind;

/* Fills `values`, one for each row, with finite numbers, and NaN for missing cells. Unless the result is
 * COLUMN_NUMBERS, the error names the line and the cell. */
ColumnKind table_parse_numbers(const Table *table, size_t column, double *values, GError **error);

/* As table_parse_numbers(), for a column of sizes such as 100 or n=100, of which none may be missing. Sizes
 * are rarely fractions, so 1.000 is 1 only if another size has a point that cannot group thousands. */
bool table_parse_sizes(const Table *table, size_t column, double *sizes, GError **error);

/* As table_parse_numbers(), in one pass over all columns whose `values` are not nullptr. Sets `is_parsed` for
 * the columns that contain only digits and decimal points; the others need table_parse_numbers(). */
void table_parse_simple_columns(const Table *table, double *const *values, bool *is_parsed);

/* Returns the set of decimal marks that unambiguous cells in the first rows of `table` require. */
int table_detect_decimal_marks(const Table *table);

/* Returns true if `cell` is empty, or is ?, NA, N/A, #N/A or NaN. */
bool cell_is_missing(const char *cell);

/* Returns true if `cell` is a number under either decimal mark. */
bool cell_is_number(const char *cell);

#endif

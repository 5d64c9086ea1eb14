/* Detects the separator and the title rows of a table or an edge list from its first rows. */
#ifndef METAPHI_SUPPORT_TABLE_DIALECT_H
#define METAPHI_SUPPORT_TABLE_DIALECT_H

#include "support/table/records.h"
#include "support/table/table.h"

constexpr int DIALECT_SAMPLE_ROWS = 60;

typedef struct {
    char separator;
    uint32_t skipped_line_count; /* before the table: a `sep=` line, titles and blank rows */
    size_t width;                /* the modal number of cells up to a row's last non-blank cell */
} Dialect;

Dialect detect_dialect(const char *path, const char *text, size_t length, TableOptions options);

/* Returns the number of cells of the current record up to the last non-blank one; 0 for Markdown syntax. */
size_t get_record_extent(const Records *records);

#endif

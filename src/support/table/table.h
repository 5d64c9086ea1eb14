/* The reader of CSV and TSV tables. It detects the separator (comma, semicolon, tab, bar, or that of a `sep=`
 * line) and skips titles, units, totals, blank rows, and leading and trailing empty columns. All cells are
 * stored in one buffer, which the table owns. */
#ifndef METAPHI_SUPPORT_TABLE_TABLE_H
#define METAPHI_SUPPORT_TABLE_TABLE_H

#include "support/util/error.h"

#include <stdint.h>
#include <string.h>

constexpr int TABLE_MAX_BYTES = 1 << 30;
constexpr int TABLE_MAX_CELLS = 1 << 28;

typedef struct {
    /* The first row is the header only if it has words or years above columns of numbers, or after
     * table_take_header(). */
    bool header_optional;
    /* The first row is the header unless it resembles the data rows; then the names are "column 1", "column
     * 2", etc. */
    bool header_by_default;
    bool may_be_one_column; /* a word above numbers with decimal commas is then a header, not a title */
    bool allow_short_rows;  /* a row may lack its last cells, which are then empty; otherwise that is an error
                             */
    bool keep_whitespace;   /* keep the spaces around cells; a header's names never keep them */
    bool allow_whitespace_separator; /* runs of spaces and tabs may separate the cells, as in an edge list */
    const char *encoding;            /* of the file; nullptr for UTF-8 */
} TableOptions;

/* The fields up to `separator` are public; access the others through the functions below. */
typedef struct {
    char *path;
    size_t row_count, column_count; /* the header is not one of the rows */
    size_t summary_row_count;       /* rows of totals, whose cells follow those of the rows */
    char **names;                   /* of the columns, then nullptr; or nullptr without a header */
    char separator;
    char *text;
    size_t length;
    uint32_t *cells; /* offsets into the text, row by row */
    uint32_t *lines;
    int fallback_decimal_marks; /* the caller may set this to table_detect_decimal_marks() of a related table
                                 */
    size_t header_row_count;    /* 1 if the header precedes the data rows in `cells` and `lines`, else 0 */
} Table;

/* A table has at least one row and one column. */
Table *table_read(const char *path, TableOptions options, GError **error);
/* As table_read(), from UTF-8 `text`, of which the table takes ownership. `path` appears in messages. */
Table *table_parse(const char *path, char *text, size_t length, TableOptions options, GError **error);
/* Copies `rows` into a table without a header or a path, padding them to the same width. */
Table *table_from_rows(const GStrv *rows, size_t row_count);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Makes the first row the header of a table that has none. `row_count` may become 0. */
void table_take_header(Table *table);

static inline const char *table_get_cell(const Table *table, size_t row, size_t column) {
    return table->text + table->cells[(row + table->header_row_count) * table->column_count + column];
}

/* Packs a `cell` of fewer than 8 bytes into a unique integer. Returns 0 for a longer cell, or one within 8
 * bytes of the end of the buffer. */
static inline uint64_t table_pack_short_cell(const Table *table, const char *cell) {
    uint64_t bytes;
    if ((size_t)(cell - table->text) + sizeof bytes > table->length)
        return 0;
    memcpy(&bytes, cell, sizeof bytes);
    bytes = GUINT64_FROM_LE(bytes);
    uint64_t ends = (bytes - 0x0101010101010101U) & ~bytes & 0x8080808080808080U;
    return ends ? (bytes & (ends - 1) & ~ends) | (ends & -ends) : 0;
}

/* Returns the line number at which `row` starts. */
static inline long table_get_line(const Table *table, size_t row) {
    return table->lines[row + table->header_row_count];
}

/* Returns the index of the column `name`. Without an exact match, ignores letter case, spaces, hyphens and
 * underscores. Returns -1 unless the match is unique, with an error that lists the columns. */
int table_find_column(const Table *table, const char *name, GError **error);

/* As table_find_column(), for the header `names` at `line` of `path`. `names` ends with nullptr, or is
 * nullptr. */
int find_column_by_name(char *const *names, const char *name, const char *path, long line, GError **error);

#endif

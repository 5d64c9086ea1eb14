/* Iterates over the rows of an edge list. The table module detects the separator and splits the cells; this
 * module adds the syntax that is specific to graphs: comments, arrows and NetworkX's attribute dictionaries.
 */
#ifndef METAPHI_GRAPH_IO_EDGE_ROWS_H
#define METAPHI_GRAPH_IO_EDGE_ROWS_H

#include "graph/core/scanner.h"
#include "support/table/records.h"

#define COMMENT_MARKERS "#%"

/* Stores the cells of the row that was split last. */
typedef struct {
    GString *text;
    Records records;
    size_t cell_count; /* excludes trailing empty cells */
    bool is_malformed; /* a quote is unbalanced */
} RowBuffer;

/* A copy serves as a lookahead, but shares `buffer` with the original. */
typedef struct {
    Scanner scanner;
    RowBuffer *buffer;
    char separator;
    bool has_marked_names;   /* vertex names start with a comment marker, as #12 does */
    size_t usual_cell_count; /* of a data row without a marker; 0 if there is none */
    long comment_count;      /* of the comment lines passed so far */
} EdgeRows;

RowBuffer row_buffer_new(void);
void row_buffer_clear(RowBuffer *buffer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RowBuffer, row_buffer_clear)

/* Positions `rows` where `scanner` is. Fails on a line that could be either a comment or an edge. */
[[nodiscard]] bool open_edge_rows(EdgeRows *rows, Scanner scanner, RowBuffer *buffer);

/* Advances to the next row that is neither empty nor a comment, and splits it. Returns false at the end. */
bool read_next_row(EdgeRows *rows);

/* Splits the rest of the scanner's current line, even if that is a comment. */
void split_current_row(EdgeRows *rows);

/* Returns "" if the row has no cell at `column`. The result is valid until the next row is split. */
static inline const char *get_row_cell(const EdgeRows *rows, size_t column) {
    const RowBuffer *buffer = rows->buffer;
    return column < buffer->cell_count ? buffer->text->str + buffer->records.cells[column] : "";
}

/* Returns the cells of the current row as a new vector. */
GStrv copy_row_cells(const EdgeRows *rows);

static inline Token get_row_text(const EdgeRows *rows) {
    return (Token){rows->scanner.cursor, (int)(rows->scanner.line_end - rows->scanner.cursor)};
}

/* Compares two rows, ignoring ASCII case. */
static inline bool is_same_text(Token left, Token right) {
    return left.length == right.length && !g_ascii_strncasecmp(left.start, right.start, left.length);
}

#endif

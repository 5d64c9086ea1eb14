/* Finds the header of an edge list and the two columns that hold the ends of its edges. They are
 *   1. those of --columns, or else
 *   2. those that the header names as ends, or else
 *   3. the first two that the header does not name as attributes, unless the data admit another pair. */
#ifndef METAPHI_GRAPH_IO_END_COLUMNS_H
#define METAPHI_GRAPH_IO_END_COLUMNS_H

#include "graph/io/edge_rows.h"

constexpr int MAX_HEADING_ROWS = 8;

typedef struct {
    int end_columns[2];
    bool has_header;
    int heading_count;                /* title rows plus the header */
    Token headings[MAX_HEADING_ROWS]; /* their text */
} EdgeLayout;

/* Fills `layout` and advances `rows` past the headings. `columns_option` is the value of --columns, or
 * nullptr. */
[[nodiscard]] bool read_edge_layout(EdgeRows *rows, const char *columns_option, EdgeLayout *layout);

/* Returns true if the current row repeats a heading, as in concatenated files. */
bool is_repeated_heading(const EdgeLayout *layout, const EdgeRows *rows);

#endif

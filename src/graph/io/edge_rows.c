#include "graph/io/edge_rows.h"

#include "graph/io/column_names.h"
#include "support/table/dialect.h"
#include "support/table/numbers.h"

RowBuffer row_buffer_new(void) {
    return (RowBuffer){.text = g_string_new(nullptr)};
}

void row_buffer_clear(RowBuffer *buffer) {
    g_string_free(buffer->text, true);
    g_free(buffer->records.cells);
}

/* Returns `line` without the dictionary that NetworkX appends, as in: 1 2 {'weight': 3} */
static Token strip_dictionary(Token line) {
    const char *brace = memchr(line.start, '{', line.length);
    if (brace && brace > line.start && strchr(" \t,;|", brace[-1]) && brace[1] && strchr("'\"}", brace[1]) &&
        !memchr(line.start, '"', brace - line.start))
        line.length = (int)(brace - line.start);
    return line;
}

static bool is_arrow(const char *cell) {
    return !g_ascii_isalnum(*cell) && *cell && !cell[strspn(cell, "-<>=→←↔⇒⇐⇔⟶⟷–—−")];
}

static bool starts_with_marker(const char *text) {
    return *text == '#' || *text == '%';
}

void split_current_row(EdgeRows *rows) {
    RowBuffer *buffer = rows->buffer;
    Records *records = &buffer->records;
    Token line = strip_dictionary(get_row_text(rows));
    g_string_append_len(g_string_truncate(buffer->text, 0), line.start, line.length);
    *records = (Records){buffer->text->str, buffer->text->len, rows->separator, .cells = records->cells,
                         .capacity = records->capacity};
    buffer->is_malformed = !records_read_next(records);
    buffer->cell_count = buffer->is_malformed ? 0 : get_record_extent(records);
    if (rows->separator == WHITESPACE_SEPARATOR && buffer->cell_count > 2 &&
        is_arrow(get_row_cell(rows, 1))) {
        buffer->cell_count = --records->count;
        memmove(records->cells + 1, records->cells + 2, (records->count - 1) * sizeof *records->cells);
    }
    for (size_t column = 2; column < buffer->cell_count; column++) {
        const char *cell = get_row_cell(rows, column);
        if (starts_with_marker(cell) && (!cell[1] || cell[1] == ' '))
            buffer->cell_count = records->count = column;
    }
}

GStrv copy_row_cells(const EdgeRows *rows) {
    GStrv cells = g_new0(char *, rows->buffer->cell_count + 1);
    for (size_t column = 0; column < rows->buffer->cell_count; column++)
        cells[column] = g_strdup(get_row_cell(rows, column));
    return cells;
}

static bool is_marked_name(const char *text) {
    return starts_with_marker(text) && (g_ascii_isalnum(text[1]) || (guchar)text[1] > 127);
}

/* Returns true if the current row, which starts with a comment marker, has the shape of an edge, not of
 * prose. */
static bool has_edge_shape(const EdgeRows *rows) {
    if (!is_marked_name(get_row_cell(rows, 0)) || !*get_row_cell(rows, 1))
        return false;
    if (rows->separator == WHITESPACE_SEPARATOR)
        return !rows->usual_cell_count || rows->buffer->cell_count == rows->usual_cell_count;
    Token line = get_row_text(rows);
    return !strchr(get_row_cell(rows, 0), ' ') || !g_strstr_len(line.start, line.length, ", ");
}

bool read_next_row(EdgeRows *rows) {
    while (scan_content_line(&rows->scanner, "")) {
        split_current_row(rows);
        if (starts_with_marker(rows->scanner.cursor) && !(rows->has_marked_names && has_edge_shape(rows)))
            rows->comment_count++;
        else if (rows->buffer->cell_count || rows->buffer->is_malformed)
            return true;
    }
    return false;
}

/* Returns 0 if every line starts with one of `comment_markers`. */
static char detect_row_separator(Scanner scanner, const char *comment_markers) {
    g_autoptr(GString) sample = g_string_new(nullptr);
    for (int count = 0; count < DIALECT_SAMPLE_ROWS && scan_content_line(&scanner, comment_markers);
         count++) {
        Token line = strip_dictionary((Token){scanner.cursor, (int)(scanner.line_end - scanner.cursor)});
        g_string_append_c(g_string_append_len(sample, line.start, line.length), '\n');
    }
    TableOptions options = {.allow_whitespace_separator = true};
    return sample->len ? detect_dialect(scanner.path, sample->str, sample->len, options).separator : '\0';
}

static bool is_end_column_header(const EdgeRows *rows) {
    g_auto(GStrv) cells = copy_row_cells(rows);
    return find_named_pair(cells).is_vertex_pair;
}

/* Sets `usual_cell_count` and `is_numeric` from the last of the first few data rows without a marker. */
static void inspect_usual_row(EdgeRows *rows, bool is_numeric[2]) {
    EdgeRows lookahead = *rows;
    for (int count = 0; count < 8 && read_next_row(&lookahead); count++)
        if (*get_row_cell(rows, 1) && !is_end_column_header(rows)) {
            rows->usual_cell_count = rows->buffer->cell_count;
            for (int column = 0; column < 2; column++)
                is_numeric[column] = cell_is_number(get_row_cell(rows, column));
        }
}

/* Sets `has_marked_names` if some row can only be explained by a vertex name that starts with a marker. */
static bool detect_marked_names(EdgeRows *rows) {
    bool is_numeric[2] = {}, is_delimited = rows->separator != WHITESPACE_SEPARATOR;
    const char *ambiguous_row = nullptr;
    inspect_usual_row(rows, is_numeric);
    EdgeRows lookahead = *rows;
    for (const char *marker; (marker = strpbrk(lookahead.scanner.next_line, COMMENT_MARKERS));) {
        scan_line_at(&lookahead.scanner, marker);
        split_current_row(&lookahead);
        const char *first = get_row_cell(rows, 0), *second = get_row_cell(rows, 1);
        bool is_marked = lookahead.scanner.cursor == marker;
        if (is_marked && (!has_edge_shape(&lookahead) || is_end_column_header(rows)))
            continue;
        if (is_marked_name(second) ||
            (is_marked
                 ? is_delimited && (!rows->usual_cell_count || (cell_is_number(first + 1) && !is_numeric[0]))
                 : is_marked_name(first)))
            return rows->has_marked_names = true;
        if (is_marked && is_delimited && !ambiguous_row &&
            rows->buffer->cell_count == rows->usual_cell_count && (cell_is_number(second) || !is_numeric[1]))
            ambiguous_row = marker;
    }
    if (!ambiguous_row)
        return true;
    scan_lines_to(&rows->scanner, ambiguous_row);
    return scanner_fail(
        &rows->scanner,
        "this row may be a comment, or an edge at a vertex whose name starts with %c; put a space "
        "after the %c of a comment, or quotes around the name",
        *ambiguous_row, *ambiguous_row);
}

bool open_edge_rows(EdgeRows *rows, Scanner scanner, RowBuffer *buffer) {
    *rows = (EdgeRows){scanner, buffer, .separator = detect_row_separator(scanner, COMMENT_MARKERS)};
    if (!rows->separator)
        rows->separator = detect_row_separator(scanner, "");
    return rows->separator ? detect_marked_names(rows)
                           : scanner_fail(&scanner, "the file is empty; give a graph");
}

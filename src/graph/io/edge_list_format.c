/* Plain edge lists, as SNAP, NetworkX and spreadsheets write them: one edge per row, with any attributes. */
#include "graph/io/column_names.h"
#include "graph/io/end_columns.h"
#include "graph/io/formats.h"
#include "graph/io/vertex_table.h"

/* An edge of words that introduces `vertex` and `vertex + 1`. It may be a header that was not recognised. */
typedef struct {
    long line;
    int vertex;
} SuspectEdge;

/* Returns the edge count of SNAP's comment "# Nodes: 5242 Edges: 28980", or 0. */
static int64_t read_snap_edge_count(Scanner scanner) {
    int64_t count = 0;
    while (scan_content_line(&scanner, "") && token_equals(scan_token(&scanner), "#"))
        if (token_equals(scan_token(&scanner), "Nodes:") && scan_token(&scanner).length &&
            token_equals(scan_token(&scanner), "Edges:"))
            parse_token_integer(scan_token(&scanner), &count);
    return count;
}

/* Returns true if the remaining rows form a square with a zero diagonal, after `name_columns` columns of
 * names. */
static bool is_adjacency_matrix(EdgeRows rows, size_t name_columns) {
    size_t row_count = 0, width = 0;
    for (; read_next_row(&rows); row_count++) {
        const char *diagonal = get_row_cell(&rows, name_columns + row_count);
        width = row_count ? width : rows.buffer->cell_count;
        if (width < name_columns + 3 || rows.buffer->cell_count != width || *diagonal != '0' ||
            g_ascii_strtod(diagonal, nullptr) != 0)
            return false;
    }
    return row_count && row_count + name_columns == width;
}

static int count_open_brackets(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
    return count;
}

/* Returns a description of the notation if the first rows are not in that of an edge list, else nullptr.
 * Leaves `rows` at the row to report. The first row may be a header or a title. */
static const char *detect_other_notation(EdgeRows *rows) {
    EdgeRows first_row = *rows;
    bool first_has_colon = false;
    for (int index = 0; index < 2; index++) {
        bool is_matrix = is_adjacency_matrix(*rows, 0) || (index && is_adjacency_matrix(*rows, 1));
        if (!read_next_row(rows))
            break;
        const char *first = get_row_cell(rows, 0), *second = get_row_cell(rows, 1);
        if (is_matrix)
            return "an adjacency matrix";
        if (count_open_brackets(first) > 0 && count_open_brackets(second) < 0)
            return "pairs in brackets";
        if (index && g_str_has_suffix(first, ":") && (first_has_colon || g_ascii_isdigit(*first))) {
            *rows = first_has_colon ? first_row : *rows;
            return "lists of neighbours";
        }
        first_has_colon = g_str_has_suffix(first, ":");
        first_row = *rows;
    }
    return nullptr;
}

/* Fails on notations whose first two columns would silently give a different graph. */
static bool check_notation(EdgeRows rows) {
    const char *notation = detect_other_notation(&rows);
    return !notation || scanner_fail(&rows.scanner,
                                     "this looks like %s; write one edge a row, such as \"1 2\", or say "
                                     "--format edges if it is that already",
                                     notation);
}

/* Detects "1,2.0", which pandas writes for an integer column that once had a missing value. */
static bool mixes_notations(Token integer, Token other) {
    int64_t number;
    return other.length > 2 && !memcmp(other.start + other.length - 2, ".0", 2) &&
           parse_token_integer((Token){other.start, other.length - 2}, &number) &&
           parse_token_integer(integer, &number);
}

/* The fast path for rows of two integers. It stops well below the limits, which read_edge_rows() enforces. */
static void read_integer_rows(EdgeRows *rows, VertexTable *vertex_table, EdgeList *list) {
    PairLinePattern pattern = {"", g_ascii_isspace(rows->separator) ? '\0' : rows->separator, 0,
                               vertex_table_get_direct_limit(vertex_table) - 1};
    for (int ends[2];
         list->edges.count < MAX_VERTICES / 2 && scan_pair_line(&rows->scanner, pattern, ends);) {
        int from = vertex_table_intern_number(vertex_table, ends[0]);
        edge_list_add(list, from, vertex_table_intern_number(vertex_table, ends[1]));
    }
}

/* Returns true for a row such as "-,-,km", which has placeholders for the ends and no number. */
static bool is_units_row(const EdgeRows *rows, const EdgeLayout *layout) {
    for (size_t column = 0; column < rows->buffer->cell_count; column++) {
        const char *cell = get_row_cell(rows, column);
        bool is_end = (int)column == layout->end_columns[0] || (int)column == layout->end_columns[1];
        if (is_end ? *cell && !g_str_equal(cell, "-") && !g_str_equal(cell, "–") : g_ascii_isdigit(*cell))
            return false;
    }
    return !rows->buffer->is_malformed;
}

static bool read_edge_rows(EdgeRows *rows, const EdgeLayout *layout, VertexTable *vertex_table,
                           EdgeList *list, GArray *suspects) {
    Scanner *scanner = &rows->scanner;
    const RowBuffer *row = rows->buffer;
    for (size_t previous_count = 0, previous_padded_count = 0; read_next_row(rows);) {
        if (is_repeated_heading(layout, rows) ||
            (layout->has_header && !list->edges.count && is_units_row(rows, layout))) {
            list->heading_count++;
            continue;
        }
        if (row->is_malformed)
            return scanner_fail(scanner, "a quote is not closed on this line, or stands inside a name; keep "
                                         "each name on one line, and double each quote in it");
        const char *source = get_row_cell(rows, layout->end_columns[0]),
                   *target = get_row_cell(rows, layout->end_columns[1]);
        Token ends[] = {{source, (int)strlen(source)}, {target, (int)strlen(target)}};
        if (!*source || !*target)
            return scanner_fail(scanner,
                                "an edge needs two vertices; complete the row, or start it with \"# \"");
        if (previous_count && row->cell_count != previous_count &&
            row->records.count != previous_padded_count)
            return scanner_fail(scanner, "%zu columns after rows of %zu; write one edge a row, with %s",
                                row->cell_count, previous_count,
                                rows->separator == WHITESPACE_SEPARATOR
                                    ? "commas or tabs between names that hold spaces"
                                    : "quotes around a name that holds the separator");
        if (mixes_notations(ends[0], ends[1]) || mixes_notations(ends[1], ends[0]))
            return scanner_fail(scanner,
                                "only one of these numbers ends in .0, and names are compared exactly; "
                                "write all vertices without decimals");
        previous_count = row->cell_count;
        previous_padded_count = row->records.count;
        int known_count = vertex_table_get_count(vertex_table),
            from = vertex_table_intern(vertex_table, ends[0]),
            to = vertex_table_intern(vertex_table, ends[1]);
        if (MAX(from, to) >= MAX_VERTICES || list->edges.count == MAX_EDGES)
            return scanner_fail(scanner, "past the limit of %d vertices or %d edges; use a smaller graph",
                                MAX_VERTICES, MAX_EDGES);
        edge_list_add(list, from, to);
        if (suspects && to == known_count + 1 && !g_ascii_isdigit(*source) && !g_ascii_isdigit(*target))
            g_array_append_vals(suspects, &(SuspectEdge){scanner->line, from}, 1);
        if (row->records.count == 2 && layout->end_columns[0] == 0)
            read_integer_rows(rows, vertex_table, list);
    }
    return true;
}

/* Fails on an isolated edge of words that is the first row of a list without a header, has the names of end
 * columns, or stands among numbered vertices. In a matching every edge is isolated, so the first row gets
 * only a warning. */
static bool check_no_stray_header(const Scanner *scanner, EdgeList *list, bool has_header,
                                  const GArray *suspects) {
    if (!suspects->len)
        return true;
    g_autofree int *degrees = g_new0(int, list->vertex_count);
    size_t numeric_count = 0, other_count = 0; /* of edges; `other_count` excludes isolated edges */
    char **names = list->names.words;
    const Edge *edges = list->edges.items, *edges_end = edges + list->edges.count;
    bool is_matching = true;
    for (const Edge *edge = edges; edge < edges_end; edge++) {
        /* A repeated header must stay isolated, but an edge that is listed in both directions is no header.
         */
        bool is_repeat = edge > edges && edge->from == edges->from && edge->to == edges->to;
        degrees[edge->from] += !is_repeat;
        degrees[edge->to] += !is_repeat;
    }
    for (const Edge *edge = edges; edge < edges_end; edge++) {
        bool is_isolated = degrees[edge->from] + degrees[edge->to] == 2;
        bool is_numeric = g_ascii_isdigit(*names[edge->from]) && g_ascii_isdigit(*names[edge->to]);
        is_matching &= is_isolated;
        numeric_count += is_numeric;
        other_count += !is_numeric && !is_isolated;
    }
    for (guint index = 0; index < suspects->len; index++) {
        SuspectEdge suspect = g_array_index(suspects, SuspectEdge, index);
        if (degrees[suspect.vertex] + degrees[suspect.vertex + 1] > 2)
            continue;
        NamedPair pair =
            find_named_pair((char *[]){names[suspect.vertex], names[suspect.vertex + 1], nullptr});
        bool is_first = suspect.vertex == 0 && !has_header;
        if ((is_first && !is_matching) || pair.is_vertex_pair || pair.evidence != EVIDENCE_WEAK ||
            (!other_count && 2 * numeric_count > list->edges.count))
            return fail_at(scanner->error, scanner->path, suspect.line,
                           "this row may be a header, as no other row names its vertices; if so, %s; if it "
                           "is an edge, say --format edges",
                           is_first ? "give the names of the two ends with --columns"
                                    : "start it with \"# \"");
        if (is_first && list->edges.count > 1)
            list->warning =
                "the first row is read as an edge; if it is a header, give its names with --columns";
    }
    return true;
}

/* `is_detected` is true unless the user stated the format; then other notations and stray headers are
 * refused. */
static EdgeList *read_rows(Scanner *scanner, const char *columns, bool is_detected) {
    int64_t declared_count = read_snap_edge_count(*scanner);
    g_autoptr(EdgeList) list = edge_list_new(0, 0, declared_count ? "SNAP" : "edge list");
    g_autoptr(VertexTable) vertex_table = vertex_table_new(strlen(scanner->next_line));
    g_autoptr(GArray) suspects = is_detected ? g_array_new(false, false, sizeof(SuspectEdge)) : nullptr;
    g_auto(RowBuffer) buffer = row_buffer_new();
    EdgeRows rows;
    EdgeLayout layout;
    if (!open_edge_rows(&rows, *scanner, &buffer) || (is_detected && !columns && !check_notation(rows)) ||
        !read_edge_layout(&rows, columns, &layout) ||
        !read_edge_rows(&rows, &layout, vertex_table, list, suspects))
        return nullptr;
    *scanner = rows.scanner;
    list->heading_count += layout.heading_count;
    list->comment_count = rows.comment_count;
    if ((int64_t)list->edges.count < declared_count)
        fail_count_mismatch(scanner, "edges", declared_count, (long)list->edges.count);
    else if (list->edges.count == 0)
        scanner_fail(scanner, "there is no edge here; write one edge a row, such as \"1 2\"");
    else {
        vertex_table_finish(vertex_table, list);
        if (!suspects || check_no_stray_header(scanner, list, layout.has_header, suspects))
            return g_steal_pointer(&list);
    }
    return nullptr;
}

EdgeList *read_edges(Scanner *scanner, const char *columns) {
    return read_rows(scanner, columns, false);
}

EdgeList *read_counted_edges(Scanner *scanner, const char *columns) {
    int vertex_count = 0, declared_count = 0;
    scan_content_line(scanner, COMMENT_MARKERS);
    if (!scan_number(scanner, "the number of vertices", 0, MAX_VERTICES, &vertex_count) ||
        !scan_number(scanner, "the number of edges", 0, MAX_EDGES, &declared_count))
        return nullptr;
    g_autoptr(EdgeList) list = read_edges(scanner, columns);
    if (!list)
        return nullptr;
    if ((int)list->edges.count != declared_count)
        fail_count_mismatch(scanner, "edges", declared_count, (long)list->edges.count);
    else if (list->vertex_count > vertex_count)
        fail_count_mismatch(scanner, "vertices", vertex_count, list->vertex_count);
    else
        return g_steal_pointer(&list);
    return nullptr;
}

static bool has_row_count(Scanner scanner, int64_t count) {
    while (count >= 0 && scan_content_line(&scanner, COMMENT_MARKERS))
        count--;
    return count == 0;
}

EdgeList *read_any_edges(Scanner *scanner, const char *columns) {
    Scanner first_row = *scanner, attempt = *scanner;
    int64_t vertex_count, edge_count;
    attempt.error = nullptr;
    if (!scan_content_line(&first_row, COMMENT_MARKERS) ||
        !parse_token_integer(scan_token(&first_row), &vertex_count) ||
        !parse_token_integer(scan_token(&first_row), &edge_count) || !is_at_line_end(&first_row) ||
        !has_row_count(first_row, edge_count))
        return read_rows(scanner, columns, true);
    g_autoptr(EdgeList) counted = read_counted_edges(&attempt, columns);
    if (!counted || !counted->names.numbers ||
        counted->names.numbers[counted->vertex_count - 1] > vertex_count)
        return read_rows(scanner, columns, true);
    if (edge_count > vertex_count) {
        counted->heading_count++;
        return g_steal_pointer(&counted);
    }
    scanner_fail(&first_row, "this row may be an edge, or the numbers of vertices and edges; say which with "
                             "--format edges or --format counted");
    return nullptr;
}

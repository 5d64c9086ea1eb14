/* The formats whose header counts the vertices, which are then numbered from 1: DIMACS with its dialect PACE,
 * METIS and Matrix Market. */
#include "graph/core/graph.h"
#include "graph/io/formats.h"

static bool scan_header_counts(Scanner *scanner, EdgeList *list, int *edge_count) {
    return scan_number(scanner, "the number of vertices", 0, MAX_VERTICES, &list->vertex_count) &&
           scan_number(scanner, "the number of edges", 0, MAX_EDGES, edge_count);
}

/* Caps the allocation by the length of the text, because `declared_count` is untrusted. */
static void reserve_edges(const Scanner *scanner, EdgeList *list, size_t declared_count) {
    list->edges.capacity = strnlen(scanner->next_line, declared_count);
    list->edges.items = g_new0(Edge, list->edges.capacity);
}

/* The fast path: adds the edges of consecutive lines that consist of `prefix` and two vertices. */
static void scan_plain_edges(Scanner *scanner, const char *prefix, EdgeList *list) {
    for (int ends[2]; scan_pair_line(scanner, (PairLinePattern){prefix, 0, 1, list->vertex_count}, ends);)
        edge_list_add(list, ends[0] - 1, ends[1] - 1);
}

/* Some files list every edge in both directions and count it once. */
static bool counts_each_pair_once(const EdgeList *list, int declared_count) {
    if (list->edges.count != 2 * (size_t)declared_count)
        return false;
    EdgeList *copy = edge_list_new(list->vertex_count, 0, list->format);
    copy->edges = list->edges;
    copy->edges.items = g_memdup2(list->edges.items, list->edges.count * sizeof(Edge));
    g_autoptr(Graph) simple = graph_new(copy);
    return simple->edge_count == declared_count;
}

static bool is_one_of(Token word, const char *const *choices) {
    while (*choices && !token_equals(word, *choices))
        choices++;
    return *choices;
}

/* Other problems share the syntax of the "p" line. */
static bool check_is_graph_problem(Scanner *scanner, Token problem) {
    if (is_one_of(problem, (const char *[]){"cnf", "wcnf", "cnf+", "knf", "dnf", "sat", nullptr}))
        return scanner_fail(scanner, "this is a Boolean formula (p %.*s), not a graph; give a graph",
                            problem.length, problem.start);
    return !is_one_of(problem, (const char *[]){"hs", "hgr", "htd", "sc", nullptr}) ||
           scanner_fail(scanner, "this is a hypergraph (p %.*s), not a graph; give a graph", problem.length,
                        problem.start);
}

/* Unless `allows_weights`, a third number in a row without a letter is the third vertex of a hyperedge. */
static bool scan_dimacs_line(Scanner *scanner, EdgeList *list, bool allows_weights) {
    if (g_ascii_isdigit(*scanner->cursor))
        return scan_edge(scanner, list) &&
               (allows_weights || is_at_line_end(scanner) || !g_ascii_isdigit(*scanner->cursor) ||
                scanner_fail(scanner, "this row has more than two numbers, as in a hypergraph; if the third "
                                      "is a weight, write the header as \"p edge VERTICES EDGES\""));
    Token kind = scan_token(scanner);
    char letter = kind.length == 1 ? g_ascii_tolower(*kind.start) : '?';
    if (letter == 'e' || letter == 'a')
        return scan_edge(scanner, list);
    if (letter == 'p')
        return scanner_fail(scanner, "a second \"p\" line; keep one graph in a file");
    /* Vertex weights, coordinates, generator parameters and known solutions. */
    return strchr("ndvxs", letter) ||
           scanner_fail(scanner,
                        "this is not a DIMACS line; write an edge as \"e 1 2\" and a comment after \"c\"");
}

EdgeList *read_dimacs(Scanner *scanner) {
    static const char comment_markers[] = "cC%#";
    g_autoptr(EdgeList) list = edge_list_new(0, 1, "DIMACS");
    int declared_count = 0;
    if (!scan_content_line(scanner, comment_markers) || !token_equals(scan_token(scanner), "p")) {
        scanner_fail(scanner, "the header is missing; put \"p edge VERTICES EDGES\" before the first edge");
        return nullptr;
    }
    bool allows_weights = false;
    if (!is_at_line_end(scanner) && !g_ascii_isdigit(*scanner->cursor)) {
        Token problem = scan_token(scanner);
        if (!check_is_graph_problem(scanner, problem))
            return nullptr;
        allows_weights = is_one_of(problem, (const char *[]){"edge", "edges", "col", "sp", nullptr});
        if (token_equals(problem, "td") || token_equals(problem, "tw"))
            list->format = "PACE";
    }
    if (!scan_header_counts(scanner, list, &declared_count))
        return nullptr;
    reserve_edges(scanner, list, declared_count);
    while (scan_content_line(scanner, comment_markers)) {
        const char *prefix = *scanner->cursor == 'e' ? "e " : "";
        if (!scan_dimacs_line(scanner, list, allows_weights))
            return nullptr;
        scan_plain_edges(scanner, prefix, list);
    }
    bool complete = (int)list->edges.count == declared_count || counts_each_pair_once(list, declared_count) ||
                    fail_count_mismatch(scanner, "edges", declared_count, (long)list->edges.count);
    return complete ? g_steal_pointer(&list) : nullptr;
}

typedef struct {
    int edge_count;
    int leading_value_count; /* a vertex's size and weights, before its neighbours */
    bool has_edge_weights;
} MetisHeader;

static bool scan_metis_header(Scanner *scanner, EdgeList *list, MetisHeader *header) {
    int code = 0, weight_count = 1;
    if (!scan_content_line(scanner, "%#"))
        return scanner_fail(scanner, "the header is missing; start with the numbers of vertices and edges");
    if (!scan_header_counts(scanner, list, &header->edge_count) ||
        (!is_at_line_end(scanner) && !scan_number(scanner, "the METIS format code", 0, 111, &code)) ||
        (!is_at_line_end(scanner) &&
         !scan_number(scanner, "the number of vertex weights", 0, 1000, &weight_count)))
        return false;
    /* METIS reads an ncon of 0 as 1. */
    header->leading_value_count = (code / 100 != 0) + (code / 10 % 10 ? MAX(weight_count, 1) : 0);
    header->has_edge_weights = code % 10;
    return true;
}

static bool scan_metis_row(Scanner *scanner, const MetisHeader *header, int vertex, EdgeList *list) {
    for (int i = 0; i < header->leading_value_count; i++)
        scan_token(scanner);
    for (int neighbour = 0; !is_at_line_end(scanner);) {
        if (!scan_number(scanner, "a vertex", 1, list->vertex_count, &neighbour))
            return false;
        if (header->has_edge_weights && scan_token(scanner).length == 0)
            return scanner_fail(scanner, "the last edge has no weight; add it or correct the format code");
        edge_list_add(list, vertex, neighbour - 1);
    }
    return true;
}

/* The arcs of `list` are sorted by tail. Each must have its reverse among the incoming arcs of its tail. */
static bool check_symmetry(Scanner *scanner, const EdgeList *list, const GArray *lines) {
    const Edge *arcs = list->edges.items;
    int count = (int)list->edges.count;
    g_autofree int *first_incoming = g_new0(int, list->vertex_count + 1);
    g_autofree int *next_incoming = g_new0(int, count + 1);
    g_autofree int *adjacent_to = g_new0(int, list->vertex_count + 1);
    for (int i = 0; i < count; i++) {
        next_incoming[i + 1] = first_incoming[arcs[i].to];
        first_incoming[arcs[i].to] = i + 1;
    }
    for (int i = 0; i < count; i++) {
        int tail = arcs[i].from, head = arcs[i].to;
        for (int incoming = first_incoming[tail]; incoming; incoming = next_incoming[incoming])
            adjacent_to[arcs[incoming - 1].from] = tail + 1;
        first_incoming[tail] = 0;
        if (adjacent_to[head] != tail + 1)
            return fail_at(scanner->error, scanner->path, g_array_index(lines, long, tail),
                           "vertex %d lists %d, but %d does not list %d; list each edge at both ends",
                           tail + 1, head + 1, head + 1, tail + 1);
    }
    return true;
}

static void drop_reverse_arcs(EdgeList *list) {
    Edge *arcs = list->edges.items;
    size_t kept_count = 0;
    for (size_t i = 0; i < list->edges.count; i++)
        if (arcs[i].from <= arcs[i].to)
            arcs[kept_count++] = arcs[i];
    list->edges.count = kept_count;
}

static bool scan_metis(Scanner *scanner, EdgeList *list) {
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(long));
    MetisHeader header = {0};
    if (!scan_metis_header(scanner, list, &header))
        return false;
    reserve_edges(scanner, list, 2 * (size_t)header.edge_count);
    while ((int)lines->len < list->vertex_count && scan_line(scanner)) {
        if (*scanner->cursor == '%')
            continue;
        if (!scan_metis_row(scanner, &header, (int)lines->len, list))
            return false;
        g_array_append_val(lines, scanner->line);
    }
    if (scan_content_line(scanner, "%"))
        return scanner_fail(scanner, "more rows than the %d vertices of the METIS header; correct the header",
                            list->vertex_count);
    /* Editors strip the empty rows of isolated vertices from the end, which loses no edge. */
    if ((int)lines->len < list->vertex_count && list->edges.count != 2 * (size_t)header.edge_count)
        return fail_count_mismatch(scanner, "vertices", list->vertex_count, lines->len);
    if (!check_symmetry(scanner, list, lines))
        return false;
    drop_reverse_arcs(list);
    return (int)list->edges.count == header.edge_count ||
           fail_count_mismatch(scanner, "edges", header.edge_count, (long)list->edges.count);
}

EdgeList *read_metis(Scanner *scanner) {
    g_autoptr(EdgeList) list = edge_list_new(0, 1, "METIS");
    return scan_metis(scanner, list) ? g_steal_pointer(&list) : nullptr;
}

static bool scan_matrix_market(Scanner *scanner, EdgeList *list) {
    int columns = 0, declared_count = 0;
    for (Scanner banner = *scanner; scan_content_line(&banner, "") && *banner.cursor == '%';)
        if (token_equals(scan_token(&banner), "%%MatrixMarket") &&
            token_equals(scan_token(&banner), "matrix") && !token_equals(scan_token(&banner), "coordinate"))
            return scanner_fail(&banner, "only sparse matrices are read; save it in coordinate form");
    if (!scan_content_line(scanner, "%"))
        return scanner_fail(scanner, "the line \"ROWS COLUMNS ENTRIES\" is missing; is the file truncated?");
    if (!scan_number(scanner, "the number of rows", 0, MAX_VERTICES, &list->vertex_count) ||
        !scan_number(scanner, "the number of columns", 0, MAX_VERTICES, &columns) ||
        !scan_number(scanner, "the number of entries", 0, MAX_EDGES, &declared_count))
        return false;
    if (columns != list->vertex_count)
        return scanner_fail(scanner, "the matrix is not square; give a graph's adjacency matrix");
    reserve_edges(scanner, list, declared_count);
    while (scan_content_line(scanner, "%")) {
        if (!scan_edge(scanner, list))
            return false;
        scan_plain_edges(scanner, "", list);
    }
    return (int)list->edges.count == declared_count ||
           fail_count_mismatch(scanner, "entries", declared_count, (long)list->edges.count);
}

EdgeList *read_matrix_market(Scanner *scanner) {
    g_autoptr(EdgeList) list = edge_list_new(0, 1, "Matrix Market");
    return scan_matrix_market(scanner, list) ? g_steal_pointer(&list) : nullptr;
}

#include "graph/io/read.h"

#include "graph/core/generate.h"
#include "graph/core/igraph_module.h"
#include "graph/io/formats.h"
#include "support/util/files.h"

static const size_t max_file_bytes = (size_t)1 << 30;

static EdgeList *read_gml(Scanner *scanner) {
    return get_igraph_module()->read_gml(scanner);
}

static EdgeList *(*const readers[])(Scanner *) = {
    [GRAPH_DIMACS] = read_dimacs, [GRAPH_PACE] = read_dimacs,
    [GRAPH_METIS] = read_metis,   [GRAPH_MATRIX_MARKET] = read_matrix_market,
    [GRAPH_GML] = read_gml,       [GRAPH_GRAPHML] = read_graphml,
    [GRAPH_TGF] = read_tgf,
};

static GraphFormat detect_format_by_extension(const char *path) {
    static const struct {
        const char *extension;
        GraphFormat format;
    } extensions[] = {{"graph", GRAPH_METIS}, {"metis", GRAPH_METIS},   {"mtx", GRAPH_MATRIX_MARKET},
                      {"gml", GRAPH_GML},     {"clq", GRAPH_DIMACS},    {"col", GRAPH_DIMACS},
                      {"mis", GRAPH_DIMACS},  {"dimacs", GRAPH_DIMACS}, {"tgf", GRAPH_TGF}};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (has_extension(path, extensions[i].extension))
            return extensions[i].format;
    return GRAPH_AUTO;
}

/* "p edge 5 7", or "e 1 2" where the header was lost; but "p q" and "e 1" are edges between names. */
static bool starts_as_dimacs(Scanner scanner) {
    int64_t number;
    if (!scan_content_line(&scanner, "cC%#"))
        return false;
    Token kind = scan_token(&scanner), second = scan_token(&scanner);
    if (!parse_token_integer(scan_token(&scanner), &number))
        return false;
    if (token_equals(kind, "p"))
        return !is_at_line_end(&scanner) || token_equals(second, "edge") || token_equals(second, "td");
    return token_equals(kind, "e") && parse_token_integer(second, &number);
}

static bool starts_as_gml(Scanner scanner) {
    for (int lines = 0; lines < 10 && scan_content_line(&scanner, "#"); lines++)
        if (g_str_has_prefix(scanner.cursor, "graph") &&
            scanner.cursor[5 + strspn(scanner.cursor + 5, " \t\r\n")] == '[')
            return true;
    return false;
}

static GraphFormat detect_format(Scanner scanner) {
    Scanner first = scanner;
    if (!scan_content_line(&first, ""))
        return GRAPH_AUTO;
    if (g_str_has_prefix(first.cursor, "<?xml") || g_str_has_prefix(first.cursor, "<graphml") ||
        g_str_has_prefix(first.cursor, "<!"))
        return GRAPH_GRAPHML;
    Token first_token = scan_token(&first);
    if (token_equals(first_token, "%%MatrixMarket") || token_equals(first_token, "%MatrixMarket"))
        return GRAPH_MATRIX_MARKET;
    if (starts_as_dimacs(scanner))
        return GRAPH_DIMACS;
    return starts_as_gml(scanner) ? GRAPH_GML : detect_format_by_extension(scanner.path);
}

static EdgeList *read_in_format(GraphFormat format, const char *columns, Scanner scanner) {
    if (format == GRAPH_AUTO)
        return read_any_edges(&scanner, columns);
    if (format == GRAPH_EDGES)
        return read_edges(&scanner, columns);
    if (format == GRAPH_COUNTED_EDGES)
        return read_counted_edges(&scanner, columns);
    if (!columns)
        return readers[format](&scanner);
    fail_at(scanner.error, scanner.path, 0,
            "--columns is for edge lists, and this file has another format; omit it, or say --format edges");
    return nullptr;
}

/* Fails on text without a signature that is, or may be, in a format whose rows are not edges. */
static bool check_may_be_edge_list(Scanner scanner) {
    static const char *const non_graphs[][2] = {{"cnf", "a CNF formula"},
                                                {"wcnf", "a CNF formula"},
                                                {"hgr", "a hypergraph"},
                                                {"hmetis", "a hypergraph"}};
    for (size_t i = 0; i < G_N_ELEMENTS(non_graphs); i++)
        if (has_extension(scanner.path, non_graphs[i][0]))
            return fail_at(
                scanner.error, scanner.path, 1,
                "by its extension this is %s, not a graph; if each row is an edge, say --format edges",
                non_graphs[i][1]);
    Scanner attempt = scanner;
    attempt.error = nullptr;
    if (!scan_content_line(&scanner, "#") || !strchr(scanner.next_line, '#'))
        return true;
    g_autoptr(EdgeList) tgf = read_tgf(&attempt);
    return !tgf || !tgf->edges.count ||
           scanner_fail(&scanner, "this row may be an edge, or a vertex of a TGF file; say which with "
                                  "--format edges or --format tgf");
}

EdgeList *edge_list_parse(const char *path, const char *text, GraphReadOptions options, GError **error) {
    Scanner scanner = scanner_new(path, text, error), attempt = scanner_new(path, text, nullptr);
    if (!*text) {
        fail_at(error, path, 1, "the file is empty; give a graph");
        return nullptr;
    }
    GraphFormat format = options.format;
    bool is_detected = format == GRAPH_AUTO;
    if (is_detected)
        format = detect_format(scanner);
    if (format == GRAPH_AUTO && !check_may_be_edge_list(scanner))
        return nullptr;
    /* METIS has no signature, but consistent counts and symmetric adjacency lists are unlikely by chance. */
    EdgeList *metis = format == GRAPH_AUTO && !options.columns ? read_metis(&attempt) : nullptr;
    if (metis && metis->edges.count > 1)
        return metis;
    edge_list_free(metis);
    EdgeList *list = read_in_format(format, options.columns, scanner);
    if (!list && is_detected && format == GRAPH_METIS && error) {
        g_autoptr(GError) cause = g_steal_pointer(error);
        fail(error, "%s (it was read as METIS because of its name; --format can say otherwise)",
             cause->message);
    }
    return list;
}

EdgeList *edge_list_load(const char *source, GraphReadOptions options, uint64_t seed, GError **error) {
    if (is_generator_name(source) && !g_file_test(source, G_FILE_TEST_EXISTS))
        return edge_list_generate(source, seed, error);
    g_autofree char *text = read_data_file(source, options.encoding, max_file_bytes, nullptr, error);
    return text ? edge_list_parse(source, text, options, error) : nullptr;
}

Graph *graph_load(const char *source, GraphReadOptions options, uint64_t seed, GError **error) {
    EdgeList *list = edge_list_load(source, options, seed, error);
    return list ? graph_new(list) : nullptr;
}

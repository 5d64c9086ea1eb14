/* The Trivial Graph Format: lines "ID [LABEL]", a line with only "#", then lines "ID ID [LABEL]". */
#include "graph/io/formats.h"
#include "graph/io/vertex_table.h"

static bool is_section_delimiter(Scanner line) {
    return token_equals(scan_token(&line), "#") && is_at_line_end(&line);
}

/* Reads up to the delimiter. A delimiter above the first vertex is an empty comment. */
static bool read_vertices(Scanner *scanner, VertexTable *vertex_table, GPtrArray *labels) {
    while (scan_content_line(scanner, "") && !(labels->len && is_section_delimiter(*scanner))) {
        if (*scanner->cursor == '#')
            continue;
        if (vertex_table_intern(vertex_table, scan_token(scanner)) != (int)labels->len)
            return scanner_fail(scanner,
                                "this vertex is declared twice; put a line with only # above the edges");
        if (labels->len == MAX_VERTICES)
            return scanner_fail(scanner, "past the limit of %d vertices; use a smaller graph", MAX_VERTICES);
        is_at_line_end(scanner);
        g_ptr_array_add(labels, g_strchomp(g_strndup(scanner->cursor, scanner->line_end - scanner->cursor)));
    }
    return is_section_delimiter(*scanner) ||
           scanner_fail(scanner,
                        "the line with only # that ends the vertices of a TGF file is missing; add it");
}

EdgeList *read_tgf(Scanner *scanner) {
    g_autoptr(EdgeList) list = edge_list_new(0, 0, "TGF");
    g_autoptr(VertexTable) vertex_table = vertex_table_new(strlen(scanner->next_line));
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    if (!read_vertices(scanner, vertex_table, labels))
        return nullptr;
    while (scan_content_line(scanner, "#")) {
        int from = vertex_table_intern(vertex_table, scan_token(scanner)),
            to = vertex_table_intern(vertex_table, scan_token(scanner));
        if (MAX(from, to) >= (int)labels->len) {
            scanner_fail(scanner, "an edge needs two vertices that are declared above the line with only #");
            return nullptr;
        }
        if (list->edges.count == MAX_EDGES) {
            scanner_fail(scanner, "past the limit of %d edges; use a smaller graph", MAX_EDGES);
            return nullptr;
        }
        edge_list_add(list, from, to);
    }
    g_ptr_array_add(labels, nullptr);
    list->names.labels = (char **)g_ptr_array_free(g_steal_pointer(&labels), false);
    vertex_table_finish(vertex_table, list);
    return g_steal_pointer(&list);
}

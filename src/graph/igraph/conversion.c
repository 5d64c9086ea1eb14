#include "graph/igraph/conversion.h"

void edges_to_igraph(int vertex_count, const Edge *edges, int edge_count, bool directed, igraph_t *copy) {
    igraph_vector_int_t ends;
    igraph_vector_int_init(&ends, 2 * (igraph_integer_t)edge_count);
    for (int i = 0; i < edge_count; i++) {
        VECTOR(ends)[2 * i] = edges[i].from;
        VECTOR(ends)[2 * i + 1] = edges[i].to;
    }
    igraph_create(copy, &ends, vertex_count, directed);
    igraph_vector_int_destroy(&ends);
}

void graph_to_igraph(const Graph *graph, igraph_t *copy) {
    edges_to_igraph(graph->vertex_count, graph->edges, graph->edge_count, IGRAPH_UNDIRECTED, copy);
}

EdgeList *edge_list_from_igraph(const igraph_t *source, const char *format) {
    EdgeList *list = edge_list_new((int)igraph_vcount(source), 0, format);
    bool directed = igraph_is_directed(source);
    for (igraph_integer_t i = 0, count = igraph_ecount(source); i < count; i++) {
        int from = (int)IGRAPH_FROM(source, i), to = (int)IGRAPH_TO(source, i);
        edge_list_add(list, directed ? from : MIN(from, to), directed ? to : MAX(from, to));
    }
    return list;
}

/* igraph passes no user data to its error handler, so the message is stored in a static variable. */
static char *captured_error;

static void record_first_error(const char *reason, const char *file, int line, igraph_error_t code) {
    (void)file, (void)line, (void)code;
    if (!captured_error && *reason)
        captured_error = g_utf8_make_valid(reason, -1);
    IGRAPH_FINALLY_FREE();
}

void begin_igraph_error_capture(void) {
    igraph_set_error_handler(record_first_error);
    igraph_set_warning_handler(igraph_warning_handler_ignore);
}

char *end_igraph_error_capture(void) {
    igraph_set_error_handler(igraph_error_handler_abort);
    return g_steal_pointer(&captured_error);
}

/* The graph type: simple, undirected and immutable, in compressed sparse row form. A Graph owns all its
 * arrays. */
#ifndef METAPHI_GRAPH_CORE_GRAPH_H
#define METAPHI_GRAPH_CORE_GRAPH_H

#include "graph/core/edge_list.h"

typedef struct {
    int vertex_count, edge_count;
    Edge *edges; /* in the order and direction of their first appearance in the source */
    /* Each edge is stored as two arcs. The arcs of vertex v are offsets[v] up to offsets[v + 1], sorted by
     * neighbour. */
    int *offsets;
    int *neighbours; /* indexed by arc */
    int *incident;   /* indexed by arc: the index in `edges` */
    VertexNames names;
    const char *format, *warning;
    long heading_count, comment_count;
    int *loop_vertices;              /* the vertices that have a loop; `edges` excludes loops */
    int loop_count, duplicate_count; /* the length of `loop_vertices`; the number of merged edges */
} Graph;

/* Declares `arc`, an index into graph->neighbours and graph->incident, for each arc of `vertex`. */
// NOLINTBEGIN(bugprone-macro-parentheses): `arc` is being declared
#define FOR_EACH_ARC(arc, graph, vertex)                                                                     \
    for (int arc = (graph)->offsets[vertex], arc##_end = (graph)->offsets[(vertex) + 1]; (arc) < arc##_end;  \
         (arc)++)
// NOLINTEND(bugprone-macro-parentheses)

/* Separates loops, drops directions and merges duplicate edges, in linear time. Frees `list`. */
Graph *graph_new(EdgeList *list);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

static inline int graph_get_degree(const Graph *graph, int vertex) {
    return graph->offsets[vertex + 1] - graph->offsets[vertex];
}

/* Returns the index of the edge between `one` and `other`, or -1. Logarithmic in the smaller degree. */
int graph_find_edge(const Graph *graph, int one, int other);

/* Preserves the vertex names. Fails if the complement would have more than MAX_EDGES edges. */
Graph *graph_build_complement(const Graph *graph, GError **error);

/* Returns the subgraph induced by the vertices with is_selected[v], in order. Its names.numbers maps each
 * vertex to its index in `graph`. */
Graph *graph_induce_subgraph(const Graph *graph, const bool *is_selected);

/* Returns the connected components, which the array owns. Vertices keep their order and their names, which
 * must be numbers. Frees `graph`. */
GPtrArray *graph_split_components(Graph *graph);

/* Returns the number of connected components. `component`, if not nullptr, receives the component index of
 * each vertex. */
int graph_label_components(const Graph *graph, int *component);

/* Returns a summary of the size of `graph`, its loops and its duplicate edges. The caller frees the result.
 */
char *graph_describe(const Graph *graph);

#endif

/* Conversions to and from igraph's graph type, and capture of its errors. */
#ifndef METAPHI_GRAPH_IGRAPH_CONVERSION_H
#define METAPHI_GRAPH_IGRAPH_CONVERSION_H

#include "graph/core/graph.h"

#include <igraph.h>

/* Each initialises `copy` with the same vertex and edge indices; the caller destroys `copy`. */
void edges_to_igraph(int vertex_count, const Edge *edges, int edge_count, bool directed, igraph_t *copy);
void graph_to_igraph(const Graph *graph, igraph_t *copy);

/* The vertices are named from 0. */
EdgeList *edge_list_from_igraph(const igraph_t *source, const char *format);

/* Between these two calls, igraph returns error codes instead of aborting, and suppresses warnings. The
 * second returns the first error message, or nullptr; the caller frees it. */
void begin_igraph_error_capture(void);
char *end_igraph_error_capture(void);

#endif

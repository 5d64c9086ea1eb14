/* Lower bounds on the size of a vertex cover. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_BOUND_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_BOUND_H

#include "graph/core/graph.h"

/* Returns the larger of the clique-partition bound and the LP bound. The LP is skipped on very large
 * graphs. */
int64_t compute_cover_lower_bound(const Graph *graph);

#endif

/* Edge-weighting local search for vertex cover, after NuMVC (Cai, Su, Luo and Sattar). It keeps one vertex
 * fewer than the best cover, exchanges one vertex per move, and increments the weights of uncovered edges. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_EDGE_WEIGHTING_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_EDGE_WEIGHTING_H

#include "graph/core/graph.h"
#include "support/stats/random.h"

typedef struct EdgeWeightingSearch EdgeWeightingSearch;

/* Starts from the cover in `best`, and writes each smaller cover there. `graph` must have an edge. `graph`
 * and `best` must outlive the search. */
EdgeWeightingSearch *edge_weighting_new(const Graph *graph, bool *best);
void edge_weighting_free(EdgeWeightingSearch *search);

/* Searches until *moves reaches 0, or returns true on finding a smaller cover. The best cover so far must
 * have at least two vertices. */
bool edge_weighting_improve(EdgeWeightingSearch *search, Random *random, int64_t *moves);

#endif

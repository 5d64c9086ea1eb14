/* Tabu search over independent sets, the complements of covers. A move inserts a vertex with the fewest
 * neighbours in the set and evicts those neighbours. It uses only bit sets, so a move is several times
 * cheaper than one of the edge-weighting search, which is stronger on long runs. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_TABU_SEARCH_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_TABU_SEARCH_H

#include "graph/core/graph.h"
#include "support/stats/random.h"

constexpr int MAX_TABU_SEARCH_VERTICES = 2048;

typedef struct TabuSearch TabuSearch;

/* Starts from `cover`. `bound` is a lower bound on the cover size. `graph` must have an edge. */
TabuSearch *tabu_search_new(const Graph *graph, const bool *cover, int bound);
void tabu_search_free(TabuSearch *search);

/* Searches until *moves reaches 0 or a cover smaller than *size is found. In the latter case writes it to
 * `cover` and *size, and returns true. */
bool tabu_search_improve(TabuSearch *search, Random *random, bool *cover, int *size, int64_t *moves);

#endif

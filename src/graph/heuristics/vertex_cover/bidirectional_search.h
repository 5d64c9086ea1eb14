/* Bidirectional search for augmenting paths in the LP relaxation's matching. In a good expander the two
 * searches meet after about the square root of the number of vertices that one search would visit. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_BIDIRECTIONAL_SEARCH_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_BIDIRECTIONAL_SEARCH_H

#include "graph/heuristics/vertex_cover/relaxation.h"

typedef struct BidirectionalSearch BidirectionalSearch;

/* `graph` must outlive the search. */
BidirectionalSearch *bidirectional_search_new(const Graph *graph);
void bidirectional_search_free(BidirectionalSearch *search);

/* Records the copies that lose their mates when `vertex` is taken. Call it before the vertex is taken. */
void record_unmatched_mates(BidirectionalSearch *search, const Matching *matching, int vertex);

/* Rematches the recorded copies where possible, unless there are too many, and clears the record. The result
 * need not be a maximum matching. Returns the number of vertices and edges visited. */
int64_t repair_matching(BidirectionalSearch *search, Matching *matching);

#endif

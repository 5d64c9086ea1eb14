/* Exact minimum vertex cover for small graphs: branch and bound on the complementary independent set, over
 * bit sets, bounded by a greedy clique partition (Tomita; San Segundo). The search is resumable, so that it
 * can be interleaved with local search. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_BRANCH_AND_BOUND_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_BRANCH_AND_BOUND_H

#include "graph/core/graph.h"

constexpr int MAX_BRANCH_AND_BOUND_VERTICES = 512;

typedef struct BranchAndBound BranchAndBound;

/* `graph` must outlive the search. */
BranchAndBound *branch_and_bound_new(const Graph *graph);
void branch_and_bound_free(BranchAndBound *search);

/* Searches for covers smaller than *size until *ticks is exhausted, and writes each to `cover` and *size.
 * Returns true once *size is proved minimal. */
bool branch_and_bound_improve(BranchAndBound *search, bool *cover, int *size, int64_t *ticks);

#endif

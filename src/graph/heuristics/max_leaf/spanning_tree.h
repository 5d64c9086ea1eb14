/* A spanning tree stored in run->chosen and modified by edge exchanges. An exchange takes time proportional
 * to the length of its cycle. */
#ifndef METAPHI_GRAPH_HEURISTICS_MAX_LEAF_SPANNING_TREE_H
#define METAPHI_GRAPH_HEURISTICS_MAX_LEAF_SPANNING_TREE_H

#include "graph/heuristics/run.h"

typedef struct {
    int parent, edge; /* -1 at the root */
    int degree;
    int index;       /* in the path of the last cycle search that visited the vertex */
    int64_t visited; /* the number of that search */
} TreeVertex;

typedef struct {
    const Graph *graph;
    bool *chosen;
    TreeVertex *vertices;
    int leaves;
    int *non_tree_edges;
    int non_tree_edge_count;
    int *non_tree_edge_indices; /* by edge */
    /* The most recently found cycle: from each endpoint of its edge, the vertices whose parent edges lie on
     * it. */
    int *paths[2];
    int lengths[2];
    int64_t visits;
} SpanningTree;

/* Attaches `lower` through `edge`, and detaches its ancestor `upper` from its parent. */
typedef struct {
    int edge, lower, upper;
} EdgeExchange;

/* run->chosen must be a spanning tree. */
SpanningTree *spanning_tree_new(HeuristicRun *run);
void spanning_tree_free(SpanningTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpanningTree, spanning_tree_free)

/* Finds the cycle that the non-tree `edge` closes, and returns its number of tree edges. */
int spanning_tree_find_cycle(SpanningTree *tree, int edge);

/* Returns the exchange of `edge` for tree edge `index` of the most recently found cycle. */
EdgeExchange spanning_tree_get_exchange(const SpanningTree *tree, int edge, int index);

/* Applies `exchange` and returns its inverse. */
EdgeExchange spanning_tree_exchange(SpanningTree *tree, EdgeExchange exchange);

#endif

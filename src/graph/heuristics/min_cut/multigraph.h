/* A graph after edge contractions, with parallel edges but no loops. Each of its cuts is a cut of the run's
 * graph. */
#ifndef METAPHI_GRAPH_HEURISTICS_MIN_CUT_MULTIGRAPH_H
#define METAPHI_GRAPH_HEURISTICS_MIN_CUT_MULTIGRAPH_H

#include "graph/core/disjoint_sets.h"
#include "graph/heuristics/run.h"

/* Owns its arrays, but not the run. */
typedef struct {
    HeuristicRun *run;
    int vertex_count, edge_count;
    Edge *edges;
    int *image; /* maps each vertex of the run's graph to its contracted vertex */
} Multigraph;

Multigraph multigraph_new(HeuristicRun *run);
void multigraph_clear(Multigraph *graph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Multigraph, multigraph_clear)

/* Contracts each of `sets` to one vertex. */
void multigraph_contract(Multigraph *graph, DisjointSets *sets);

/* Stores the cut `side`, indexed by multigraph vertex, as the run's solution of value `size`. */
void multigraph_record_cut(const Multigraph *graph, const bool *side, int64_t size);

/* Compressed sparse rows: the neighbours of v are neighbours[offsets[v] .. offsets[v + 1]). */
typedef struct {
    int *offsets, *neighbours;
} AdjacencyLists;

AdjacencyLists adjacency_lists_new(int vertex_count, const Edge *edges, int edge_count);
void adjacency_lists_clear(AdjacencyLists *adjacency);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AdjacencyLists, adjacency_lists_clear)

#endif

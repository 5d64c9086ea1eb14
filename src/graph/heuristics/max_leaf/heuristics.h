/* Heuristics for the maximum-leaf spanning tree of a connected graph. The searches start from the run's tree
 * if there is one. */
#ifndef METAPHI_GRAPH_HEURISTICS_MAX_LEAF_HEURISTICS_H
#define METAPHI_GRAPH_HEURISTICS_MAX_LEAF_HEURISTICS_H

#include "graph/heuristics/run.h"

/* A uniformly random spanning tree, by Wilson's algorithm. */
void build_random_tree(HeuristicRun *run);

/* A breadth-first tree from a vertex of highest degree. */
void build_breadth_first_tree(HeuristicRun *run);

/* Repeatedly expands the tree vertex with the most neighbours outside the tree. */
void build_greedy_tree(HeuristicRun *run);

/* A breadth-first tree in which only the `inner` vertices, a connected dominating set, have children. */
void build_tree_from_inner_vertices(HeuristicRun *run, const bool *inner);

/* The (1+1) EA that flips each edge with probability 1/m. */
void run_generic_ea(HeuristicRun *run);

/* The (1+1) EA that makes a Poisson(1) number of exchanges. A strict exchange never removes the edge that it
 * has just inserted. */
void run_tree_ea(HeuristicRun *run);
void run_strict_tree_ea(HeuristicRun *run);

/* Vertex-weighting local search for a small connected dominating set, which becomes the inner vertices. */
void search_max_leaf_tree(HeuristicRun *run);

/* Returns an upper bound on the leaf count, from the cut vertices and the degrees. */
int64_t compute_leaf_upper_bound(const Graph *graph);

/* Returns the number of chosen edges incident to `vertex`. */
int get_tree_degree(const HeuristicRun *run, int vertex);

#endif

/* The components of the minimum-cut algorithm. Each takes a connected multigraph whose run already has a cut,
 * and replaces that cut by any smaller one that it finds. */
#ifndef METAPHI_GRAPH_HEURISTICS_MIN_CUT_CUTS_H
#define METAPHI_GRAPH_HEURISTICS_MIN_CUT_CUTS_H

#include "graph/heuristics/min_cut/multigraph.h"

/* Returns true if `run` has reached its target, its deadline or its evaluation limit. */
bool should_stop_cut_search(const HeuristicRun *run);

/* One round of Nagamochi and Ibaraki's algorithm: contracts edges that no smaller cut contains. Linear time.
 */
void contract_safe_edges(Multigraph *graph);

/* Evaluates every cut that crosses one or two edges of the spanning `tree`, which has vertex_count - 1
 * edges. */
void search_tree_cuts(const Multigraph *graph, const Edge *tree);

/* Karger's tree packing (2000). Runs until the probability of having missed a smaller cut is at most
 * `max_failure_probability` or the run must stop, and returns an upper bound on that probability. */
double search_packed_trees(const Multigraph *graph, double max_failure_probability);

#endif

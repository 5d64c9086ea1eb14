/* Helpers for the heuristic tests: running a heuristic, and brute-force oracles for graphs of up to 16
 * vertices. */
#ifndef METAPHI_TESTS_HEURISTIC_ORACLE_H
#define METAPHI_TESTS_HEURISTIC_ORACLE_H

#include "graph/core/generate.h"
#include "graph/heuristics/heuristic.h"

/* Returns a finished, validated run with its progress recorded. The caller frees it. */
HeuristicRun *run_heuristic_by_name(const GraphProblem *problem, const char *name, const Graph *graph,
                                    HeuristicLimits limits, uint64_t seed);

/* Returns a seeded graph of `min_vertices` to `max_vertices` vertices and any density. */
Graph *generate_random_graph(uint64_t seed, int min_vertices, int max_vertices, bool connected);

int count_uncovered_edges(const Graph *graph, unsigned set);

/* Returns the size of the smallest cover that contains `set`. */
int compute_min_cover_size(const Graph *graph, unsigned set);

/* Returns twice the LP value of the graph without `set`, from igraph's maximum matching of the double
 * cover. */
int compute_doubled_residual_lp(const Graph *graph, const bool *set);

/* Counts the spanning trees by leaf count in `by_leaves`, and returns the maximum leaf count. For up to 24
 * edges. */
int count_trees(const Graph *graph, int *by_leaves);

#endif

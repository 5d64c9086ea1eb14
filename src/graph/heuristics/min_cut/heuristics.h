/* The built-in heuristics for minimum cut. The graph must have at least two vertices. */
#ifndef METAPHI_GRAPH_HEURISTICS_MIN_CUT_HEURISTICS_H
#define METAPHI_GRAPH_HEURISTICS_MIN_CUT_HEURISTICS_H

#include "graph/heuristics/run.h"

/* Cuts off a vertex of minimum degree. */
void cut_min_degree_vertex(HeuristicRun *run);

/* One run of Karger's contraction (1993). */
void run_contraction(HeuristicRun *run);

/* Contracts safe edges, and then searches packed trees until run->target_confidence is reached. */
void run_karger(HeuristicRun *run);

#endif

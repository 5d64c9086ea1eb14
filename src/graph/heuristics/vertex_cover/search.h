/* The default vertex-cover solver: kernelisation and then, on each component of the kernel, edge-weighting
 * local search interleaved with tabu search and branch and bound. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_SEARCH_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_SEARCH_H

#include "graph/heuristics/run.h"

/* Also sets run->bound. Without limits, stops when the bound is reached or the search stagnates. */
void search_cover(HeuristicRun *run);

/* Runs only the edge-weighting search, starting from the run's cover if there is one. */
void search_cover_locally(HeuristicRun *run);

#endif

/* Runs a GP 2 program as a heuristic. The input is the graph with unlabelled nodes, and the solution is the
 * set of marked nodes or edges. For min-cut each edge is a numbered pair, as Karger's program expects; if no
 * node is marked, the remaining edges are the cut. */
#ifndef METAPHI_GRAPH_HEURISTICS_GRAPH_PROGRAM_H
#define METAPHI_GRAPH_HEURISTICS_GRAPH_PROGRAM_H

#include "graph/heuristics/heuristic.h"

/* Handles names that end in .gp2. */
HeuristicLoader open_graph_program;

#endif

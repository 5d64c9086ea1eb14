/* Evolutionary algorithms for vertex cover, on bit strings (Kratsch and Neumann). */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_EVOLUTIONARY_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_EVOLUTIONARY_H

#include "graph/heuristics/run.h"

/* A population has up to n + 1 members of n bits each, or of 8n bytes with the LP. */
constexpr int MAX_SEMO_VERTICES = 50000;
constexpr int MAX_SEMO_LP_VERTICES = 10000;

/* The (1+1) EA that minimises (n + 1) |U(x)| + |x|, starting from the run's cover if there is one. */
void run_cover_ea(HeuristicRun *run);

/* Global SEMO on the size and either the uncovered edges (f1) or their LP value (f2). The alternative
 * mutation, half of the time, flips each end of an uncovered edge with probability 1/2. */
void run_semo_f1_standard(HeuristicRun *run);
void run_semo_f1_alternative(HeuristicRun *run);
void run_semo_f2_standard(HeuristicRun *run);
void run_semo_f2_alternative(HeuristicRun *run);

#endif

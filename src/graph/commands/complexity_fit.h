/* Fits a complexity class to the cost of each heuristic. */
#ifndef METAPHI_GRAPH_COMMANDS_COMPLEXITY_FIT_H
#define METAPHI_GRAPH_COMMANDS_COMPLEXITY_FIT_H

#include "analysis/complexity/complexity.h"
#include "graph/heuristics/tournament.h"

/* Measures the evaluations of each heuristic on generated graphs of average degree 4 and doubling size.
 * `classes` receives one entry per heuristic. */
void measure_complexity_classes(const BenchmarkOptions *options, const GPtrArray *heuristics,
                                TrialSettings settings, Complexity *classes);

/* Returns a class per heuristic, fitted to the subspaces that have a size. The caller frees the array. */
Complexity *fit_complexity_classes(const Experiment *experiment);

#endif

/* Converts an experiment into observations for the theory, in the order of the complete instance sequence.
 * The samples of a subspace are paired: their i-th values come from the same trial. */
#ifndef METAPHI_GRAPH_HEURISTICS_INDUCTION_H
#define METAPHI_GRAPH_HEURISTICS_INDUCTION_H

#include "graph/heuristics/experiment.h"
#include "graph/heuristics/theory.h"

/* Aim 1: the last heuristic of `experiment` is new. Scores depend on the whole set, so all heuristics are
 * observed again. Returns the index of the first best heuristic. success/2 requires a P_win above
 * `threshold`. */
size_t observe_new_heuristic(Theory *theory, const Experiment *experiment, double threshold);

/* Aim 2: `experiment` holds the current heuristic, followed by that heuristic with `addition`. Returns true
 * if `addition` improves it. */
bool observe_addition(Theory *theory, const char *addition, const Experiment *experiment, double threshold);

#endif

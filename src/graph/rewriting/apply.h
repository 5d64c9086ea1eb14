/* Applies a graph transformation rule at a match. */
#ifndef METAPHI_GRAPH_REWRITING_APPLY_H
#define METAPHI_GRAPH_REWRITING_APPLY_H

#include "graph/rewriting/evaluate.h"
#include "graph/rewriting/journal.h"

/* Leaves the host graph unchanged if evaluating a label halts the run. */
void apply_rule(RuleEvaluator *evaluator, Journal *journal, const GraphRule *rule, const RuleMatch *match);

#endif

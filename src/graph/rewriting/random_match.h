/* The probabilistic rule calls of P-GP 2. Rejection sampling is tried first; the matches are enumerated only
 * once sampling has cost about as much as enumeration. Both methods have exactly the same distribution. */
#ifndef METAPHI_GRAPH_REWRITING_RANDOM_MATCH_H
#define METAPHI_GRAPH_REWRITING_RANDOM_MATCH_H

#include "graph/rewriting/matcher.h"

/* `call` is a STATEMENT_WEIGHTED_RULE or STATEMENT_POOLED_MATCH, and `matchers` are those of its program.
 * Returns the chosen rule's matcher, which holds the match, or nullptr if no rule of positive weight
 * matches. */
RuleMatcher *draw_match(RuleMatcher *matchers, const Gp2Statement *call);

#endif

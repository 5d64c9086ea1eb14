/* The composable vertex-cover heuristics. They all follow one loop:
 *
 *     while an edge is uncovered: apply a reduce rule if one applies, else the pick rule
 *     apply the improve rules in order
 *
 * Degrees count uncovered edges only, and ties go to the lowest vertex. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_RULES_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_RULES_H

#include "graph/heuristics/vertex_cover/residual.h"

typedef enum { RULE_PICK, RULE_REDUCE, RULE_IMPROVE } CoverRuleKind;

typedef struct {
    const char *name;
    CoverRuleKind kind;
    /* Applies the rule once. Pick and reduce rules need an uncovered edge, and improve rules need a complete
     * cover. Returns false, with nothing changed, if the rule does not apply. */
    bool (*apply)(ResidualGraph *residual);
} CoverRule;

/* Terminated by an entry with a null name. */
extern const CoverRule cover_rules[];

/* Returns nullptr if no rule is called `name`. */
const CoverRule *find_cover_rule(const char *name);

/* Runs the loop above, starting from run->chosen. Uses the last pick rule in `rules`, or greedy if there is
 * none. */
void run_cover_rules(HeuristicRun *run, const CoverRule *const *rules, int count);

#endif

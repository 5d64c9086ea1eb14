/* The order in which a search matches a rule's left-hand items, starting at the anchor. Each conjunct of the
 * condition is tested as soon as its variables and nodes are bound. A plan points into its rule. */
#ifndef METAPHI_GRAPH_REWRITING_SEARCH_PLAN_H
#define METAPHI_GRAPH_REWRITING_SEARCH_PLAN_H

#include "graph/rewriting/program.h"

typedef struct {
    ItemKind kind;
    int index; /* among the left items; NO_ITEM only for an empty left graph */
} PlanAnchor;

typedef enum {
    STEP_LOOKUP, /* a node, or an edge with its endpoints, from a pool of the host graph */
    STEP_EXTEND, /* an edge incident to a matched node */
    STEP_FINISH,
} PlanStepKind;

/* A left-hand node and the degrees that its image must have. */
typedef struct {
    const RuleItem *item;
    int index;
    int32_t min_degree[2];
    int32_t exact_degree; /* in-degree plus out-degree for a deleted node; else -1 */
} NodeConstraint;

typedef struct {
    PlanStepKind kind;
    PlanAnchor target;
    const RuleItem *item;
    Mark first_mark, last_mark;
    bool is_bidirectional; /* the edge is tried in both directions */
    bool binds[2];         /* which of `ends` this step binds; a node step uses only the first */
    NodeConstraint ends[2];
    const Gp2Formula **tests;
    int test_count;
} PlanStep;

typedef struct {
    PlanStep *steps; /* terminated by STEP_FINISH */
    const Gp2Formula **binders;
} SearchPlan;

SearchPlan *search_plan_new(const GraphRule *rule, PlanAnchor anchor);
void search_plan_free(SearchPlan *plan);

#endif

#include "graph/rewriting/search_plan.h"

#include "graph/rewriting/pattern.h"

typedef struct {
    const GraphRule *rule;
    SearchPlan *plan;
    int step_count;
    bool planned[2][MAX_RULE_ITEMS];
    GPtrArray *pending_tests; /* the conjuncts not yet attached to a step */
} SearchPlanner;

static NodeConstraint make_node_constraint(const RuleGraph *left, int node) {
    NodeConstraint constraint = {&left->items[ITEM_NODE][node], node, .exact_degree = -1};
    int32_t degree = 0;
    for (int index = 0; index < left->count[ITEM_EDGE]; index++)
        for (EdgeRing ring = RING_OUT; ring <= RING_IN; ring++) {
            const RuleItem *edge = &left->items[ITEM_EDGE][index];
            degree += edge->end[ring] == node;
            constraint.min_degree[ring] += edge->end[ring] == node && !edge->bidirectional;
        }
    if (constraint.item->partner == NO_ITEM)
        constraint.exact_degree = degree;
    return constraint;
}

static void split_condition(Gp2Formula *condition, GPtrArray *parts) {
    if (condition->kind != FORMULA_AND)
        g_ptr_array_add(parts, condition);
    else
        for (int part = 0; part < condition->part_count; part++)
            split_condition(condition->parts[part], parts);
}

/* A formula that can raise an error or draw a random number is tested only on a complete match, so that a
 * partial match has no effect. */
static bool can_test_early(const SearchPlanner *planner, const Gp2Formula *formula) {
    for (int part = 0; part < formula->part_count; part++)
        if (!can_test_early(planner, formula->parts[part]))
            return false;
    switch (formula->kind) {
    case FORMULA_VARIABLE:
        return planner->plan->binders[formula->number];
    case FORMULA_NODE:
        return planner->planned[ITEM_NODE][formula->number];
    default:
        return formula->kind < FORMULA_MULTIPLY || formula->kind > FORMULA_RANDOM;
    }
}

static void attach_tests(SearchPlanner *planner, PlanStep *step) {
    GPtrArray *pending_tests = planner->pending_tests, *tests = g_ptr_array_new();
    guint pending_count = 0;
    for (guint index = 0; index < pending_tests->len; index++)
        if (step->kind == STEP_FINISH || can_test_early(planner, pending_tests->pdata[index]))
            g_ptr_array_add(tests, pending_tests->pdata[index]);
        else
            pending_tests->pdata[pending_count++] = pending_tests->pdata[index];
    g_ptr_array_set_size(pending_tests, (int)pending_count);
    step->test_count = (int)tests->len;
    step->tests = (const Gp2Formula **)g_ptr_array_free(tests, FALSE);
}

/* Binders are chosen in the order in which the search matches labels: the endpoints, then the edge. */
static void add_step(SearchPlanner *planner, PlanAnchor target) {
    const RuleGraph *left = &planner->rule->left;
    const RuleItem *item = &left->items[target.kind][target.index];
    Mark mark = item->label->mark;
    PlanStep *step = &planner->plan->steps[planner->step_count++];
    *step = (PlanStep){STEP_LOOKUP,
                       target,
                       item,
                       .first_mark = mark == MARK_ANY ? MARK_RED : mark,
                       .last_mark = mark == MARK_ANY ? MARK_DASHED : mark,
                       .is_bidirectional = item->bidirectional && item->end[0] != item->end[1]};
    bool *planned = planner->planned[ITEM_NODE], is_edge = target.kind == ITEM_EDGE;
    if (is_edge && (planned[item->end[0]] || planned[item->end[1]]))
        step->kind = STEP_EXTEND;
    for (int end = 0; end < (is_edge ? 2 : 1); end++) {
        int node = is_edge ? item->end[end] : target.index;
        step->ends[end] = make_node_constraint(left, node);
        step->binds[end] = !planned[node];
        planned[node] = true;
        choose_binders(left->items[ITEM_NODE][node].label, planner->plan->binders);
    }
    planner->planned[target.kind][target.index] = true;
    choose_binders(item->label, planner->plan->binders);
    attach_tests(planner, step);
}

/* Returns a score that is higher for an item likely to have fewer candidates, or 0 if `candidate` is already
 * planned. */
static int estimate_selectivity(const SearchPlanner *planner, PlanAnchor candidate) {
    if (planner->planned[candidate.kind][candidate.index])
        return 0;
    const RuleItem *item = &planner->rule->left.items[candidate.kind][candidate.index];
    int marked = item->label->mark != MARK_NONE;
    if (candidate.kind == ITEM_NODE)
        return item->root ? 5 : marked ? 4 : 1;
    const bool *planned = planner->planned[ITEM_NODE];
    return 2 + marked + 4 * (planned[item->end[0]] + planned[item->end[1]]);
}

static PlanAnchor find_most_selective_item(const SearchPlanner *planner) {
    PlanAnchor best = {.index = NO_ITEM};
    int best_score = 0;
    for (ItemKind kind = ITEM_NODE; kind <= ITEM_EDGE; kind++)
        for (int index = 0; index < planner->rule->left.count[kind]; index++) {
            int score = estimate_selectivity(planner, (PlanAnchor){kind, index});
            if (score > best_score) {
                best_score = score;
                best = (PlanAnchor){kind, index};
            }
        }
    return best;
}

SearchPlan *search_plan_new(const GraphRule *rule, PlanAnchor anchor) {
    SearchPlan *plan = g_new(SearchPlan, 1);
    plan->steps = g_new0(PlanStep, rule->left.count[ITEM_NODE] + rule->left.count[ITEM_EDGE] + 1);
    plan->binders = g_new0(const Gp2Formula *, rule->variable_count);
    g_autoptr(GPtrArray) pending_tests = g_ptr_array_new();
    if (rule->condition)
        split_condition(rule->condition, pending_tests);
    SearchPlanner planner = {rule, plan, .pending_tests = pending_tests};
    for (PlanAnchor next = anchor; next.index != NO_ITEM; next = find_most_selective_item(&planner))
        add_step(&planner, next);
    plan->steps[planner.step_count].kind = STEP_FINISH;
    attach_tests(&planner, &plan->steps[planner.step_count]);
    return plan;
}

void search_plan_free(SearchPlan *plan) {
    PlanStep *step = plan->steps;
    do
        g_free(step->tests);
    while (step++->kind != STEP_FINISH);
    g_free(plan->steps);
    g_free(plan->binders);
    g_free(plan);
}

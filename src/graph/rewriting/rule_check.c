#include "graph/rewriting/rule_check.h"

#include "graph/rewriting/type_check.h"

typedef struct {
    const GraphProgram *program;
    GraphRule *rule;
    GError **error;
} RuleChecker;

#define REPORT_ERROR(checker, ...) fail_in_program((checker)->error, (checker)->program, __VA_ARGS__)

int rule_graph_find_node(const RuleGraph *graph, const char *name) {
    for (int node = 0; node < graph->count[ITEM_NODE]; node++)
        if (!strcmp(graph->items[ITEM_NODE][node].name.text, name))
            return node;
    return NO_ITEM;
}

/* Returns true if `edge` runs from `source` to `target`, in either direction if it is bidirectional. */
static bool connects_nodes(const RuleItem *edge, int source, int target) {
    return (edge->end[0] == source && edge->end[1] == target) ||
           (edge->bidirectional && edge->end[0] == target && edge->end[1] == source);
}

static bool check_edge(const RuleChecker *checker, const RuleGraph *graph, RuleItem *edge) {
    for (int end = 0; end < 2; end++) {
        const Gp2Identifier *name = &edge->end_names[end];
        if ((edge->end[end] = rule_graph_find_node(graph, name->text)) == NO_ITEM)
            return REPORT_ERROR(checker, name->offset, "this side of the rule has no node %s; add it",
                                name->text);
    }
    for (const RuleItem *other = graph->items[ITEM_EDGE]; edge->bidirectional && other < edge; other++)
        if (other->bidirectional && connects_nodes(other, edge->end[0], edge->end[1]))
            return REPORT_ERROR(checker, edge->name.offset,
                                "two bidirectional edges join these nodes; give one of them a direction");
    return true;
}

static bool check_graph(const RuleChecker *checker, const RuleGraph *graph) {
    for (int index = 0; index < graph->count[ITEM_NODE]; index++) {
        const RuleItem *node = &graph->items[ITEM_NODE][index];
        if (rule_graph_find_node(graph, node->name.text) != index)
            return REPORT_ERROR(checker, node->name.offset,
                                "this side of the rule has a node %s already; rename one", node->name.text);
        if (node->label->mark == MARK_DASHED)
            return REPORT_ERROR(checker, node->label->offset,
                                "only an edge can be dashed; give the node a colour");
    }
    for (int index = 0; index < graph->count[ITEM_EDGE]; index++)
        if (!check_edge(checker, graph, &graph->items[ITEM_EDGE][index]))
            return false;
    return true;
}

static void pair_items(GraphRule *rule, ItemKind kind, int left, int right) {
    rule->left.items[kind][left].partner = right;
    rule->right.items[kind][right].partner = left;
}

static bool pair_nodes(const RuleChecker *checker) {
    GraphRule *rule = checker->rule;
    for (guint index = 0; index < rule->interface->len; index++) {
        const Gp2Formula *node = rule->interface->pdata[index];
        int left = rule_graph_find_node(&rule->left, node->text);
        int right = rule_graph_find_node(&rule->right, node->text);
        if (left == NO_ITEM || right == NO_ITEM)
            return REPORT_ERROR(checker, node->offset,
                                "the interface node %s is missing from the %s graph; add it there",
                                node->text, left == NO_ITEM ? "left" : "right");
        pair_items(rule, ITEM_NODE, left, right);
    }
    return true;
}

/* Scores `left` as the edge that `right` preserves; 0 if it cannot be. Ids only break ties, because GP 2
 * pairs edges by their endpoints and allows duplicate ids. */
static int score_edge_pair(const GraphRule *rule, const RuleItem *left, const RuleItem *right) {
    const RuleItem *nodes = rule->right.items[ITEM_NODE];
    int source = nodes[right->end[0]].partner, target = nodes[right->end[1]].partner;
    bool has_same_endpoints = right->bidirectional
                                  ? left->bidirectional && connects_nodes(left, source, target)
                                  : left->end[0] == source && left->end[1] == target;
    if (!has_same_endpoints || left->partner != NO_ITEM)
        return 0;
    return 1 + (left->bidirectional == right->bidirectional) + 2 * !strcmp(left->name.text, right->name.text);
}

static void pair_edges(GraphRule *rule, bool bidirectional) {
    for (int score = 4; score > 0; score--)
        for (int right = 0; right < rule->right.count[ITEM_EDGE]; right++) {
            const RuleItem *edge = &rule->right.items[ITEM_EDGE][right];
            for (int left = 0; left < rule->left.count[ITEM_EDGE]; left++)
                if (edge->partner == NO_ITEM && edge->bidirectional == bidirectional &&
                    score_edge_pair(rule, &rule->left.items[ITEM_EDGE][left], edge) == score)
                    pair_items(rule, ITEM_EDGE, left, right);
        }
}

/* Returns the left-hand item whose mark `item` keeps. An edge with new endpoints uses the left-hand edge with
 * the same id. */
static int find_mark_source(const GraphRule *rule, ItemKind kind, const RuleItem *item) {
    const RuleItem *left = rule->left.items[kind];
    if (item->partner != NO_ITEM && left[item->partner].label->mark == MARK_ANY)
        return item->partner;
    for (int edge = 0; kind == ITEM_EDGE && edge < rule->left.count[kind]; edge++)
        if (left[edge].label->mark == MARK_ANY && !strcmp(left[edge].name.text, item->name.text))
            return edge;
    return NO_ITEM;
}

static bool formulas_equal(const Gp2Formula *one, const Gp2Formula *other) {
    if (one->kind != other->kind || one->part_count != other->part_count)
        return false;
    for (int part = 0; part < one->part_count; part++)
        if (!formulas_equal(one->parts[part], other->parts[part]))
            return false;
    return one->kind == FORMULA_INTEGER ? one->number == other->number : !g_strcmp0(one->text, other->text);
}

static bool check_right_item(const RuleChecker *checker, ItemKind kind, RuleItem *item) {
    const GraphRule *rule = checker->rule;
    if (item->bidirectional && item->partner == NO_ITEM)
        return REPORT_ERROR(checker, item->name.offset,
                            "(B) on the right needs a (B) edge between the same interface nodes on the left");
    if (item->label->mark == MARK_ANY && (item->mark_source = find_mark_source(rule, kind, item)) == NO_ITEM)
        return REPORT_ERROR(
            checker, item->name.offset,
            "`any` on the right keeps a mark, so %s must be preserved and marked `any` on the left",
            item->name.text);
    item->same_list =
        item->partner != NO_ITEM && formulas_equal(rule->left.items[kind][item->partner].label, item->label);
    return true;
}

bool check_rule(const GraphProgram *program, GraphRule *rule, GError **error) {
    RuleChecker checker = {program, rule, error};
    if (!check_graph(&checker, &rule->left) || !check_graph(&checker, &rule->right) || !pair_nodes(&checker))
        return false;
    pair_edges(rule, true);
    pair_edges(rule, false);
    for (ItemKind kind = ITEM_NODE; kind <= ITEM_EDGE; kind++)
        for (int index = 0; index < rule->right.count[kind]; index++)
            if (!check_right_item(&checker, kind, &rule->right.items[kind][index]))
                return false;
    return type_check_rule(program, rule, error);
}

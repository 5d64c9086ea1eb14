#include "graph/rewriting/apply.h"

/* An evaluated right-hand label, as a range of evaluator->atoms. */
typedef struct {
    uint32_t start, size;
    Mark mark;
} EvaluatedLabel;

static EvaluatedLabel evaluate_label(RuleEvaluator *evaluator, const RuleMatch *match, ItemKind kind,
                                     const RuleItem *item) {
    EvaluatedLabel label = {evaluator->atoms->len, 0, item->label->mark};
    if (label.mark == MARK_ANY)
        label.mark = host_get_item(evaluator->host, kind, match->items[kind][item->mark_source])->mark;
    if (!item->same_list)
        evaluate_list(evaluator, match, item->label);
    label.size = evaluator->atoms->len - label.start;
    return label;
}

static void delete_unpreserved_items(Journal *journal, const GraphRule *rule, const RuleMatch *match,
                                     ItemKind kind) {
    for (int index = 0; index < rule->left.count[kind]; index++)
        if (rule->left.items[kind][index].partner == NO_ITEM)
            journal_remove(journal, kind, match->items[kind][index]);
}

static void update_preserved_item(Journal *journal, const GraphRule *rule, ItemKind kind,
                                  const RuleItem *item, int32_t image, ByteSlice atoms, Mark mark) {
    if (!item->same_list)
        journal_set_list(journal, kind, image, atoms);
    journal_set_mark(journal, kind, image, mark);
    if (item->root != rule->left.items[kind][item->partner].root)
        journal_set_root(journal, image, item->root);
}

void apply_rule(RuleEvaluator *evaluator, Journal *journal, const GraphRule *rule, const RuleMatch *match) {
    /* Variable values point into the host graph, so all labels are evaluated before the first edit. */
    EvaluatedLabel labels[2][MAX_RULE_ITEMS];
    g_string_truncate(evaluator->atoms, 0);
    for (ItemKind kind = ITEM_NODE; kind <= ITEM_EDGE; kind++)
        for (int index = 0; index < rule->right.count[kind]; index++)
            labels[kind][index] = evaluate_label(evaluator, match, kind, &rule->right.items[kind][index]);
    if (evaluator->halt)
        return;
    delete_unpreserved_items(journal, rule, match, ITEM_EDGE);
    delete_unpreserved_items(journal, rule, match, ITEM_NODE);
    int32_t nodes[MAX_RULE_ITEMS];
    for (ItemKind kind = ITEM_NODE; kind <= ITEM_EDGE; kind++)
        for (int index = 0; index < rule->right.count[kind]; index++) {
            const RuleItem *item = &rule->right.items[kind][index];
            const EvaluatedLabel *label = &labels[kind][index];
            ByteSlice atoms = {evaluator->atoms->str + label->start, label->size};
            int32_t image = item->partner == NO_ITEM ? NO_ITEM : match->items[kind][item->partner];
            if (image != NO_ITEM)
                update_preserved_item(journal, rule, kind, item, image, atoms, label->mark);
            else if (kind == ITEM_NODE)
                image = journal_add_node(journal, atoms, label->mark, item->root);
            else
                journal_add_edge(journal, nodes[item->end[0]], nodes[item->end[1]], atoms, label->mark);
            if (kind == ITEM_NODE)
                nodes[index] = image;
        }
}

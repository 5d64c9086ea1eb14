#include "planning/decision_tree/tree.h"

#include <math.h>
#include <stdlib.h>

void tree_free(DecisionTree *tree) {
    g_array_unref(tree->nodes);
    g_free(tree);
}

static int compare_outcome(const void *outcome, const void *node) {
    uint32_t key = *(const uint32_t *)outcome, found = ((const DecisionNode *)node)->outcome;
    return (key > found) - (key < found);
}

static const DecisionNode *find_child(const DecisionTree *tree, const DecisionNode *node,
                                      const Dataset *dataset, size_t row) {
    const Attribute *attribute = &dataset->attributes[node->attribute];
    double value = attribute->values[row];
    uint32_t outcome;
    if (attribute->categories)
        outcome = isnan(value) ? UINT32_MAX : (uint32_t)value;
    else
        outcome = isnan(value) ? BRANCH_MISSING : value <= node->threshold ? BRANCH_AT_MOST : BRANCH_ABOVE;
    return bsearch(&outcome, tree_get_node(tree, node->first_child), node->children, sizeof *node,
                   compare_outcome);
}

uint32_t tree_classify(const DecisionTree *tree, const Dataset *dataset, size_t row) {
    /* A deep tree reads most cells of the row, and each would otherwise be a serial cache miss. */
    for (size_t index = 0; dataset->count <= tree->depth && index < dataset->count; index++)
        __builtin_prefetch(&dataset->attributes[index].values[row]);
    const DecisionNode *node = tree_get_node(tree, 0);
    for (const DecisionNode *next; node->children && (next = find_child(tree, node, dataset, row));)
        node = next;
    return node->majority;
}

void append_threshold(GString *text, double threshold) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", threshold), nullptr) != threshold)
        g_ascii_dtostr(digits, sizeof digits, threshold);
    g_string_append(text, digits);
}

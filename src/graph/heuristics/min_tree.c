#include "graph/heuristics/min_tree.h"

MinTree min_tree_new(int count) {
    size_t leaf_count = (size_t)1 << g_bit_storage(MAX(count, 2) - 1);
    int64_t *nodes = g_new(int64_t, 2 * leaf_count);
    for (size_t node = 0; node < 2 * leaf_count; node++)
        nodes[node] = MIN_TREE_ABSENT;
    return (MinTree){leaf_count, nodes, nodes + leaf_count};
}

void min_tree_clear(MinTree *tree) {
    g_free(tree->nodes);
}

void min_tree_rebuild(MinTree *tree) {
    for (size_t node = tree->leaf_count - 1; node > 0; node--)
        tree->nodes[node] = MIN(tree->nodes[2 * node], tree->nodes[2 * node + 1]);
}

/* A tournament tree: maps each item to a key and finds the item with the minimum key, the lowest item on
 * ties. An update that changes no winner takes O(1) time. */
#ifndef METAPHI_GRAPH_HEURISTICS_MIN_TREE_H
#define METAPHI_GRAPH_HEURISTICS_MIN_TREE_H

#include <glib.h>
#include <stdint.h>

#define MIN_TREE_ABSENT INT64_MAX

typedef struct {
    size_t leaf_count; /* a power of two */
    int64_t *nodes;    /* node i holds the minimum of its children 2i and 2i + 1; the root is 1 */
    int64_t *keys;     /* the leaves, by item; after writing here, call min_tree_rebuild */
} MinTree;

/* Every key is initially MIN_TREE_ABSENT. */
MinTree min_tree_new(int count);
void min_tree_clear(MinTree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MinTree, min_tree_clear)

void min_tree_rebuild(MinTree *tree);

static inline void min_tree_set(MinTree *tree, int item, int64_t key) {
    for (size_t node = tree->leaf_count + item; tree->nodes[node] != key; node /= 2) {
        tree->nodes[node] = key;
        if (node == 1)
            break;
        key = MIN(key, tree->nodes[node ^ 1]);
    }
}

static inline int64_t min_tree_get_min_key(const MinTree *tree) {
    return tree->nodes[1];
}

/* Takes O(log n) time. */
static inline int min_tree_get_min_item(const MinTree *tree) {
    size_t node = 1;
    while (node < tree->leaf_count)
        node = 2 * node + (tree->nodes[2 * node] != tree->nodes[1]);
    return (int)(node - tree->leaf_count);
}

#endif

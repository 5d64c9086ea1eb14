/* Union-find over the numbers from 0, by size and with path halving. */
#ifndef METAPHI_GRAPH_CORE_DISJOINT_SETS_H
#define METAPHI_GRAPH_CORE_DISJOINT_SETS_H

#include <glib.h>
#include <string.h>

typedef struct {
    int *parents; /* the parent or, at a set's representative, minus the set's size; owned */
} DisjointSets;

static inline DisjointSets disjoint_sets_new(int count) {
    return (DisjointSets){memset(g_new(int, count + 1), -1, count * sizeof(int))};
}

static inline void disjoint_sets_clear(DisjointSets *sets) {
    g_free(sets->parents);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DisjointSets, disjoint_sets_clear)

static inline int disjoint_sets_find(DisjointSets *sets, int item) {
    for (int *parents = sets->parents; parents[item] >= 0; item = parents[item])
        if (parents[parents[item]] >= 0)
            parents[item] = parents[parents[item]];
    return item;
}

/* Returns true if `one` and `other` were in different sets. */
static inline bool disjoint_sets_union(DisjointSets *sets, int one, int other) {
    one = disjoint_sets_find(sets, one);
    other = disjoint_sets_find(sets, other);
    if (one == other)
        return false;
    int larger = sets->parents[one] < sets->parents[other] ? one : other, smaller = one + other - larger;
    sets->parents[larger] += sets->parents[smaller];
    sets->parents[smaller] = larger;
    return true;
}

#endif

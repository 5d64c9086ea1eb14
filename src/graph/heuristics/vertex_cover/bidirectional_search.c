#include "graph/heuristics/vertex_cover/bidirectional_search.h"

/* With more roots, the phases of relaxation.c, which share their visited marks, are faster. */
constexpr int MAX_ROOT_COUNT = 16;

/* A forest of alternating paths, from the unmatched copies on one side of the double cover. */
typedef struct {
    int *mates;
    int roots[MAX_ROOT_COUNT];
    int64_t *visited; /* by copy: the last search that reached it */
    int *parents;     /* by copy: the copy from which that search reached its mate */
    int *queue;
    int next, count;
} AlternatingForest;

struct BidirectionalSearch {
    const Graph *graph;
    AlternatingForest sides[2];
    int root_count;
    int64_t search_id, ticks;
};

BidirectionalSearch *bidirectional_search_new(const Graph *graph) {
    int capacity = graph->vertex_count + 1;
    BidirectionalSearch *search = g_new0(BidirectionalSearch, 1);
    search->graph = graph;
    for (int side = 0; side < 2; side++)
        search->sides[side] = (AlternatingForest){.visited = g_new0(int64_t, capacity),
                                                  .parents = g_new(int, capacity),
                                                  .queue = g_new(int, capacity)};
    return search;
}

void bidirectional_search_free(BidirectionalSearch *search) {
    for (int side = 0; side < 2; side++) {
        g_free(search->sides[side].visited);
        g_free(search->sides[side].parents);
        g_free(search->sides[side].queue);
    }
    g_free(search);
}

void record_unmatched_mates(BidirectionalSearch *search, const Matching *matching, int vertex) {
    for (int side = 0; side < 2 && search->root_count < MAX_ROOT_COUNT; side++)
        search->sides[!side].roots[search->root_count] =
            matching->mates[side * search->graph->vertex_count + vertex];
    search->root_count++;
}

static void enqueue_roots(const BidirectionalSearch *search, AlternatingForest *forest) {
    forest->next = forest->count = 0;
    for (const int *root = forest->roots; root < forest->roots + search->root_count; root++)
        if (*root >= 0 && forest->mates[*root] == UNMATCHED)
            forest->visited[forest->queue[forest->count++] = *root] = search->search_id;
}

/* Matches `copy` with `mate`, and flips the alternating path from `copy` to its root. */
static void flip_path(AlternatingForest *own, AlternatingForest *other, int copy, int mate) {
    for (;; copy = own->parents[copy]) {
        int released = own->mates[copy];
        own->mates[copy] = mate;
        other->mates[mate] = copy;
        if ((mate = released) == UNMATCHED)
            return;
    }
}

/* Expands the next queued copy of `own`. If that completes an augmenting path, augments and returns true. */
static bool expand_forest(BidirectionalSearch *search, AlternatingForest *own, AlternatingForest *other) {
    int copy = own->queue[own->next++];
    search->ticks += 1 + graph_get_degree(search->graph, copy);
    FOR_EACH_ARC(arc, search->graph, copy) {
        int neighbour = search->graph->neighbours[arc], mate = other->mates[neighbour];
        if (mate == UNMATCHED || other->visited[neighbour] == search->search_id) {
            flip_path(own, other, copy, neighbour);
            if (mate != UNMATCHED)
                flip_path(other, own, other->parents[neighbour], mate);
            return true;
        }
        if (mate != TAKEN && own->visited[mate] != search->search_id) {
            own->visited[own->queue[own->count++] = mate] = search->search_id;
            own->parents[mate] = copy;
        }
    }
    return false;
}

static bool find_augmenting_path(BidirectionalSearch *search) {
    AlternatingForest *left = &search->sides[0], *right = &search->sides[1];
    search->search_id++;
    enqueue_roots(search, left);
    enqueue_roots(search, right);
    while (left->next < left->count && right->next < right->count)
        if (left->count <= right->count ? expand_forest(search, left, right)
                                        : expand_forest(search, right, left))
            return true;
    return false;
}

int64_t repair_matching(BidirectionalSearch *search, Matching *matching) {
    search->ticks = 0;
    for (int side = 0; side < 2; side++)
        search->sides[side].mates = matching->mates + side * search->graph->vertex_count;
    while (search->root_count <= MAX_ROOT_COUNT && find_augmenting_path(search))
        matching->size++;
    search->root_count = 0;
    return search->ticks;
}

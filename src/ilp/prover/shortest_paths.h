/* Shortest paths to the goal, in a graph where each vertex has a cost for going directly to the goal. */
#ifndef METAPHI_ILP_PROVER_SHORTEST_PATHS_H
#define METAPHI_ILP_PROVER_SHORTEST_PATHS_H

#include "ilp/model/options.h"
#include "support/util/heap.h"

#include <stdint.h>

typedef struct {
    uint32_t from, to;
    double cost;
} Arc;

/* The direct step to the goal counts as an action, unless its cost is 0. */
typedef struct {
    double exit_cost;                  /* input: the cost of the direct step */
    double min_cost;                   /* the minimum cost of any path */
    float within[MAX_COUNTED_ACTIONS]; /* the same with at most `index` actions, rounded down */
} GoalDistance;

void compute_goal_distances(GoalDistance *vertices, uint32_t count, const Arc *arcs, size_t arc_count);

/* An entry of the priority queue of Dijkstra's algorithm. Ties go to the lower `vertex`. */
typedef struct {
    double cost;
    uint32_t vertex;
} QueueEntry;

static inline bool has_priority(const QueueEntry *one, const QueueEntry *other) {
    return one->cost != other->cost ? one->cost < other->cost : one->vertex < other->vertex;
}

DEFINE_HEAP(VertexQueue, queue, QueueEntry, has_priority)

#endif

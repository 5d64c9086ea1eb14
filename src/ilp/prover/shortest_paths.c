#include "ilp/prover/shortest_paths.h"

#include <math.h>

/* The arcs into vertex v are those from starts[v] to starts[v + 1]. */
typedef struct {
    GoalDistance *vertices;
    uint32_t count;
    size_t *starts;
    Arc *arcs;
} ReverseGraph;

static float round_down(double cost) {
    float nearest = (float)cost;
    return nearest > cost ? nextafterf(nearest, 0) : nearest;
}

/* Bellman-Ford for `within`: each round adds one action, and relaxes the arcs into improved vertices. */
static void compute_bounded_distances(const ReverseGraph *graph) {
    g_autofree uint32_t *changed = g_new0(uint32_t, graph->count);
    g_autofree float *previous = g_new(float, graph->count), *current = g_new(float, graph->count);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        previous[vertex] = INFINITY;
        current[vertex] = graph->vertices[vertex].exit_cost == 0 ? 0 : INFINITY;
    }
    for (int actions = 0; actions < MAX_COUNTED_ACTIONS; actions++) {
        size_t changed_count = 0;
        for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
            changed[changed_count] = vertex;
            changed_count += current[vertex] < previous[vertex];
            graph->vertices[vertex].within[actions] = previous[vertex] = current[vertex];
            if (actions == 0)
                current[vertex] = round_down(graph->vertices[vertex].exit_cost);
        }
        for (const uint32_t *to = changed; to < changed + changed_count; to++)
            for (const Arc *arc = graph->arcs + graph->starts[*to];
                 arc < graph->arcs + graph->starts[*to + 1]; arc++)
                if (previous[*to] + arc->cost < current[arc->from])
                    current[arc->from] = round_down(previous[*to] + arc->cost);
    }
}

/* Dijkstra's algorithm, backwards from the exits. */
static void compute_distances(const ReverseGraph *graph) {
    GoalDistance *vertices = graph->vertices;
    VertexQueue queue = {g_new0(QueueEntry, graph->count + 1), .capacity = graph->count + 1};
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        if ((vertices[vertex].min_cost = vertices[vertex].exit_cost) < INFINITY)
            queue_push(&queue, (QueueEntry){vertices[vertex].exit_cost, vertex});
    while (queue.count) {
        QueueEntry next = queue_pop(&queue);
        if (next.cost > vertices[next.vertex].min_cost)
            continue;
        for (const Arc *arc = graph->arcs + graph->starts[next.vertex];
             arc < graph->arcs + graph->starts[next.vertex + 1]; arc++)
            if (next.cost + arc->cost < vertices[arc->from].min_cost) {
                vertices[arc->from].min_cost = next.cost + arc->cost;
                queue_push(&queue, (QueueEntry){next.cost + arc->cost, arc->from});
            }
    }
    g_free(queue.items);
}

void compute_goal_distances(GoalDistance *vertices, uint32_t count, const Arc *arcs, size_t arc_count) {
    g_autofree size_t *starts = g_new0(size_t, count + 1);
    g_autofree Arc *sorted = g_new0(Arc, arc_count + 1);
    for (size_t index = 0; index < arc_count; index++)
        starts[arcs[index].to]++;
    for (uint32_t vertex = 1; vertex <= count; vertex++)
        starts[vertex] += starts[vertex - 1];
    for (size_t index = 0; index < arc_count; index++)
        sorted[--starts[arcs[index].to]] = arcs[index];
    ReverseGraph graph = {vertices, count, starts, sorted};
    compute_distances(&graph);
    compute_bounded_distances(&graph);
}

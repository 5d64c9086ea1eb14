#include "graph/heuristics/vertex_cover/improve.h"

static void drop_if_redundant(ResidualGraph *residual, const int *outside_counts, int vertex) {
    if (residual->taken[vertex] & (outside_counts[vertex] == 0))
        residual_flip(residual, vertex);
}

bool prune_cover(ResidualGraph *residual) {
    const int *outside_counts = residual_get_outside_counts(residual);
    int initial_size = residual->size;
    for (int vertex = 0; vertex < residual->graph->vertex_count; vertex++)
        drop_if_redundant(residual, outside_counts, vertex);
    return residual->size < initial_size;
}

/* Finds two non-adjacent neighbours of `vertex` that have no other neighbour outside the cover. `candidates`
 * is scratch space. */
static bool find_pair(ResidualGraph *residual, const int *outside_counts, int vertex, int *candidates,
                      int pair[2]) {
    int count = 0;
    FOR_EACH_ARC(arc, residual->graph, vertex) {
        int neighbour = candidates[count] = residual->graph->neighbours[arc];
        count += outside_counts[neighbour] == 1;
    }
    residual->run->evaluations += graph_get_degree(residual->graph, vertex);
    for (int second = 1; second < count; second++)
        for (int first = 0; first < second; first++) {
            residual->run->evaluations++;
            if (graph_find_edge(residual->graph, pair[0] = candidates[first], pair[1] = candidates[second]) <
                0)
                return true;
        }
    return false;
}

bool swap_cover(ResidualGraph *residual) {
    const Graph *graph = residual->graph;
    int initial_size = residual->size, pair[2];
    prune_cover(residual);
    const int *outside_counts = residual_get_outside_counts(residual);
    g_autofree int *candidates = g_new0(int, graph->vertex_count + 1);
    for (int size = -1; size != residual->size && !run_is_timed_out(residual->run);) {
        size = residual->size;
        for (int vertex = 0; vertex < graph->vertex_count; vertex++) {
            if (residual->taken[vertex] || !find_pair(residual, outside_counts, vertex, candidates, pair))
                continue;
            residual_flip(residual, vertex);
            residual_flip(residual, pair[0]);
            residual_flip(residual, pair[1]);
            FOR_EACH_ARC(arc, graph, vertex)
            drop_if_redundant(residual, outside_counts, graph->neighbours[arc]);
        }
    }
    return residual->size < initial_size;
}

bool shift_cover(ResidualGraph *residual) {
    const Graph *graph = residual->graph;
    const int *outside_counts = residual_get_outside_counts(residual);
    g_autofree int *order = g_new0(int, graph->vertex_count + 1);
    int count = 0;
    bool changed = false;
    for (int vertex = 0; vertex < graph->vertex_count; vertex++) {
        order[count] = vertex;
        count += residual->taken[vertex];
    }
    for (; count > 0; count--) {
        int *drawn = &order[random_below(&residual->run->random, count)], vertex = *drawn;
        *drawn = order[count - 1];
        if (outside_counts[vertex] != 1)
            continue;
        int arc = graph->offsets[vertex];
        while (residual->taken[graph->neighbours[arc]])
            arc++;
        residual_flip(residual, graph->neighbours[arc]);
        residual_flip(residual, vertex);
        changed = true;
    }
    return changed;
}

#include "graph/heuristics/vertex_cover/bound.h"

#include "graph/heuristics/vertex_cover/relaxation.h"

constexpr int MAX_LP_EDGES = 300000;

/* A cover omits at most one vertex of each clique. Each vertex is added greedily to the largest possible
 * clique. */
static int compute_clique_bound(const Graph *graph) {
    int count = graph->vertex_count, clique_count = 0;
    g_autofree int *clique_of = g_new0(int, count + 1), *sizes = g_new0(int, count + 1);
    g_autofree int *adjacent_counts = g_new0(int, count + 1);
    for (int vertex = 0; vertex < count; vertex++) {
        int best = clique_count, end = graph->offsets[vertex];
        for (; end < graph->offsets[vertex + 1] && graph->neighbours[end] < vertex; end++) {
            int clique = clique_of[graph->neighbours[end]];
            if (++adjacent_counts[clique] == sizes[clique] && sizes[clique] > sizes[best])
                best = clique;
        }
        for (int arc = graph->offsets[vertex]; arc < end; arc++)
            adjacent_counts[clique_of[graph->neighbours[arc]]] = 0;
        clique_count += best == clique_count;
        clique_of[vertex] = best;
        sizes[best]++;
    }
    return count - clique_count;
}

int64_t compute_cover_lower_bound(const Graph *graph) {
    int bound = compute_clique_bound(graph);
    if (2 * bound >= graph->vertex_count || graph->edge_count > MAX_LP_EDGES)
        return bound;
    int lp_bound = (compute_doubled_lp_value(graph) + 1) / 2;
    return MAX(bound, lp_bound);
}

#include "graph/core/igraph_module.h"
#include "graph/heuristics/max_leaf/heuristics.h"

/* Cut vertices are inner vertices, and k inner vertices with degree sum d span at most d - k + 2 vertices. */
int64_t compute_leaf_upper_bound(const Graph *graph) {
    int count = graph->vertex_count;
    if (count < 3)
        return count == 2 ? 2 : 0;
    g_autofree int *cut_vertices = g_new(int, count);
    int cut_count = get_igraph_module()->find_cut_vertices(graph, cut_vertices);
    g_autofree int *degree_histogram = g_new0(int, count);
    for (int vertex = 0; vertex < count; vertex++)
        degree_histogram[graph_get_degree(graph, vertex)]++;
    int64_t inner_count = 0, reached = 2;
    for (; inner_count < cut_count; inner_count++) {
        int degree = graph_get_degree(graph, cut_vertices[inner_count]);
        degree_histogram[degree]--;
        reached += degree - 1;
    }
    for (int degree = count - 1; degree > 1; degree--)
        for (; reached < count && degree_histogram[degree] > 0; degree_histogram[degree]--, inner_count++)
            reached += degree - 1;
    return count - inner_count;
}

#include "graph/heuristics/min_cut/multigraph.h"

Multigraph multigraph_new(HeuristicRun *run) {
    const Graph *graph = run->graph;
    Multigraph copy = {run, graph->vertex_count, graph->edge_count,
                       g_memdup2(graph->edges, graph->edge_count * sizeof(Edge)),
                       g_new(int, graph->vertex_count)};
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        copy.image[vertex] = vertex;
    return copy;
}

void multigraph_clear(Multigraph *graph) {
    g_free(graph->edges);
    g_free(graph->image);
}

void multigraph_contract(Multigraph *graph, DisjointSets *sets) {
    g_autofree int *new_indices = g_new0(int, graph->vertex_count);
    int count = 0, kept_count = 0;
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        if (disjoint_sets_find(sets, vertex) == vertex)
            new_indices[vertex] = count++;
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        new_indices[vertex] = new_indices[disjoint_sets_find(sets, vertex)];
    for (int index = 0; index < graph->edge_count; index++) {
        Edge edge = graph->edges[kept_count] =
            (Edge){new_indices[graph->edges[index].from], new_indices[graph->edges[index].to]};
        kept_count += edge.from != edge.to;
    }
    for (int vertex = 0; vertex < graph->run->graph->vertex_count; vertex++)
        graph->image[vertex] = new_indices[graph->image[vertex]];
    graph->vertex_count = count;
    graph->edge_count = kept_count;
}

void multigraph_record_cut(const Multigraph *graph, const bool *side, int64_t size) {
    for (int vertex = 0; vertex < graph->run->graph->vertex_count; vertex++)
        graph->run->chosen[vertex] = side[graph->image[vertex]];
    run_record_value(graph->run, size);
}

AdjacencyLists adjacency_lists_new(int vertex_count, const Edge *edges, int edge_count) {
    int *offsets = g_new0(int, vertex_count + 1), *neighbours = g_new(int, 2 * (size_t)edge_count);
    for (int index = 0; index < edge_count; index++) {
        offsets[edges[index].from]++;
        offsets[edges[index].to]++;
    }
    for (int vertex = 0; vertex < vertex_count; vertex++)
        offsets[vertex + 1] += offsets[vertex];
    for (int index = 0; index < edge_count; index++) {
        neighbours[--offsets[edges[index].from]] = edges[index].to;
        neighbours[--offsets[edges[index].to]] = edges[index].from;
    }
    return (AdjacencyLists){offsets, neighbours};
}

void adjacency_lists_clear(AdjacencyLists *adjacency) {
    g_free(adjacency->offsets);
    g_free(adjacency->neighbours);
}

#include "graph/heuristics/max_leaf/spanning_tree.h"

static void root_at_first_vertex(SpanningTree *tree) {
    const Graph *graph = tree->graph;
    int *queue = tree->paths[0], count = 1;
    queue[0] = 0;
    tree->vertices[0] = (TreeVertex){.parent = -1, .edge = -1};
    for (int i = 0; i < count; i++) {
        TreeVertex *vertex = &tree->vertices[queue[i]];
        FOR_EACH_ARC(arc, graph, queue[i]) {
            int edge = graph->incident[arc];
            vertex->degree += tree->chosen[edge];
            if (tree->chosen[edge] && edge != vertex->edge) {
                queue[count++] = graph->neighbours[arc];
                tree->vertices[graph->neighbours[arc]] = (TreeVertex){.parent = queue[i], .edge = edge};
            }
        }
        tree->leaves += vertex->degree == 1;
    }
}

SpanningTree *spanning_tree_new(HeuristicRun *run) {
    const Graph *graph = run->graph;
    SpanningTree *tree = g_new(SpanningTree, 1);
    *tree = (SpanningTree){.graph = graph,
                           .chosen = run->chosen,
                           .vertices = g_new0(TreeVertex, graph->vertex_count),
                           .non_tree_edges = g_new(int, graph->edge_count + 1),
                           .non_tree_edge_indices = g_new(int, graph->edge_count + 1),
                           .paths = {g_new(int, graph->vertex_count), g_new(int, graph->vertex_count)}};
    root_at_first_vertex(tree);
    for (int edge = 0; edge < graph->edge_count; edge++)
        if (!run->chosen[edge]) {
            tree->non_tree_edge_indices[edge] = tree->non_tree_edge_count;
            tree->non_tree_edges[tree->non_tree_edge_count++] = edge;
        }
    return tree;
}

void spanning_tree_free(SpanningTree *tree) {
    g_free(tree->vertices);
    g_free(tree->non_tree_edges);
    g_free(tree->non_tree_edge_indices);
    g_free(tree->paths[0]);
    g_free(tree->paths[1]);
    g_free(tree);
}

/* The two endpoints ascend alternately until one reaches a vertex that the other has visited, so no depths
 * are needed. */
int spanning_tree_find_cycle(SpanningTree *tree, int edge) {
    int current[2] = {tree->graph->edges[edge].from, tree->graph->edges[edge].to}, lengths[2] = {0, 0};
    int64_t visit = ++tree->visits;
    for (;;)
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++) {
            if (current[side] < 0)
                continue;
            TreeVertex *vertex = &tree->vertices[current[side]];
            if (vertex->visited == visit) {
                tree->lengths[side] = lengths[side];
                tree->lengths[!side] = vertex->index;
                return lengths[side] + vertex->index;
            }
            vertex->visited = visit;
            vertex->index = lengths[side];
            tree->paths[side][lengths[side]++] = current[side];
            current[side] = vertex->parent;
        }
}

EdgeExchange spanning_tree_get_exchange(const SpanningTree *tree, int edge, int index) {
    int side = index >= tree->lengths[0];
    return (EdgeExchange){edge, tree->paths[side][0], tree->paths[side][index - side * tree->lengths[0]]};
}

static void change_degree(SpanningTree *tree, int vertex, int change) {
    int *degree = &tree->vertices[vertex].degree;
    tree->leaves += (*degree + change == 1) - (*degree == 1);
    *degree += change;
}

static void set_edge(SpanningTree *tree, int edge, bool chosen) {
    tree->chosen[edge] = chosen;
    change_degree(tree, tree->graph->edges[edge].from, chosen ? 1 : -1);
    change_degree(tree, tree->graph->edges[edge].to, chosen ? 1 : -1);
}

EdgeExchange spanning_tree_exchange(SpanningTree *tree, EdgeExchange exchange) {
    Edge ends = tree->graph->edges[exchange.edge];
    int edge = exchange.edge, parent = ends.from ^ ends.to ^ exchange.lower;
    /* Reverse the path from `lower` to `upper`. */
    for (int current = exchange.lower; parent != exchange.upper;) {
        TreeVertex before = tree->vertices[current];
        tree->vertices[current].parent = parent;
        tree->vertices[current].edge = edge;
        parent = current;
        current = before.parent;
        edge = before.edge;
    }
    set_edge(tree, exchange.edge, true);
    set_edge(tree, edge, false);
    tree->non_tree_edge_indices[edge] = tree->non_tree_edge_indices[exchange.edge];
    tree->non_tree_edges[tree->non_tree_edge_indices[edge]] = edge;
    return (EdgeExchange){edge, exchange.upper, exchange.lower};
}

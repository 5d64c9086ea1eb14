#include "graph/heuristics/problem.h"

#include "graph/heuristics/max_leaf/heuristics.h"

static const char *check_feasibility(const Graph *graph) {
    return graph->vertex_count == 0 ? "the graph has no vertex, so it has no spanning tree"
           : graph_label_components(graph, nullptr) > 1
               ? "the graph is not connected, so it has no spanning tree"
               : nullptr;
}

static int64_t evaluate_tree(const Graph *graph, const bool *chosen) {
    EdgeList *list = edge_list_new_simple(graph->vertex_count, "tree");
    for (int i = 0; i < graph->edge_count; i++)
        if (chosen[i])
            edge_list_add(list, graph->edges[i].from, graph->edges[i].to);
    g_autoptr(Graph) tree = graph_new(list);
    if (tree->edge_count != tree->vertex_count - 1 || graph_label_components(tree, nullptr) != 1)
        return UNKNOWN_VALUE;
    int64_t leaves = 0;
    for (int vertex = 0; vertex < tree->vertex_count; vertex++)
        leaves += graph_get_degree(tree, vertex) == 1;
    return leaves;
}

static const BuiltinHeuristic builtins[] = {
    {"default", .run = search_max_leaf_tree},
    {"local-search", search_max_leaf_tree, .accepts_initial_solution = true},
    {"generic-ea", run_generic_ea, .accepts_initial_solution = true},
    {"tree-ea", run_tree_ea, .accepts_initial_solution = true},
    {"tree-ea-strict", run_strict_tree_ea, .accepts_initial_solution = true},
    {"greedy", .run = build_greedy_tree},
    {"bfs", .run = build_breadth_first_tree},
    {"random", .run = build_random_tree},
    {0},
};

const GraphProblem max_leaf_problem = {
    .name = "max-leaf",
    .direction = HIGHER_WINS,
    .selects_edges = true,
    .solution_key = "edges",
    .value_key = "leaves",
    .bound_key = "upper_bound",
    .solution_noun = "spanning tree",
    .builtins = builtins,
    .check_feasibility = check_feasibility,
    .evaluate_solution = evaluate_tree,
    .compute_bound = compute_leaf_upper_bound,
    .family = "connected",
    .candidates = "random,bfs,greedy,generic-ea,tree-ea,default",
    .competitors = "random,bfs,greedy",
    .additions = "generic-ea,tree-ea,local-search",
};

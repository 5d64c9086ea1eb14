/* The minimum-cut problem: partition the vertices into two non-empty sets with the fewest edges between
 * them. */
#include "graph/heuristics/problem.h"

#include "graph/heuristics/min_cut/heuristics.h"

static const char *check_feasibility(const Graph *graph) {
    return graph->vertex_count < 2 ? "the graph has fewer than two vertices, so it has no cut" : nullptr;
}

static int64_t evaluate_cut(const Graph *graph, const bool *chosen) {
    int64_t size = 0, side_size = 0;
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        side_size += chosen[vertex];
    for (int index = 0; index < graph->edge_count; index++)
        size += chosen[graph->edges[index].from] != chosen[graph->edges[index].to];
    return side_size > 0 && side_size < graph->vertex_count ? size : UNKNOWN_VALUE;
}

static int64_t compute_connectivity_bound(const Graph *graph) {
    return graph_label_components(graph, nullptr) == 1;
}

/* If the sides are equal in size, chooses the one that contains vertex 0. */
static void choose_smaller_side(const Graph *graph, bool *chosen) {
    int count = graph->vertex_count, side_size = 0;
    for (int vertex = 0; vertex < count; vertex++)
        side_size += chosen[vertex];
    if (2 * side_size > count || (2 * side_size == count && !chosen[0]))
        for (int vertex = 0; vertex < count; vertex++)
            chosen[vertex] = !chosen[vertex];
}

static const BuiltinHeuristic builtins[] = {
    {"karger", .run = run_karger},
    {"contraction", .run = run_contraction},
    {"min-degree", .run = cut_min_degree_vertex},
    {0},
};

const GraphProblem min_cut_problem = {
    .name = "min-cut",
    .direction = LOWER_WINS,
    .solution_key = "side",
    .value_key = "size",
    .bound_key = "lower_bound",
    .solution_noun = "cut",
    .builtins = builtins,
    .check_feasibility = check_feasibility,
    .evaluate_solution = evaluate_cut,
    .normalise_solution = choose_smaller_side,
    .compute_bound = compute_connectivity_bound,
    .family = "connected",
    .candidates = "contraction,min-degree,karger",
    .competitors = "contraction,min-degree",
};

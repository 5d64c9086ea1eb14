#include "graph/heuristics/problem.h"

#include "graph/heuristics/vertex_cover/bound.h"
#include "graph/heuristics/vertex_cover/evolutionary.h"
#include "graph/heuristics/vertex_cover/search.h"

static int64_t evaluate_cover(const Graph *graph, const bool *chosen) {
    int64_t size = 0;
    for (int i = 0; i < graph->edge_count; i++)
        if (!(chosen[graph->edges[i].from] | chosen[graph->edges[i].to]))
            return UNKNOWN_VALUE;
    for (int i = 0; i < graph->loop_count; i++)
        if (!chosen[graph->loop_vertices[i]])
            return UNKNOWN_VALUE;
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        size += chosen[vertex];
    return size;
}

static const BuiltinHeuristic builtins[] = {
    {"default", .run = search_cover},
    {"local-search", search_cover_locally, .accepts_initial_solution = true},
    {"generic-ea", run_cover_ea, .accepts_initial_solution = true},
    {"semo", run_semo_f1_alternative, .max_vertex_count = MAX_SEMO_VERTICES},
    {"semo-standard", run_semo_f1_standard, .max_vertex_count = MAX_SEMO_VERTICES},
    {"semo-lp", run_semo_f2_alternative, .max_vertex_count = MAX_SEMO_LP_VERTICES},
    {"semo-lp-standard", run_semo_f2_standard, .max_vertex_count = MAX_SEMO_LP_VERTICES},
    {0},
};

const GraphProblem vertex_cover_problem = {
    .name = "vertex-cover",
    .direction = LOWER_WINS,
    .solution_key = "cover",
    .value_key = "size",
    .bound_key = "lower_bound",
    .solution_noun = "vertex cover",
    .builtins = builtins,
    .has_cover_rules = true,
    .evaluate_solution = evaluate_cover,
    .compute_bound = compute_cover_lower_bound,
    .family = "gnm",
    .candidates =
        "matching,random,greedy,min-degree,matching+prune,greedy+leaf+prune,generic-ea,semo,default",
    .competitors = "matching,random,greedy,min-degree",
    .additions = "leaf,dominance,lp,prune,swap",
};

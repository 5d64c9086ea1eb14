/* The graph optimisation problems on which heuristics are compared. Each is one GraphProblem constant, listed
 * in problem.c. */
#ifndef METAPHI_GRAPH_HEURISTICS_PROBLEM_H
#define METAPHI_GRAPH_HEURISTICS_PROBLEM_H

#include "graph/heuristics/run.h"
#include "support/stats/win_probability.h"

typedef struct {
    const char *name; /* nullptr terminates a table */
    /* Fills run->chosen and reports its value with run_record_value(). */
    void (*run)(HeuristicRun *run);
    bool accepts_initial_solution; /* can start from an earlier stage's solution, as in greedy+tree-ea */
    int max_vertex_count;          /* 0: unlimited */
} BuiltinHeuristic;

struct GraphProblem {
    const char *name;
    Direction direction;
    bool selects_edges; /* a solution is a set of edges rather than of vertices */
    /* The JSON keys of the solution, its value and the bound on that value. */
    const char *solution_key, *value_key, *bound_key;
    const char *solution_noun;        /* as in "this is not a vertex cover" */
    const BuiltinHeuristic *builtins; /* the strongest comes first */
    bool has_cover_rules;             /* the cover rules apply to this problem */
    /* Optional. Returns the reason why `graph` has no solution, or nullptr. */
    const char *(*check_feasibility)(const Graph *graph);
    /* Returns the value of `chosen`, or UNKNOWN_VALUE if it is not a solution. Shares no code with the
     * heuristics. */
    int64_t (*evaluate_solution)(const Graph *graph, const bool *chosen);
    /* Optional. Converts `chosen` to the canonical form that is printed. */
    void (*normalise_solution)(const Graph *graph, bool *chosen);
    /* Optional. Returns a bound on the optimum. */
    int64_t (*compute_bound)(const Graph *graph);
    /* Defaults: the graph family and the heuristics for `rank`; for `evolve`, the first version followed by
     * its competitors, and the additions to try (or nullptr). */
    const char *family, *candidates, *competitors, *additions;
};

extern const GraphProblem vertex_cover_problem, max_leaf_problem, min_cut_problem;

const GraphProblem *find_problem(const char *name, GError **error);

/* Returns nullptr if `problem` has no built-in called `name`. */
const BuiltinHeuristic *find_builtin(const GraphProblem *problem, const char *name);

/* Returns the length of a solution's `chosen` array: the edge count or the vertex count. */
static inline int problem_count_elements(const GraphProblem *problem, const Graph *graph) {
    return problem->selects_edges ? graph->edge_count : graph->vertex_count;
}

#endif

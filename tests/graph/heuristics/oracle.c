#include "graph/heuristics/oracle.h"

#include <check.h>
#include <igraph.h>

HeuristicRun *run_heuristic_by_name(const GraphProblem *problem, const char *name, const Graph *graph,
                                    HeuristicLimits limits, uint64_t seed) {
    g_autoptr(GError) error = nullptr;
    g_autoptr(Heuristic) heuristic = heuristic_open(problem, name, &error);
    HeuristicRun *run = run_new(problem, graph, limits, seed);
    run->records_progress = true;
    if (!heuristic || !heuristic_run(heuristic, run, &error))
        ck_abort_msg("%s", error->message);
    return run;
}

Graph *generate_random_graph(uint64_t seed, int min_vertices, int max_vertices, bool connected) {
    Random random = random_stream(seed, 1);
    int count = min_vertices + (int)random_below(&random, max_vertices - min_vertices + 1),
        min_edges = connected ? count - 1 : 0;
    int pairs = count * (count - 1) / 2, max_edges = connected ? 18 : seed % 2 ? 3 * count : pairs;
    int edges = min_edges + (int)random_below(&random, MIN(pairs, MAX(max_edges, min_edges)) - min_edges + 1);
    return graph_generate(seed, nullptr, "%s:%d,%d", connected ? "connected" : "gnm", count, edges);
}

int count_uncovered_edges(const Graph *graph, unsigned set) {
    int count = 0;
    for (int i = 0; i < graph->edge_count; i++)
        count += !((set >> graph->edges[i].from | set >> graph->edges[i].to) & 1);
    return count;
}

int compute_min_cover_size(const Graph *graph, unsigned set) {
    for (int i = 0; i < graph->edge_count; i++) {
        unsigned one = 1U << graph->edges[i].from, other = 1U << graph->edges[i].to, neighbour_mask = 0;
        if (set & (one | other))
            continue;
        FOR_EACH_ARC(arc, graph, graph->edges[i].from)
        neighbour_mask |= 1U << graph->neighbours[arc];
        int with = compute_min_cover_size(graph, set | one),
            without = compute_min_cover_size(graph, set | neighbour_mask);
        return MIN(with, without);
    }
    return __builtin_popcount(set);
}

int compute_doubled_residual_lp(const Graph *graph, const bool *set) {
    int count = graph->vertex_count;
    igraph_t cover;
    igraph_vector_int_t ends;
    igraph_vector_bool_t sides;
    igraph_integer_t size;
    igraph_vector_int_init(&ends, 0);
    igraph_vector_bool_init(&sides, 2 * count);
    for (int vertex = 0; vertex < count; vertex++) {
        VECTOR(sides)[vertex] = true;
        FOR_EACH_ARC(arc, graph, vertex)
        if (!set[vertex] && !set[graph->neighbours[arc]]) {
            igraph_vector_int_push_back(&ends, vertex);
            igraph_vector_int_push_back(&ends, count + graph->neighbours[arc]);
        }
    }
    igraph_create(&cover, &ends, 2 * count, IGRAPH_UNDIRECTED);
    igraph_maximum_bipartite_matching(&cover, &sides, &size, nullptr, nullptr, nullptr, 0);
    igraph_destroy(&cover);
    igraph_vector_int_destroy(&ends);
    igraph_vector_bool_destroy(&sides);
    return (int)size;
}

/* Returns the leaf count of the n - 1 edges in `set`, or -1 if they do not span the graph. */
static int count_leaves(const Graph *graph, unsigned set) {
    unsigned reached = 1, once = 0, twice = 0;
    for (unsigned before = 0; before != reached;) {
        before = reached;
        once = twice = 0;
        for (unsigned left = set; left; left &= left - 1) {
            Edge edge = graph->edges[__builtin_ctz(left)];
            unsigned ends = 1U << edge.from | 1U << edge.to;
            reached |= reached & ends ? ends : 0;
            twice |= once & ends;
            once |= ends;
        }
    }
    return __builtin_popcount(reached) == graph->vertex_count ? __builtin_popcount(once & ~twice) : -1;
}

int count_trees(const Graph *graph, int *by_leaves) {
    int max_leaves = 0;
    for (unsigned set = 0; set < 1U << graph->edge_count; set++) {
        int leaves = __builtin_popcount(set) == graph->vertex_count - 1 ? count_leaves(graph, set) : -1;
        if (leaves >= 0 && by_leaves)
            by_leaves[leaves]++;
        max_leaves = MAX(max_leaves, leaves);
    }
    return max_leaves;
}

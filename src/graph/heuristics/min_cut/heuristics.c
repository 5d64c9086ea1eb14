#include "graph/heuristics/min_cut/heuristics.h"

#include "graph/heuristics/min_cut/cuts.h"

/* Tree packing takes negligible time up to this size. */
constexpr int MAX_SMALL_GRAPH_VERTICES = 200;
/* A round usually merges about vertex_count / cut size vertices. It is slow if it merges fewer by this
 * factor, as on a cycle or a torus. */
constexpr int SLOW_ROUND_FACTOR = 10;
constexpr int MAX_SLOW_ROUNDS = 5;

constexpr double DEFAULT_CONFIDENCE = 0.9999;

void cut_min_degree_vertex(HeuristicRun *run) {
    const Graph *graph = run->graph;
    int min_degree_vertex = 0;
    for (int vertex = 1; vertex < graph->vertex_count; vertex++)
        if (graph_get_degree(graph, vertex) < graph_get_degree(graph, min_degree_vertex))
            min_degree_vertex = vertex;
    run->evaluations += graph->vertex_count;
    run->chosen[min_degree_vertex] = true;
    run_record_value(run, graph_get_degree(graph, min_degree_vertex));
}

/* Contracting in a random order is equivalent to picking a uniform edge each time. */
void run_contraction(HeuristicRun *run) {
    g_auto(Multigraph) graph = multigraph_new(run);
    g_auto(DisjointSets) sets = disjoint_sets_new(graph.vertex_count);
    random_shuffle(&run->random, graph.edges, graph.edge_count, sizeof(Edge));
    for (int index = 0, remaining = graph.vertex_count; remaining > 2 && index < graph.edge_count;
         index++, run->evaluations++)
        remaining -= disjoint_sets_union(&sets, graph.edges[index].from, graph.edges[index].to);
    multigraph_contract(&graph, &sets);
    g_autofree bool *side = g_new0(bool, graph.vertex_count);
    side[0] = true;
    multigraph_record_cut(&graph, side, graph.edge_count);
}

static bool try_component_cut(const Multigraph *graph) {
    g_autofree int *components = g_new(int, graph->vertex_count);
    if (graph_label_components(graph->run->graph, components) == 1)
        return false;
    g_autofree bool *side = g_new(bool, graph->vertex_count);
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        side[vertex] = components[vertex] == components[0];
    multigraph_record_cut(graph, side, 0);
    return true;
}

/* Returns an upper bound on the probability that a smaller cut was missed. */
static double search_cuts(Multigraph *graph, double max_failure_probability) {
    HeuristicRun *run = graph->run;
    cut_min_degree_vertex(run);
    /* In a simple graph, a cut below the minimum degree has more vertices than that degree on each side. */
    if (try_component_cut(graph) || graph->vertex_count < 2 * (run->value + 1))
        return 0;
    for (int slow_rounds = 0; graph->vertex_count > MAX_SMALL_GRAPH_VERTICES && run->value > 1 &&
                              slow_rounds < MAX_SLOW_ROUNDS && !should_stop_cut_search(run);) {
        int previous_count = graph->vertex_count;
        contract_safe_edges(graph);
        slow_rounds +=
            (previous_count - graph->vertex_count) * run->value * SLOW_ROUND_FACTOR < previous_count;
    }
    return graph->vertex_count == 1 || run->value == 1 ? 0
                                                       : search_packed_trees(graph, max_failure_probability);
}

void run_karger(HeuristicRun *run) {
    g_auto(Multigraph) graph = multigraph_new(run);
    double failure_probability =
        search_cuts(&graph, 1 - (run->target_confidence > 0 ? run->target_confidence : DEFAULT_CONFIDENCE));
    run->confidence = 1 - failure_probability;
    if (failure_probability == 0)
        run->bound = run->value;
}

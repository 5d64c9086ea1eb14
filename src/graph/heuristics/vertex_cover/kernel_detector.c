#include "graph/heuristics/vertex_cover/kernel_detector.h"

#include "graph/heuristics/vertex_cover/search.h"

/* The budgets of the exact solver, in moves and edges. */
constexpr int MAX_TOTAL_EVALUATIONS = 2000000;
constexpr int MAX_EVALUATIONS_PER_CALL = 50000;

struct KernelDetector {
    HeuristicRun *run;
    const BitGraph *bit_graph;
    int64_t optimum; /* with f2, twice the LP value */
    int64_t remaining_budget;
    bool *outside;
};

/* Returns the size of a minimum cover or, if `target` is given, any cover size on the same side of `target`.
 * Returns INT_MAX once the budget is exhausted. */
static int64_t solve_exactly(KernelDetector *detector, const Graph *graph, int64_t target) {
    g_autoptr(HeuristicRun) run =
        run_new(detector->run->problem, graph, (HeuristicLimits){target, MAX_EVALUATIONS_PER_CALL, 0}, 0);
    run->deadline = detector->run->deadline;
    search_cover(run);
    detector->remaining_budget -= run->evaluations + detector->run->graph->edge_count;
    if (run_is_finished(run) && detector->remaining_budget > 0)
        return run->value;
    detector->remaining_budget = 0;
    detector->run->note = "Kernel detection stopped early: it needs exact minimum covers, "
                          "which are too costly on this graph.";
    return INT_MAX;
}

KernelDetector *kernel_detector_new(HeuristicRun *run, const BitGraph *bit_graph) {
    KernelDetector *detector = g_new(KernelDetector, 1);
    *detector = (KernelDetector){run, bit_graph, 0, MAX_TOTAL_EVALUATIONS,
                                 g_new0(bool, run->graph->vertex_count + 1)};
    detector->optimum = bit_graph->relaxation ? compute_doubled_lp_value(run->graph)
                                              : solve_exactly(detector, run->graph, UNKNOWN_VALUE);
    return detector;
}

void kernel_detector_free(KernelDetector *detector) {
    g_free(detector->outside);
    g_free(detector);
}

static int64_t count_exposed(const KernelDetector *detector, BitCover *cover) {
    const uint64_t *exposed = bit_cover_get_exposed(detector->bit_graph, cover);
    int64_t count = 0;
    for (int word = 0; word < detector->bit_graph->word_count; word++)
        count += __builtin_popcountll(exposed[word]);
    return count;
}

/* In a subset of a minimum cover, every vertex has a neighbour outside the subset. */
static bool has_kernel_degrees(const KernelDetector *detector) {
    const Graph *graph = detector->run->graph;
    for (int vertex = 0; vertex < graph->vertex_count; vertex++) {
        int degree = 0;
        FOR_EACH_ARC(arc, graph, vertex)
        degree += detector->outside[graph->neighbours[arc]];
        if (detector->outside[vertex] ? degree > detector->optimum : degree == 0)
            return false;
    }
    return true;
}

bool kernel_detector_is_kernel(KernelDetector *detector, BitCover *cover) {
    const Graph *graph = detector->run->graph;
    int64_t optimum = detector->optimum, remaining_size = optimum - cover->size;
    if (detector->bit_graph->relaxation)
        return cover->remainder == optimum - 2 * cover->size &&
               count_exposed(detector, cover) == cover->remainder;
    if (detector->remaining_budget <= 0 || remaining_size < 0 ||
        cover->remainder > remaining_size * optimum ||
        count_exposed(detector, cover) > optimum + optimum * optimum)
        return false;
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        detector->outside[vertex] = !has_bit(cover->bits, vertex);
    if (!has_kernel_degrees(detector))
        return false;
    g_autoptr(Graph) uncovered = graph_induce_subgraph(graph, detector->outside);
    return solve_exactly(detector, uncovered, remaining_size) <= remaining_size;
}

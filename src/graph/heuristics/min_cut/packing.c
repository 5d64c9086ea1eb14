/* Each tree is a complete run of Karger's contraction that prefers the least loaded edges. If k trees use no
 * edge more than L times, they cross a cut of c edges at most cL times in total. Each crosses it at least
 * once, so at most (cL - k) / 2 cross it more than twice, and any other tree reveals the cut. The failure
 * probability is therefore computed from the actual packing, with no hidden constant. */
#include "graph/heuristics/min_cut/cuts.h"

/* Packing continues while a larger fraction of the trees may cross the cut more than twice. In the limit the
 * fraction is at most 1/2. */
constexpr double MAX_BAD_TREE_FRACTION = 0.7;

typedef struct {
    const Multigraph *graph;
    GPtrArray *levels; /* by load (the number of trees that use the edge): GArray of Edge */
    GPtrArray *trees;
} TreePacking;

static void add_level(TreePacking *packing) {
    g_ptr_array_add(packing->levels, g_array_new(FALSE, FALSE, sizeof(Edge)));
}

/* Contracts random edges of `level` until `tree` spans the graph. Moves them from `level` to `tree` and
 * returns their count. */
static guint take_from_level(const Multigraph *graph, GArray *level, DisjointSets *sets, Edge *tree,
                             int *count) {
    Edge *edges = (Edge *)level->data;
    guint untaken = level->len;
    for (guint untried = level->len; untried > 0 && *count < graph->vertex_count - 1;) {
        guint index = random_below(&graph->run->random, untried--);
        Edge edge = edges[index];
        edges[index] = edges[untried];
        edges[untried] = edge;
        if (disjoint_sets_union(sets, edge.from, edge.to)) {
            edges[untried] = edges[--untaken];
            tree[(*count)++] = edge;
        }
    }
    guint taken = level->len - untaken;
    g_array_set_size(level, untaken);
    return taken;
}

static void add_tree(TreePacking *packing) {
    const Multigraph *graph = packing->graph;
    g_auto(DisjointSets) sets = disjoint_sets_new(graph->vertex_count);
    Edge *tree = g_new(Edge, graph->vertex_count - 1);
    g_ptr_array_add(packing->trees, tree);
    int count = 0;
    /* The edges taken from the previous level. They are promoted late, so that this tree does not try them
     * again. */
    guint promoted = 0;
    for (guint level = 0; count < graph->vertex_count - 1 || promoted > 0; level++) {
        if (level == packing->levels->len)
            add_level(packing);
        const Edge *promoted_edges = tree + count - promoted;
        guint taken = take_from_level(graph, packing->levels->pdata[level], &sets, tree, &count);
        g_array_append_vals(packing->levels->pdata[level], promoted_edges, promoted);
        promoted = taken;
    }
    graph->run->evaluations += count;
}

/* Returns an upper bound on the number of trees that cross a smaller cut more than twice, or -1 if no smaller
 * cut can exist. */
static int64_t bound_bad_tree_count(const TreePacking *packing) {
    int64_t excess_crossings =
        (packing->graph->run->value - 1) * (packing->levels->len - 1) - packing->trees->len;
    return excess_crossings < 0 ? -1 : excess_crossings / 2;
}

bool should_stop_cut_search(const HeuristicRun *run) {
    return run_has_reached_target(run) || run_is_timed_out(run) ||
           (run->limits.evaluations > 0 && run->evaluations >= run->limits.evaluations);
}

/* Searches trees drawn without replacement, or only one if too many may be bad. Returns the updated
 * `failure_probability`. */
static double sample_trees(TreePacking *packing, double failure_probability, double max_failure_probability) {
    HeuristicRun *run = packing->graph->run;
    int64_t count = packing->trees->len;
    random_shuffle(&run->random, packing->trees->pdata, count, sizeof(gpointer));
    for (int64_t drawn = 0;
         drawn < count && failure_probability > max_failure_probability && !should_stop_cut_search(run);
         drawn++) {
        if (bound_bad_tree_count(packing) < 0)
            return 0;
        if (drawn > 0 && (double)bound_bad_tree_count(packing) > MAX_BAD_TREE_FRACTION * (double)count)
            break;
        search_tree_cuts(packing->graph, packing->trees->pdata[drawn]);
        failure_probability *=
            CLAMP((double)(bound_bad_tree_count(packing) - drawn) / (double)(count - drawn), 0, 1);
    }
    return failure_probability;
}

double search_packed_trees(const Multigraph *graph, double max_failure_probability) {
    g_autoptr(GPtrArray) levels = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) trees = g_ptr_array_new_with_free_func(g_free);
    TreePacking packing = {graph, levels, trees};
    add_level(&packing);
    g_array_append_vals(levels->pdata[0], graph->edges, graph->edge_count);
    double failure_probability = 1;
    for (int64_t target_tree_count = 2 * graph->run->value;
         failure_probability > max_failure_probability && !should_stop_cut_search(graph->run);
         target_tree_count *= 2) {
        while (trees->len < target_tree_count && !should_stop_cut_search(graph->run))
            add_tree(&packing);
        failure_probability = sample_trees(&packing, failure_probability, max_failure_probability);
    }
    return failure_probability;
}

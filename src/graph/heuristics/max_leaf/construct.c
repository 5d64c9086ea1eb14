#include "graph/heuristics/max_leaf/heuristics.h"
#include "graph/heuristics/min_tree.h"

int get_tree_degree(const HeuristicRun *run, int vertex) {
    int degree = 0;
    FOR_EACH_ARC(arc, run->graph, vertex)
    degree += run->chosen[run->graph->incident[arc]];
    return degree;
}

static void record_tree(HeuristicRun *run) {
    int leaves = 0;
    for (int vertex = 0; vertex < run->graph->vertex_count; vertex++)
        leaves += get_tree_degree(run, vertex) == 1;
    run_record_value(run, leaves);
}

static int find_max_degree_vertex(const Graph *graph, const bool *candidates) {
    int best = -1;
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        if ((!candidates || candidates[vertex]) &&
            (best < 0 || graph_get_degree(graph, vertex) > graph_get_degree(graph, best)))
            best = vertex;
    return best;
}

void build_tree_from_inner_vertices(HeuristicRun *run, const bool *inner) {
    const Graph *graph = run->graph;
    g_autofree bool *reached = g_new0(bool, graph->vertex_count);
    g_autofree int *queue = g_new0(int, graph->vertex_count);
    memset(run->chosen, false, graph->edge_count);
    queue[0] = find_max_degree_vertex(graph, inner);
    reached[queue[0]] = true;
    for (int i = 0, count = 1; i < count; i++)
        FOR_EACH_ARC(arc, graph, queue[i]) {
            int neighbour = graph->neighbours[arc];
            if (reached[neighbour])
                continue;
            reached[neighbour] = run->chosen[graph->incident[arc]] = true;
            if (!inner || inner[neighbour])
                queue[count++] = neighbour;
        }
    record_tree(run);
}

void build_breadth_first_tree(HeuristicRun *run) {
    run->evaluations += run->graph->vertex_count + 2 * run->graph->edge_count;
    build_tree_from_inner_vertices(run, nullptr);
}

void build_random_tree(HeuristicRun *run) {
    const Graph *graph = run->graph;
    g_autofree bool *in_tree = g_new0(bool, graph->vertex_count);
    g_autofree int *exits = g_new0(int, graph->vertex_count);
    if (graph->edge_count < graph->vertex_count) {
        build_breadth_first_tree(run);
        return;
    }
    in_tree[find_max_degree_vertex(graph, nullptr)] = true;
    for (int start = 0; start < graph->vertex_count; start++) {
        /* Keeping only the last exit from each vertex erases the walk's loops. */
        for (int vertex = start; !in_tree[vertex]; vertex = graph->neighbours[exits[vertex]]) {
            exits[vertex] =
                graph->offsets[vertex] + (int)random_below(&run->random, graph_get_degree(graph, vertex));
            if (++run->evaluations % 65536 == 0 && run_is_timed_out(run)) {
                run->note =
                    "The timeout expired before the random tree was complete; this one is breadth-first.";
                build_breadth_first_tree(run);
                return;
            }
        }
        for (int vertex = start; !in_tree[vertex]; vertex = graph->neighbours[exits[vertex]])
            in_tree[vertex] = run->chosen[graph->incident[exits[vertex]]] = true;
    }
    record_tree(run);
}

/* Adds `vertex` to the tree. A vertex's key in `frontier` is minus its number of unreached neighbours. */
static void add_to_frontier(HeuristicRun *run, MinTree *frontier, bool *reached, int vertex) {
    int64_t key = 0;
    reached[vertex] = true;
    FOR_EACH_ARC(arc, run->graph, vertex) {
        int neighbour = run->graph->neighbours[arc];
        key -= !reached[neighbour];
        if (frontier->keys[neighbour] != MIN_TREE_ABSENT)
            min_tree_set(frontier, neighbour, frontier->keys[neighbour] + 1);
    }
    min_tree_set(frontier, vertex, key);
    run->evaluations += 1 + graph_get_degree(run->graph, vertex);
}

void build_greedy_tree(HeuristicRun *run) {
    const Graph *graph = run->graph;
    g_autofree bool *reached = g_new0(bool, graph->vertex_count);
    g_auto(MinTree) frontier = min_tree_new(graph->vertex_count);
    add_to_frontier(run, &frontier, reached, find_max_degree_vertex(graph, nullptr));
    while (min_tree_get_min_key(&frontier) < 0) {
        int vertex = min_tree_get_min_item(&frontier);
        FOR_EACH_ARC(arc, graph, vertex)
        if (!reached[graph->neighbours[arc]]) {
            run->chosen[graph->incident[arc]] = true;
            add_to_frontier(run, &frontier, reached, graph->neighbours[arc]);
        }
    }
    record_tree(run);
}

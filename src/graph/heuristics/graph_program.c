#include "graph/heuristics/graph_program.h"

#include "graph/core/disjoint_sets.h"
#include "graph/rewriting/host_file.h"
#include "graph/rewriting/interpreter.h"
#include "support/util/files.h"

static bool is_vertex(const HeuristicRun *run, const HostNode *node) {
    return node->id < run->graph->vertex_count;
}

static bool choose_marked_nodes(const Host *host, HeuristicRun *run) {
    bool found_mark = false;
    FOR_EACH_HOST_ITEM(index, host, ITEM_NODE) {
        const HostNode *node = &host->nodes[index];
        if (node->item.mark != MARK_NONE && is_vertex(run, node))
            found_mark = run->chosen[node->id] = true;
    }
    return found_mark;
}

static void choose_marked_edges(const Host *host, HeuristicRun *run) {
    FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
        const HostEdge *edge = &host->edges[index];
        const HostNode *source = &host->nodes[edge->end[RING_OUT]],
                       *target = &host->nodes[edge->end[RING_IN]];
        if (edge->item.mark == MARK_NONE || !is_vertex(run, source) || !is_vertex(run, target))
            continue;
        int edge_index = graph_find_edge(run->graph, (int)source->id, (int)target->id);
        if (edge_index >= 0)
            run->chosen[edge_index] = true;
    }
}

/* Chooses the component of vertex 0 after removing the edges whose numbers remain in `host`. */
static void choose_side(const Host *host, HeuristicRun *run) {
    const Graph *graph = run->graph;
    g_autofree bool *is_cut_edge = g_new0(bool, graph->edge_count + 1);
    FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
        ByteSlice atoms = atom_list_get_slice(&host->edges[index].item.list);
        if (atoms.size > 0 && atom_is_integer(atoms) &&
            (uint32_t)atom_get_integer(atoms) <= (uint32_t)graph->edge_count)
            is_cut_edge[atom_get_integer(atoms)] = true;
    }
    g_auto(DisjointSets) sets = disjoint_sets_new(graph->vertex_count);
    for (int edge = 0; edge < graph->edge_count; edge++)
        if (!is_cut_edge[edge + 1])
            disjoint_sets_union(&sets, graph->edges[edge].from, graph->edges[edge].to);
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        run->chosen[vertex] = disjoint_sets_find(&sets, vertex) == disjoint_sets_find(&sets, 0);
}

static bool run_graph_program(const void *program, HeuristicRun *run, GError **error) {
    const Graph *graph = run->graph;
    bool is_min_cut = run->problem == &min_cut_problem;
    g_autoptr(Host) host = host_from_edges(graph->vertex_count, nullptr, graph->edges, graph->edge_count,
                                           is_min_cut ? EDGES_PAIRED : EDGES_LISTED);
    RewriteLimits limits = {DEFAULT_MAX_STEPS, (size_t)DEFAULT_MAX_GIB << 30, run->deadline};
    g_autoptr(Gp2Interpreter) interpreter = interpreter_new(program, limits);
    RewriteResult result = interpreter_run(interpreter, host, &run->random);
    run->evaluations += (int64_t)result.steps;
    if (result.halt == HALT_STEPS || result.halt == HALT_MEMORY)
        return fail(
            error, "the program does not terminate within %d steps and %d GiB; try it with `metaphi rewrite`",
            DEFAULT_MAX_STEPS, DEFAULT_MAX_GIB);
    if (!result.succeeded) {
        g_autofree char *reason = format_failure_reason(program, limits, &result);
        return fail(error, "%s", reason);
    }
    if (run->problem->selects_edges)
        choose_marked_edges(host, run);
    else if (!choose_marked_nodes(host, run) && is_min_cut)
        choose_side(host, run);
    return true;
}

bool open_graph_program(Heuristic *heuristic, GError **error) {
    if (!has_extension(heuristic->name, "gp2"))
        return true;
    if (!(heuristic->data = graph_program_find(heuristic->name, error)))
        return false;
    heuristic->run = run_graph_program;
    heuristic->free_data = (GDestroyNotify)graph_program_free;
    return true;
}

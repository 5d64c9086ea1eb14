#include "graph/heuristics/heuristic.h"

#include "graph/heuristics/graph_program.h"

/* open_composition comes last, because it reports the names that no other loader handles. */
static HeuristicLoader *const loaders[] = {
    open_prolog_heuristic,
    open_graph_program,
    open_external_heuristic,
    open_composition,
};

Heuristic *heuristic_open(const GraphProblem *problem, const char *name, GError **error) {
    g_autoptr(Heuristic) heuristic = g_new(Heuristic, 1);
    *heuristic = (Heuristic){.name = g_strdup(name ? name : problem->builtins->name), .problem = problem};
    for (size_t i = 0; i < G_N_ELEMENTS(loaders) && !heuristic->run; i++)
        if (!loaders[i](heuristic, error))
            return nullptr;
    return g_steal_pointer(&heuristic);
}

void heuristic_free(Heuristic *heuristic) {
    if (heuristic->free_data)
        heuristic->free_data(heuristic->data);
    g_free(heuristic->name);
    g_free(heuristic);
}

char **split_heuristic_names(const char *list) {
    GPtrArray *names = g_ptr_array_new();
    char quote = 0;
    int depth = 0;
    for (const char *start = list, *cursor = list; start; cursor++) {
        if (!*cursor || (*cursor == ',' && !quote && depth <= 0)) {
            g_ptr_array_add(names, g_strstrip(g_strndup(start, cursor - start)));
            start = *cursor ? cursor + 1 : nullptr;
        } else if (quote)
            quote = *cursor == quote ? 0 : quote;
        else if ((*cursor == '\'' || *cursor == '"') && strchr(cursor + 1, *cursor))
            quote = *cursor;
        else
            depth += (*cursor == '(') - (*cursor == ')');
    }
    g_ptr_array_add(names, nullptr);
    return (char **)g_ptr_array_free(names, false);
}

GPtrArray *heuristics_open(const GraphProblem *problem, const char *list, GError **error) {
    g_autoptr(GPtrArray) heuristics = g_ptr_array_new_with_free_func((GDestroyNotify)heuristic_free);
    g_auto(GStrv) names = split_heuristic_names(list);
    for (char **name = names; *name; name++) {
        if (g_strv_contains((const char *const *)name + 1, *name)) {
            fail(error, "%s is listed twice; name each heuristic once", *name);
            return nullptr;
        }
        Heuristic *heuristic = heuristic_open(problem, *name, error);
        if (!heuristic)
            return nullptr;
        g_ptr_array_add(heuristics, heuristic);
    }
    return g_steal_pointer(&heuristics);
}

/* Every vertex cover contains the vertices that have loops, so `heuristic` runs on the subgraph that the
 * other vertices induce. No spanning tree or cut contains a loop, so the other problems ignore loops. */
static bool cover_graph_with_loops(const Heuristic *heuristic, HeuristicRun *run, GError **error) {
    const Graph *graph = run->graph;
    g_autofree bool *is_unforced = g_new(bool, graph->vertex_count + 1);
    memset(is_unforced, true, graph->vertex_count);
    for (int i = 0; i < graph->loop_count; i++) {
        is_unforced[graph->loop_vertices[i]] = false;
        run->chosen[graph->loop_vertices[i]] = true;
    }
    g_autoptr(Graph) subgraph = graph_induce_subgraph(graph, is_unforced);
    HeuristicLimits limits = run->limits;
    limits.target =
        limits.target == UNKNOWN_VALUE ? UNKNOWN_VALUE : MAX(0, limits.target - graph->loop_count);
    g_autoptr(HeuristicRun) subrun = run_new(run->problem, subgraph, limits, random_next(&run->random));
    subrun->records_progress = run->records_progress;
    subrun->requires_evaluation_count = run->requires_evaluation_count;
    if (!heuristic_run(heuristic, subrun, error))
        return false;
    for (int vertex = 0; vertex < subgraph->vertex_count; vertex++)
        run->chosen[subgraph->names.numbers[vertex]] = subrun->chosen[vertex];
    for (guint i = 0; i < subrun->progress->len; i++) {
        Improvement improvement = g_array_index(subrun->progress, Improvement, i);
        run->evaluations = improvement.evaluations;
        run_record_value(run, graph->loop_count + improvement.value);
    }
    for (guint i = 0; i < subrun->front->len; i++) {
        ParetoPoint point = g_array_index(subrun->front, ParetoPoint, i);
        point.size += graph->loop_count;
        g_array_append_val(run->front, point);
    }
    run->bound = graph->loop_count +
                 (subrun->bound == UNKNOWN_VALUE ? run->problem->compute_bound(subgraph) : subrun->bound);
    run->evaluations = subrun->evaluations;
    run->remainder_label = subrun->remainder_label;
    run->kernel_evaluation = subrun->kernel_evaluation;
    run->note = subrun->note ? subrun->note
                             : "Each vertex that has a loop is in the cover; --loops drop ignores loops.";
    run_record_value(run, run->problem->evaluate_solution(graph, run->chosen));
    return true;
}

bool heuristic_run(const Heuristic *heuristic, HeuristicRun *run, GError **error) {
    if (run->graph->loop_count && run->problem == &vertex_cover_problem)
        return cover_graph_with_loops(heuristic, run, error);
    if (!heuristic->run(heuristic->data, run, error)) {
        g_prefix_error(error, "%s: ", heuristic->name);
        return false;
    }
    int64_t value = run->problem->evaluate_solution(run->graph, run->chosen);
    if (value == UNKNOWN_VALUE)
        return fail(
            error, "%s: the answer on a graph of %d vertices and %d edges is not a %s; fix the heuristic",
            heuristic->name, run->graph->vertex_count, run->graph->edge_count, run->problem->solution_noun);
    if (run->problem->normalise_solution)
        run->problem->normalise_solution(run->graph, run->chosen);
    run_record_value(run, value);
    return true;
}

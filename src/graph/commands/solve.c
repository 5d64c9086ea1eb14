#include "graph/commands/solve.h"

#include "support/process/interrupt.h"

static void report_parse_warnings(Report *report, const Graph *graph) {
    g_autofree char *case_variants = find_case_variants(&graph->names);
    g_autofree char *spelling =
        case_variants
            ? g_strdup_printf("%s are two vertices; spell them alike if they are one", case_variants)
            : nullptr;
    const char *warnings[] = {graph->warning, spelling};
    json_t *notes = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(warnings); i++)
        if (warnings[i]) {
            report_add_field(report, "note", "%s", warnings[i]);
            json_array_append_new(notes, json_string(warnings[i]));
        }
    report_set(report, "notes", notes);
}

static Graph *load_graph(const SolveRequest *request, Report *report, GError **error) {
    g_autoptr(Graph) graph = graph_load(request->source, request->read_options, request->seed, error);
    if (!graph)
        return nullptr;
    g_autofree char *description = graph_describe(graph);
    int loops = graph->loop_count, repeats = graph->duplicate_count;
    report_add_field(report, "graph", "%s", description);
    report_parse_warnings(report, graph);
    if (request->drop_loops && loops) {
        graph->loop_count = 0;
        report_add_field(report, "loops", "dropped");
    }
    if (request->complement) {
        Graph *complement = graph_build_complement(graph, error);
        graph_free(graph);
        if (!(graph = complement))
            return nullptr;
        report_add_field(report, "complement", "%d edges", graph->edge_count);
    }
    report_set(report, "graph",
               json_pack("{si si ss si si sb}", "vertices", graph->vertex_count, "edges", graph->edge_count,
                         "format", graph->format, "loops", loops, "repeated_edges", repeats, "complement",
                         request->complement));
    return g_steal_pointer(&graph);
}

static bool report_no_solution(Report *report, const char *reason, bool *found) {
    report_add_field(report, "no solution", "%s", reason);
    report_set(report, "status", json_string("none"));
    report_set(report, "reason", text_to_json(reason));
    *found = false;
    return true;
}

bool solve_graph_problem(const Heuristic *heuristic, const SolveRequest *request, Report *report, bool *found,
                         GError **error) {
    const GraphProblem *problem = heuristic->problem;
    if (request->confidence > 0 && problem != &min_cut_problem)
        return fail(error, "--confidence is for min-cut only; leave it out");
    g_autoptr(Graph) graph = load_graph(request, report, error);
    if (!graph)
        return false;
    const char *infeasibility_reason =
        problem->check_feasibility ? problem->check_feasibility(graph) : nullptr;
    if (infeasibility_reason)
        return report_no_solution(report, infeasibility_reason, found);
    double start = get_monotonic_seconds();
    g_autoptr(HeuristicRun) run = run_new(problem, graph, request->limits, request->seed);
    run->records_progress = true;
    run->target_confidence = request->confidence;
    g_autoptr(GError) cause = nullptr;
    if (!heuristic_run(heuristic, run, &cause))
        return run_is_timed_out(run) ? report_no_solution(report, cause->message, found)
                                     : fail(error, "%s", cause->message);
    double seconds = get_monotonic_seconds() - start;
    if (run->bound == UNKNOWN_VALUE && problem->compute_bound)
        run->bound = problem->compute_bound(graph);
    *found = request->limits.target == UNKNOWN_VALUE || run_has_reached_target(run);
    report_solution(report, heuristic->name, run, seconds, request->formats);
    return true;
}

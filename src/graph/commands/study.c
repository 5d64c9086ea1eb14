#include "graph/commands/study.h"

#include "graph/commands/study_report.h"
#include "graph/core/generate.h"
#include "graph/heuristics/heuristic.h"
#include "support/process/interrupt.h"
#include "support/process/workers.h"
#include "support/util/bytes.h"
#include "support/util/counts.h"

#include <math.h>

static const char semo_variants[] = "semo-standard,semo,semo-lp-standard,semo-lp";

static const StudyDefinition studies[] = {
    {"gloc", "From the local to the global optimum of G_loc(r, n)", "r", &max_leaf_problem, true,
     "12,24,48,96", 3, "generic-ea,tree-ea,tree-ea-strict"},
    {"gloc-parameter", "From the local to the global optimum of G_loc(r, n)", "r", &max_leaf_problem, false,
     "3,4,5", 24, "tree-ea,tree-ea-strict"},
    {"semo", "To a minimum cover of K(OPT, n - OPT)", "OPT", &vertex_cover_problem, true, "20,40,80,160,320",
     4, semo_variants},
    {"semo-parameter", "To a minimum cover of K(OPT, n - OPT)", "OPT", &vertex_cover_problem, false,
     "2,4,8,16", 80, semo_variants},
};

static int get_parameter(const StudyState *state, size_t point) {
    return state->study->varies_size ? state->fixed : (int)g_array_index(state->values, int64_t, point);
}

static Graph *generate_graph(const StudyState *state, size_t point, GError **error) {
    int parameter = get_parameter(state, point);
    int size = state->study->varies_size ? (int)g_array_index(state->values, int64_t, point) : state->fixed;
    if (state->study->problem == &max_leaf_problem)
        return graph_generate(0, error, "gloc:%d,%d", parameter, size);
    if (size >= 2 * parameter)
        return graph_generate(0, error, "bipartite:%d,%d", parameter, size - parameter);
    fail(error, "n = %d is too small for OPT = %d; make it at least twice as large", size, parameter);
    return nullptr;
}

/* Chooses every edge except those at the two vertices u, each of which keeps only the edge to its v. */
static void start_at_local_optimum(HeuristicRun *run, int r) {
    for (int i = 0; i < run->graph->edge_count; i++) {
        Edge edge = run->graph->edges[i];
        run->chosen[i] = (edge.from != 0 && edge.from != r) || edge.to == edge.from + 1;
    }
    run->value = 2 * r - 1;
}

static void measure_run(size_t index, GByteArray *result, void *context) {
    const StudyState *state = context;
    size_t cell = index / state->options->runs, point = cell / state->heuristics->len;
    int parameter = get_parameter(state, point);
    bool is_max_leaf = state->study->problem == &max_leaf_problem;
    g_autoptr(GError) error = nullptr;
    g_autoptr(HeuristicRun) run =
        run_new(state->study->problem, state->graphs->pdata[point],
                (HeuristicLimits){is_max_leaf ? 2 * parameter : parameter, state->options->evaluations, 0},
                random_derive(state->options->seed, index));
    run->records_progress = run->requires_evaluation_count = true;
    if (is_max_leaf)
        start_at_local_optimum(run, parameter);
    heuristic_run(state->heuristics->pdata[cell % state->heuristics->len], run, &error);
    StudyRunResult run_result = {
        (double)run->evaluations,
        run->kernel_evaluation == UNKNOWN_VALUE ? NAN : (double)run->kernel_evaluation,
        !is_interrupt_pending(),
        run_has_reached_target(run) && run->evaluations < state->options->evaluations};
    append_bytes(result, &run_result, sizeof run_result);
    if (error && run_result.finished)
        append_bytes(result, error->message, strlen(error->message) + 1);
}

static bool record_run(size_t index, const void *bytes, size_t length, void *context) {
    StudyState *state = context;
    state->results[index] = *(const StudyRunResult *)bytes;
    state->failed = length > sizeof(StudyRunResult);
    return !state->failed || fail(state->error, "%s", (const char *)bytes + sizeof(StudyRunResult));
}

static bool prepare_study(StudyState *state, GError **error) {
    for (size_t point = 0; point < state->values->len; point++) {
        Graph *graph = generate_graph(state, point, error);
        if (!graph)
            return false;
        g_ptr_array_add(state->graphs, graph);
    }
    for (size_t i = 0; state->study->problem == &max_leaf_problem && i < state->heuristics->len; i++) {
        const char *name = ((Heuristic *)state->heuristics->pdata[i])->name;
        const BuiltinHeuristic *builtin = find_builtin(&max_leaf_problem, name);
        if (!builtin || !builtin->accepts_initial_solution)
            return fail(error, "%s cannot start from the local optimum; choose a search such as tree-ea",
                        name);
    }
    return true;
}

bool run_study(const StudyOptions *options, Report *report, GError **error) {
    const StudyDefinition *study = studies;
    while (study < studies + G_N_ELEMENTS(studies) && !g_str_equal(study->name, options->name))
        study++;
    if (study == studies + G_N_ELEMENTS(studies))
        return fail(error,
                    "there is no study called %s; choose from gloc, gloc-parameter, semo, semo-parameter",
                    options->name);
    g_autoptr(GArray) values =
        parse_counts(options->values ? options->values : study->values, MAX_VERTICES, error);
    g_autoptr(GPtrArray) heuristics =
        values ? heuristics_open(study->problem,
                                 options->candidates ? options->candidates : study->candidates, error)
               : nullptr;
    if (!heuristics)
        return false;
    size_t count = (size_t)values->len * heuristics->len * options->runs;
    g_autoptr(GPtrArray) graphs = g_ptr_array_new_with_free_func((GDestroyNotify)graph_free);
    g_autofree StudyRunResult *results = g_new0(StudyRunResult, count);
    StudyState state = {study,   options, options->fixed ? options->fixed : study->fixed,
                        values,  graphs,  heuristics,
                        results, error,   false};
    if (!prepare_study(&state, error) ||
        !parallel_map(
            &(ParallelMap){count, options->workers, measure_run, record_run, &state, .in_order = false},
            error) ||
        state.failed)
        return false;
    report_running_times(report, &state);
    return true;
}

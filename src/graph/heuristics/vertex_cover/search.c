#include "graph/heuristics/vertex_cover/search.h"

#include "graph/heuristics/vertex_cover/bound.h"
#include "graph/heuristics/vertex_cover/branch_and_bound.h"
#include "graph/heuristics/vertex_cover/edge_weighting.h"
#include "graph/heuristics/vertex_cover/kernel.h"
#include "graph/heuristics/vertex_cover/rules.h"
#include "graph/heuristics/vertex_cover/tabu_search.h"

/* Budgets are counted in ticks, so that runs are reproducible. A tick takes about a nanosecond. */
constexpr double STAGNATION_LIMIT_TICKS = 1e9;
constexpr double DEFAULT_BUDGET_TICKS = 1e10;
constexpr int MIN_SLICE_TICKS = 1 << 14;
constexpr int MAX_SLICE_TICKS = 1 << 22;
constexpr int TICKS_PER_BRANCH_STEP = 4;

typedef struct {
    const Graph *graph;
    HeuristicRun *run; /* holds the component's cover, its size and its bound */
    EdgeWeightingSearch *weighting;
    TabuSearch *tabu_search;
    BranchAndBound *branch_and_bound;
} CoverComponent;

static void build_initial_cover(HeuristicRun *run) {
    run_cover_rules(run, (const CoverRule *[]){find_cover_rule("min-degree")}, 1);
}

/* Sets the value of `component_run` to `size` and updates the total in `parent_run`, which may be the same
 * run. */
static void update_cover_size(HeuristicRun *parent_run, HeuristicRun *component_run, int64_t size) {
    int64_t total = parent_run->value - component_run->value + size;
    run_record_value(parent_run, total);
    if (component_run != parent_run)
        component_run->value = size;
}

/* Records a cover of `size` found by another search. If it is smaller, the edge weighting restarts from
 * it. */
static void record_smaller_cover(HeuristicRun *parent_run, CoverComponent *component, int size) {
    if (size == component->run->value)
        return;
    update_cover_size(parent_run, component->run, size);
    g_clear_pointer(&component->weighting, edge_weighting_free);
}

static bool is_unsolved(const HeuristicRun *parent_run, const CoverComponent *component) {
    return !run_is_finished(parent_run) && !run_is_finished(component->run);
}

static void run_edge_weighting(HeuristicRun *parent_run, CoverComponent *component, int64_t moves) {
    if (!component->weighting)
        component->weighting = edge_weighting_new(component->graph, component->run->chosen);
    while (moves > 0 && is_unsolved(parent_run, component)) {
        int64_t before = moves;
        bool improved = edge_weighting_improve(component->weighting, &parent_run->random, &moves);
        parent_run->evaluations += before - moves;
        if (improved)
            update_cover_size(parent_run, component->run, component->run->value - 1);
    }
}

static void run_tabu_search(HeuristicRun *parent_run, CoverComponent *component, int64_t moves) {
    if (!component->tabu_search)
        component->tabu_search =
            tabu_search_new(component->graph, component->run->chosen, (int)component->run->bound);
    while (moves > 0 && is_unsolved(parent_run, component)) {
        int64_t before = moves;
        int size = (int)component->run->value;
        tabu_search_improve(component->tabu_search, &parent_run->random, component->run->chosen, &size,
                            &moves);
        parent_run->evaluations += before - moves;
        record_smaller_cover(parent_run, component, size);
    }
}

static void run_branch_and_bound(HeuristicRun *parent_run, CoverComponent *component, int64_t ticks) {
    if (!component->branch_and_bound)
        component->branch_and_bound = branch_and_bound_new(component->graph);
    int size = (int)component->run->value;
    if (branch_and_bound_improve(component->branch_and_bound, component->run->chosen, &size, &ticks)) {
        parent_run->bound += size - component->run->bound;
        component->run->bound = size;
    }
    record_smaller_cover(parent_run, component, size);
}

/* Tabu search has the lowest set-up cost, so the others start once a time slice amortises theirs. Branch and
 * bound gets an equal share where it is likely to finish, and a smaller one on larger graphs. */
static void run_time_slice(HeuristicRun *parent_run, CoverComponent *component, int64_t ticks,
                           int64_t evaluation_limit) {
    int count = component->graph->vertex_count, edges = component->graph->edge_count;
    bool is_weighting_only = component->run == parent_run || count > MAX_TABU_SEARCH_VERTICES;
    int64_t share_ticks = is_weighting_only ? ticks : ticks / 2,
            branch_ticks = count <= MAX_BRANCH_AND_BOUND_VERTICES / 2 ? share_ticks : share_ticks / 8;
    if (!is_weighting_only)
        run_tabu_search(parent_run, component,
                        MIN(share_ticks / (30 + count / 25), evaluation_limit - parent_run->evaluations));
    if (!is_weighting_only && count <= MAX_BRANCH_AND_BOUND_VERTICES && branch_ticks > 8 * edges &&
        is_unsolved(parent_run, component))
        run_branch_and_bound(parent_run, component, branch_ticks / TICKS_PER_BRANCH_STEP);
    if ((is_weighting_only || share_ticks > 30 * edges + 300 * count || ticks >= MAX_SLICE_TICKS / 4) &&
        is_unsolved(parent_run, component))
        run_edge_weighting(parent_run, component,
                           MIN(share_ticks / (150 + MIN(count, 16384) / 16) + 1,
                               evaluation_limit - parent_run->evaluations));
}

static void free_component_searches(CoverComponent *component) {
    g_clear_pointer(&component->weighting, edge_weighting_free);
    g_clear_pointer(&component->tabu_search, tabu_search_free);
    g_clear_pointer(&component->branch_and_bound, branch_and_bound_free);
}

/* Each round's ticks are divided among the unsolved components by size, with a minimum for each. */
static void search_components(HeuristicRun *parent_run, CoverComponent *components, int count) {
    int64_t evaluation_limit = run_get_evaluation_limit(parent_run, DEFAULT_BUDGET_TICKS), total_ticks = 0,
            improved_at = 0;
    for (int64_t slice_ticks = MIN_SLICE_TICKS; !run_is_finished(parent_run);
         slice_ticks = MIN(slice_ticks + slice_ticks / 2, MAX_SLICE_TICKS)) {
        int64_t before = parent_run->value, unsolved_vertex_count = 0;
        if (parent_run->evaluations >= evaluation_limit ||
            total_ticks > run_get_effort_limit(parent_run, DEFAULT_BUDGET_TICKS) ||
            total_ticks - improved_at >
                MAX(run_get_effort_limit(parent_run, STAGNATION_LIMIT_TICKS), improved_at) ||
            run_is_timed_out(parent_run))
            break;
        for (int i = 0; i < count; i++)
            unsolved_vertex_count +=
                run_is_finished(components[i].run) ? 0 : components[i].graph->vertex_count;
        for (int i = 0; i < count && parent_run->evaluations < evaluation_limit &&
                        !run_is_finished(parent_run) && !run_is_timed_out(parent_run);
             i++) {
            if (run_is_finished(components[i].run))
                continue;
            int size = components[i].graph->vertex_count;
            int64_t ticks = MAX(slice_ticks * size / MAX(unsolved_vertex_count, 1),
                                MIN(slice_ticks, 2000 * (int64_t)size));
            run_time_slice(parent_run, &components[i], ticks, evaluation_limit);
            total_ticks += ticks;
            if (run_is_finished(components[i].run))
                free_component_searches(&components[i]);
        }
        improved_at = parent_run->value < before ? total_ticks : improved_at;
    }
    for (int i = 0; i < count; i++)
        free_component_searches(&components[i]);
}

void search_cover_locally(HeuristicRun *run) {
    if (run->value == UNKNOWN_VALUE)
        build_initial_cover(run);
    run->bound = compute_cover_lower_bound(run->graph);
    if (run->graph->edge_count == 0) {
        memset(run->chosen, false, run->graph->vertex_count);
        run_record_value(run, 0);
    }
    search_components(run, &(CoverComponent){.graph = run->graph, .run = run}, 1);
}

void search_cover(HeuristicRun *run) {
    g_autoptr(CoverKernel) kernel = kernel_new(run);
    g_autoptr(GPtrArray) graphs = graph_split_components(g_steal_pointer(&kernel->graph));
    g_autofree CoverComponent *components = g_new0(CoverComponent, graphs->len + 1);
    int64_t size = run->bound = kernel->size_offset;
    for (guint i = 0; i < graphs->len; i++) {
        components[i].graph = graphs->pdata[i];
        HeuristicRun *component_run = components[i].run =
            run_new(run->problem, components[i].graph, NO_LIMITS, 0);
        build_initial_cover(component_run);
        component_run->bound = compute_cover_lower_bound(component_run->graph);
        size += component_run->value;
        run->bound += component_run->bound;
        run->evaluations += component_run->value;
    }
    run_record_value(run, size);
    search_components(run, components, (int)graphs->len);
    for (guint i = 0; i < graphs->len; i++) {
        for (int vertex = 0; vertex < components[i].graph->vertex_count; vertex++)
            run->chosen[components[i].graph->names.numbers[vertex]] = components[i].run->chosen[vertex];
        run_free(components[i].run);
    }
    kernel_lift(kernel, run->chosen);
}

#include "ilp/evaluation/cost_bounds.h"

static void free_state_graphs(void *state) {
    CostBounds *bounds = state;
    for (int index = 0; index < bounds->problem->positive_count; index++)
        g_clear_pointer(&bounds->distances[index], distance_table_free);
    bounds->memory->cache_bytes -= bounds->graph_bytes;
    bounds->graph_bytes = 0;
}

void cost_bounds_init(CostBounds *bounds, MemoryLimit *memory) {
    const Problem *problem = memory->memo->problem;
    *bounds = (CostBounds){problem, memory, g_new0(DistanceTable *, problem->example_count),
                           .lower_bounds = g_new0(double, problem->example_count)};
    for (int index = 0; index < problem->positive_count; index++)
        bounds->lower_bound_sum += bounds->lower_bounds[index] =
            get_cost_measure(problem, &problem->examples[index], false) == MEASURE_INFERENCES;
    memory_limit_register(memory, (Cache){bounds, .evict = free_state_graphs});
}

void cost_bounds_clear(CostBounds *bounds) {
    free_state_graphs(bounds);
    g_free(bounds->distances);
    g_free(bounds->lower_bounds);
}

double get_program_cost_limit(const Problem *problem, Score bound, bool is_tabled) {
    CostMeasure measure = problem->objective.measure;
    if (is_tabled || measure == MEASURE_NONE || isinf(bound.cost) ||
        !is_rule_enabled(problem, RULE_COST_BOUND))
        return INFINITY;
    /* Inferences are integers. Sums of resource costs are rounded differently here and in the backend. */
    double margin = measure == MEASURE_INFERENCES ? 0.5 : bound.cost * 1e-12 + 1e-12;
    return bound.tie_key ? bound.cost + margin : bound.cost - margin;
}

double get_program_lower_bound(const CostBounds *bounds) {
    double highest = 0;
    for (int index = 0; index < bounds->problem->positive_count; index++)
        highest = MAX(highest, bounds->lower_bounds[index]);
    return bounds->problem->aggregates_by_max ? highest : bounds->lower_bound_sum;
}

/* Returns nullptr if example `index` has no state graph. */
static DistanceTable *ensure_distance_table(CostBounds *bounds, int index) {
    if (!bounds->distances[index])
        bounds->distances[index] = distance_table_new(bounds->problem->actions, bounds->memory->memo,
                                                      &bounds->problem->examples[index]);
    return bounds->distances[index];
}

static void raise_lower_bound(CostBounds *bounds, int index) {
    const Example *example = &bounds->problem->examples[index];
    const GoalDistance *start = distance_table_find(bounds->distances[index], example->arguments[0]);
    double lower_bound =
        (start ? start->min_cost : 0) - get_heuristic_correction(bounds->distances[index], 1, false);
    if (bounds->problem->objective.measure == MEASURE_INFERENCES)
        lower_bound = ceil(lower_bound);
    if (example->is_costed && isfinite(lower_bound) && lower_bound > bounds->lower_bounds[index]) {
        bounds->lower_bound_sum += lower_bound - bounds->lower_bounds[index];
        bounds->lower_bounds[index] = lower_bound;
    }
}

/* Only the first example's graph is explored beyond what its lower bound needs. */
static void explore_graph(CostBounds *bounds, const ExplorationRequest *request, int index,
                          int64_t tick_count) {
    DistanceTable *distances = ensure_distance_table(bounds, index);
    if (!distances)
        return;
    size_t bytes_before = distance_table_count_bytes(distances);
    double horizon =
        get_example_cost_limit(bounds, request->program_cost_limit, &bounds->problem->examples[index], 0) +
        get_heuristic_correction(distances, 1, false);
    if (index == request->first_example)
        distance_table_explore(distances, horizon, request->inference_limit, tick_count);
    else
        distance_table_reach_goal(distances, request->inference_limit, tick_count);
    size_t added_bytes = distance_table_count_bytes(distances) - bytes_before;
    bounds->graph_bytes += added_bytes;
    bounds->memory->cache_bytes += added_bytes;
    raise_lower_bound(bounds, index);
}

void cost_bounds_explore(CostBounds *bounds, ExplorationRequest request) {
    const Problem *problem = bounds->problem;
    Counters *counters = bounds->memory->memo->counters;
    int64_t start = get_tick_count(counters),
            search_ticks = get_useful_tick_count(counters) + FIRST_DISTANCE_TICKS;
    if (!problem->actions || search_ticks < bounds->next_exploration_ticks ||
        bounds->graph_bytes > bounds->memory->capacity_bytes / 4)
        return;
    bounds->next_exploration_ticks = search_ticks + search_ticks / 4;
    const DistanceTable *first = bounds->distances[request.first_example];
    int64_t factor =
        first && distance_table_get_growth(first) < SLOW_GRAPH_GROWTH ? SLOW_GRAPH_TICK_FACTOR : 1;
    int64_t share = MIN(factor * search_ticks, LARGE_GRAPH_TICKS) + search_ticks / 8;
    int64_t tick_count = MIN(share - counters->distance_ticks, factor * search_ticks / 2);
    if (request.tick_limit)
        tick_count = MIN(tick_count, (request.tick_limit - start) / 2);
    /* Under a sum, each example's lower bound tightens the cost limits of the others. */
    int graph_count = !problem->aggregates_by_max && isfinite(request.program_cost_limit)
                          ? MIN(problem->positive_count, MAX_STATE_GRAPHS)
                          : 0;
    int64_t end = start + tick_count;
    explore_graph(bounds, &request, request.first_example, tick_count / (1 + graph_count / 2));
    for (int index = 0; index < graph_count; index++)
        if (problem->examples[index].is_costed)
            explore_graph(bounds, &request, index, (end - get_tick_count(counters)) / (graph_count - index));
    explore_graph(bounds, &request, request.first_example, end - get_tick_count(counters));
    counters->distance_ticks += get_tick_count(counters) - start;
}

bool cost_bounds_finish(CostBounds *bounds, double best_cost, int64_t inference_limit) {
    const Problem *problem = bounds->problem;
    const Counters *counters = bounds->memory->memo->counters;
    if (!problem->actions || problem->objective.measure != MEASURE_RESOURCES)
        return false;
    int64_t end = get_tick_count(counters) + FINAL_DISTANCE_TICKS +
                  get_tick_count(counters) / FINAL_DISTANCE_SHARE_DIVISOR;
    bool is_exact = true;
    for (int index = 0; index < problem->positive_count && get_program_lower_bound(bounds) < best_cost;
         index++) {
        if (!problem->examples[index].is_costed)
            continue;
        DistanceTable *distances = ensure_distance_table(bounds, index);
        is_exact &= distances &&
                    distance_table_reach_goal(distances, inference_limit, end - get_tick_count(counters));
        if (distances)
            raise_lower_bound(bounds, index);
    }
    return is_exact || get_program_lower_bound(bounds) >= best_cost;
}

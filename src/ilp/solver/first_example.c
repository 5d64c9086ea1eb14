#include "ilp/solver/first_example.h"

#include "ilp/solver/scheduler.h"

/* Returns the ticks of `iteration` outside the background, whose calls the next size would mostly make
 * anyway; or INT64_MAX if it takes more than `tick_count` in all. */
static int64_t measure_iteration(Solver *solver, Iteration *iteration, int first_example,
                                 int64_t tick_count) {
    const Counters *counters = &solver->context->counters;
    int64_t start = counters->steps + counters->programs;
    iteration->first_example = first_example;
    iteration->tick_limit = get_tick_count(counters) + tick_count;
    SearchStatus status = run_iteration(solver, STRATEGY_TOP_DOWN, *iteration);
    iteration->inference_limit = status.inference_limit;
    return status.is_incomplete ? INT64_MAX : counters->steps + counters->programs - start;
}

/* A maximum is hardest to beat on the example that sets it, but example 0 has the fewest states. A smaller
 * size shows which matters more, unless the goal distances are near enough to the bound to decide. */
int choose_first_example(Solver *solver, const int64_t *tick_counts, int size, int64_t inference_limit) {
    const SearchContext *context = solver->context;
    const Problem *problem = context->problem;
    const Solution *best = pareto_front_get_best(&context->front);
    if (!best || !problem->aggregates_by_max || problem->objective.measure == MEASURE_NONE || problem->modes)
        return 0;
    int costliest = best->max_cost_example, probe_size = size - 1;
    while (probe_size > 0 && tick_counts[probe_size] > MAX_PROBE_TICKS)
        probe_size--;
    if (!costliest || context->bounds.lower_bounds[0] > best->score.cost / USEFUL_DISTANCE_DIVISOR ||
        probe_size <= 0 || tick_counts[size - 1] < MIN_PROBE_TICKS)
        return costliest;
    Iteration probe = {probe_size, inference_limit, .is_serial = true};
    int64_t tick_count =
        measure_iteration(solver, &probe, costliest, (tick_counts[probe_size] + MIN_PROBE_TICKS) / 2);
    return tick_count == INT64_MAX || measure_iteration(solver, &probe, 0, tick_count) < tick_count / 2
               ? 0
               : costliest;
}

#include "graph/heuristics/run.h"

#include "graph/heuristics/problem.h"
#include "support/process/interrupt.h"

HeuristicRun *run_new(const GraphProblem *problem, const Graph *graph, HeuristicLimits limits,
                      uint64_t seed) {
    HeuristicRun *run = g_new(HeuristicRun, 1);
    *run = (HeuristicRun){.problem = problem,
                          .graph = graph,
                          .limits = limits,
                          .deadline = limits.seconds > 0 ? get_monotonic_seconds() + limits.seconds : 0,
                          .random = random_stream(seed, 0),
                          .chosen = g_new0(bool, problem_count_elements(problem, graph) + 1),
                          .value = UNKNOWN_VALUE,
                          .bound = UNKNOWN_VALUE,
                          .progress = g_array_new(false, false, sizeof(Improvement)),
                          .front = g_array_new(false, false, sizeof(ParetoPoint)),
                          .kernel_evaluation = UNKNOWN_VALUE};
    return run;
}

void run_free(HeuristicRun *run) {
    g_free(run->chosen);
    g_array_unref(run->progress);
    g_array_unref(run->front);
    g_free(run);
}

void run_record_value(HeuristicRun *run, int64_t value) {
    Improvement improvement = {run->evaluations, value};
    if (run->records_progress && value != run->value)
        g_array_append_val(run->progress, improvement);
    run->value = value;
}

static bool is_at_least_as_good(const HeuristicRun *run, int64_t value, int64_t other) {
    return value != UNKNOWN_VALUE && other != UNKNOWN_VALUE &&
           (run->problem->direction == LOWER_WINS ? value <= other : value >= other);
}

bool run_has_reached_target(const HeuristicRun *run) {
    return is_at_least_as_good(run, run->value, run->limits.target);
}

bool run_is_finished(const HeuristicRun *run) {
    bool is_target_unreachable =
        run->bound != run->limits.target && is_at_least_as_good(run, run->limits.target, run->bound);
    return run_has_reached_target(run) || is_at_least_as_good(run, run->value, run->bound) ||
           (is_target_unreachable && run->value != UNKNOWN_VALUE);
}

bool run_is_timed_out(const HeuristicRun *run) {
    return is_interrupt_pending() || (run->deadline > 0 && get_monotonic_seconds() >= run->deadline);
}

int64_t run_get_effort_limit(const HeuristicRun *run, double default_effort) {
    if (run->limits.evaluations || run->limits.seconds > 0)
        return INT64_MAX / 2;
    return (int64_t)(run->limits.target == UNKNOWN_VALUE ? default_effort : 20 * default_effort);
}

int64_t run_get_evaluation_limit(const HeuristicRun *run, double default_effort) {
    return run->evaluations +
           (run->limits.evaluations ? run->limits.evaluations : run_get_effort_limit(run, default_effort));
}

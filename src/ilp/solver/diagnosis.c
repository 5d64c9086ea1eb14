#include "ilp/solver/diagnosis.h"

#include "ilp/solver/scheduler.h"
#include "ilp/solver/size_range.h"

static void run_short_search(Solver *solver, int first_example, int64_t inference_limit) {
    Iteration iteration = {0, inference_limit,
                           .tick_limit = context_get_ticks(solver->context) + DIAGNOSIS_TICKS,
                           .first_example = first_example, .is_serial = true};
    for (; iteration.size <= get_max_size(solver->context); iteration.size++) {
        SearchStatus status = run_iteration(solver, STRATEGY_TOP_DOWN, iteration);
        if (status.is_incomplete)
            return;
        iteration.inference_limit = status.inference_limit;
    }
}

void find_partial_solution(Solver *solver, int64_t inference_limit) {
    const Problem *problem = solver->context->problem;
    if (problem->modes || solver->context->budget.is_stopped)
        return;
    top_down_collect_partial_solution(solver->strategies[STRATEGY_TOP_DOWN], &solver->partial);
    run_short_search(solver, 0, inference_limit);
    run_short_search(solver, problem->positive_count - 1, inference_limit);
}

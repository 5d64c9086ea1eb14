#include "ilp/solver/metaopt.h"

#include "ilp/solver/diagnosis.h"
#include "ilp/solver/size_range.h"

/* H1 is a smallest consistent program. Each later Hi is a smallest program that is strictly cheaper than the
 * one before it. When there is none, the last is optimal. */
OptimalityBound run_metaopt(Solver *solver) {
    SearchContext *context = solver->context;
    LimitSchedule schedule;
    limit_schedule_init(&schedule, solver);

    for (int size = 0; is_size_open(context, size) && !context->budget.is_stopped; size++) {
        search_size(&schedule, size);
        /* A portfolio member that ran ahead may have found a program that is too large beside a later,
         * smaller one. */
        if (context->front.solutions->len > 1)
            pareto_front_trim(&context->front, get_max_size(context));
    }

    OptimalityBound proved = finish_sizes(&schedule);
    if (!pareto_front_get_best(&context->front))
        find_partial_solution(solver, schedule.working_limit);
    return proved;
}

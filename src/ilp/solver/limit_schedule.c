#include "ilp/solver/limit_schedule.h"

#include "ilp/solver/first_example.h"
#include "ilp/solver/size_range.h"

void limit_schedule_init(LimitSchedule *schedule, Solver *solver) {
    const SearchContext *context = solver->context;
    *schedule = (LimitSchedule){solver, .working_limit = context->limit.maximum};
    if (context->problem->modes && context->problem->may_recurse)
        schedule->working_limit = MIN(schedule->working_limit, MODE_FIRST_LIMIT);
    portfolio_init(&schedule->portfolio, solver);
}

static bool has_solution(const SearchContext *context) {
    return pareto_front_get_best(&context->front);
}

/* If programs diverge, the default limit is lowered to a multiple of what the solutions need. */
static int64_t get_final_limit(const LimitSchedule *schedule) {
    const SearchContext *context = schedule->solver->context;
    if (context->settings.is_limit_given || !has_solution(context))
        return context->limit.maximum;
    int64_t needed = 0;
    for (guint index = 0; index < context->front.solutions->len; index++)
        needed = MAX(needed, get_solution(context->front.solutions, index)->max_inferences);
    int64_t sufficient =
        context->problem->modes
            ? MAX(SHORT_RUN_STEPS, MODE_LIMIT_HEADROOM * needed / context->problem->max_limit_factor)
            : LIMIT_HEADROOM * needed;
    return MIN(context->limit.maximum, MAX(schedule->working_limit, sufficient));
}

static bool is_below_final_limit(const LimitSchedule *schedule, int size) {
    return schedule->searched_limits[size] < get_final_limit(schedule) &&
           could_improve(schedule->solver->context, size);
}

/* Returns the smallest size that must be searched again, or one more than the largest size. */
static int find_unfinished_size(const LimitSchedule *schedule) {
    int size = 0;
    while (size <= get_max_size(schedule->solver->context) && !is_below_final_limit(schedule, size))
        size++;
    return size;
}

/* Tabling is tried only where plain programs of the size have been seen to loop, and none is consistent. */
static SearchStatus search_plain_then_tabled(LimitSchedule *schedule, Iteration iteration) {
    const SearchContext *context = schedule->solver->context;
    SearchStatus status = portfolio_search(&schedule->portfolio, iteration);
    if (status.is_incomplete || !status.saw_loop ||
        pareto_front_get_min_size(&context->front) <= iteration.size || context->problem->is_noisy)
        return status;
    iteration.is_tabled = true;
    iteration.inference_limit = status.inference_limit;
    return merge_statuses(status, portfolio_search(&schedule->portfolio, iteration));
}

/* Returns the limit at the end of the search. */
static int64_t search_under_limit(LimitSchedule *schedule, int size, int64_t limit, bool is_limit_fixed) {
    const SearchContext *context = schedule->solver->context;
    Iteration iteration = {size, limit,
                           .first_example =
                               choose_first_example(schedule->solver, schedule->tick_counts, size, limit),
                           .is_limit_fixed = is_limit_fixed,
                           .has_reduced_step_limit = context->problem->modes && !has_solution(context) &&
                                                     limit < context->limit.maximum};
    int64_t start = context_get_ticks(context);
    SearchStatus status = search_plain_then_tabled(schedule, iteration);
    if (!status.is_incomplete) {
        /* A run that the reduced step limit abandoned must be repeated, even if the inference limit stays. */
        schedule->searched_limits[size] =
            status.limit_hit
                ? status.inference_limit - (iteration.has_reduced_step_limit && status.has_abandoned_run)
                : INT64_MAX;
        schedule->has_abandoned_run[size] = status.has_abandoned_run;
        schedule->tick_counts[size] = context_get_ticks(context) - start;
    }
    return status.inference_limit;
}

/* Searches the unfinished sizes up to `max_size` again: under the final limit if there is a solution, and
 * otherwise under the next higher one. */
static void repeat_with_higher_limit(LimitSchedule *schedule, int max_size) {
    const SearchContext *context = schedule->solver->context;
    bool uses_final_limit = has_solution(context);
    for (int size = 0; size <= max_size && !context->budget.is_stopped; size++) {
        if (!is_below_final_limit(schedule, size))
            continue;
        int64_t limit = get_final_limit(schedule);
        search_under_limit(
            schedule, size,
            uses_final_limit ? limit : MIN(limit, schedule->searched_limits[size] * LIMIT_FACTOR), true);
    }
}

/* A literal enlarges the space much less than a clause, so repeating every smaller size would dominate. */
static int get_max_repeated_size(const LimitSchedule *schedule, int size) {
    int max_size = size - 1;
    while (schedule->solver->context->problem->modes && max_size > 0 &&
           LIMIT_FACTOR * schedule->tick_counts[max_size] >
               2 * schedule->tick_counts[size - 1] + MIN_PROBE_TICKS)
        max_size--;
    return max_size;
}

/* If a few programs with long runs take most of the steps, the other programs are searched first. A
 * background call that turns out to be slow rather than divergent raises the limit. */
static void search_under_working_limit(LimitSchedule *schedule, int size) {
    SearchContext *context = schedule->solver->context;
    if (context->limit.long_run_steps > context->limit.short_run_steps && !has_solution(context) &&
        schedule->working_limit > SHORT_RUN_STEPS)
        search_under_limit(schedule, size, SHORT_RUN_STEPS, true);
    if (context->budget.is_stopped || schedule->searched_limits[size] >= schedule->working_limit ||
        !could_improve(context, size))
        return;
    schedule->working_limit = search_under_limit(schedule, size, schedule->working_limit, false);
    if (context_raise_inference_limit(context, SLOW_CALL_HEADROOM * context->memo.max_slow_call_inferences)) {
        schedule->working_limit = context->limit.maximum;
        search_under_working_limit(schedule, size);
    }
}

/* Retrying what was cut off */

static bool is_cut_off(const LimitSchedule *schedule, int size) {
    return schedule->searched_limits[size] && schedule->searched_limits[size] < INT64_MAX &&
           is_size_open(schedule->solver->context, size);
}

/* Returns true if `iteration` was needed and ended within its tick limit. */
static bool retry_iteration(LimitSchedule *schedule, Iteration iteration) {
    SearchContext *context = schedule->solver->context;
    if (context->settings.is_limit_given || context->budget.is_stopped ||
        !is_cut_off(schedule, iteration.size) || context_get_ticks(context) >= iteration.tick_limit)
        return false;
    iteration.is_limit_fixed = iteration.is_serial = true;
    SearchStatus status = search_plain_then_tabled(schedule, iteration);
    const Solution *best = pareto_front_get_best(&context->front);
    if (best && best->max_inferences > context->limit.maximum)
        context_raise_inference_limit(context, 2 * best->max_inferences);
    if (!status.is_incomplete && !status.has_abandoned_run) {
        schedule->searched_limits[iteration.size] = status.limit_hit ? iteration.inference_limit : INT64_MAX;
        schedule->has_abandoned_run[iteration.size] = false;
    }
    return !status.is_incomplete;
}

/* Raises the limit only for large examples, so that small ones still end a divergent program early. */
static void retry_large_examples(LimitSchedule *schedule, int size) {
    const SearchContext *context = schedule->solver->context;
    if (schedule->is_retried[size] || !is_cut_off(schedule, size))
        return;
    schedule->is_retried[size] = true;
    int64_t magnitude = context->problem->max_magnitude, start = context_get_ticks(context),
            limit = schedule->searched_limits[size];
    int64_t budget = MIN(MIN(RETRY_TICKS_PER_MAGNITUDE * magnitude, MAX_RETRY_TICKS_PER_SIZE),
                         MAX_RETRY_TICKS - schedule->retry_tick_count);
    Iteration iteration = {size, limit, limit, .tick_limit = start + budget};
    while (iteration.retry_limit < INFERENCES_PER_MAGNITUDE * magnitude) {
        iteration.retry_limit *= LIMIT_FACTOR;
        if (!retry_iteration(schedule, iteration))
            break;
    }
    schedule->retry_tick_count += context_get_ticks(context) - start;
}

/* Raises the limit for all examples, one factor at a time over all sizes. */
static void retry_all_examples(LimitSchedule *schedule) {
    const SearchContext *context = schedule->solver->context;
    int64_t tick_limit = context_get_ticks(context) +
                         (has_solution(context) ? RETRY_TICKS_WITH_PROGRAM : RETRY_TICKS_WITHOUT_PROGRAM);
    for (bool has_advanced = true; has_advanced;) {
        has_advanced = false;
        for (int size = 0; size <= get_max_size(context); size++) {
            int64_t limit = schedule->searched_limits[size];
            has_advanced |= limit < MAX_RETRY_LIMIT &&
                            retry_iteration(schedule, (Iteration){size, LIMIT_FACTOR * limit,
                                                                  .tick_limit = tick_limit}) &&
                            schedule->searched_limits[size] > limit;
        }
    }
}

static int64_t find_cut_off_limit(const LimitSchedule *schedule) {
    const SearchContext *context = schedule->solver->context;
    int64_t limit = INT64_MAX;
    for (int size = 0; size <= get_max_size(context); size++)
        if (is_cut_off(schedule, size))
            limit = MIN(limit, schedule->searched_limits[size]);
    for (int symbol = 0; limit == INT64_MAX && symbol < context->problem->symbol_count; symbol++)
        if (context->memo.profiles[symbol].observed & OBSERVED_ABANDONED_CALL)
            limit = get_final_limit(schedule);
    return limit < INT64_MAX ? limit : 0;
}

void search_size(LimitSchedule *schedule, int size) {
    const SearchContext *context = schedule->solver->context;
    if (!has_solution(context))
        repeat_with_higher_limit(schedule, get_max_repeated_size(schedule, size));
    if (could_improve(context, size))
        search_under_working_limit(schedule, size);
    if (!has_solution(context))
        retry_large_examples(schedule, size);
}

static void reach_final_limit(LimitSchedule *schedule) {
    const SearchContext *context = schedule->solver->context;
    while (!context->budget.is_stopped && find_unfinished_size(schedule) <= get_max_size(context))
        repeat_with_higher_limit(schedule, get_max_size(context));
}

OptimalityBound finish_sizes(LimitSchedule *schedule) {
    const SearchContext *context = schedule->solver->context;
    reach_final_limit(schedule);
    for (int size = 0; size <= get_max_size(context); size++)
        retry_large_examples(schedule, size);
    retry_all_examples(schedule);
    reach_final_limit(schedule);
    int size = 0, unfinished_size = find_unfinished_size(schedule);
    while (size < unfinished_size && !(schedule->has_abandoned_run[size] && could_improve(context, size)))
        size++;
    return (OptimalityBound){
        get_max_size(context), size - 1,
        scale_inference_limit(&context->limit, get_final_limit(schedule), context->problem->max_limit_factor),
        find_cut_off_limit(schedule)};
}

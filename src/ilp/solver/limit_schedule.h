/* Adapts the inference limit. It records the limit under which each size has been searched, and searches a
 * size again when that was lower than the final limit, or when a program that was cut off could still beat
 * the solutions. */
#ifndef METAPHI_ILP_SOLVER_LIMIT_SCHEDULE_H
#define METAPHI_ILP_SOLVER_LIMIT_SCHEDULE_H

#include "ilp/solver/portfolio.h"

typedef struct {
    Solver *solver;
    Portfolio portfolio;
    int64_t working_limit; /* for the next new size */
    int64_t retry_tick_count;
    /* By size */
    int64_t searched_limits[MAX_CLAUSES + 1]; /* 0: not searched; INT64_MAX: nothing cut off */
    int64_t tick_counts[MAX_CLAUSES + 1];
    bool has_abandoned_run[MAX_CLAUSES + 1];
    bool is_retried[MAX_CLAUSES + 1];
} LimitSchedule;

/* What a search has proved. */
typedef struct {
    int max_size;
    int searched_up_to; /* no program of up to this size beats the solutions; -1 if not even the empty one */
    int64_t inference_limit; /* for which that holds */
    int64_t cut_off_limit;   /* the lowest limit at which a program that could beat them was cut off, or 0 */
} OptimalityBound;

void limit_schedule_init(LimitSchedule *schedule, Solver *solver);

/* Searches `size` for the first time. While there is no solution, smaller sizes are repeated under higher
 * limits. */
void search_size(LimitSchedule *schedule, int size);

/* Searches every open size under the final limit, and retries within a budget what is still cut off. */
OptimalityBound finish_sizes(LimitSchedule *schedule);

#endif

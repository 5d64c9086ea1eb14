/* When a search must stop: at a tick limit, which is deterministic, or at the timeout or an interrupt. */
#ifndef METAPHI_ILP_EVALUATION_TICK_BUDGET_H
#define METAPHI_ILP_EVALUATION_TICK_BUDGET_H

#include "ilp/model/backend.h"
#include "ilp/model/counters.h"

typedef struct {
    Backend *backend;
    const Counters *counters;
    double start_seconds, deadline_seconds; /* of the monotonic clock */
    int64_t tick_limit;                     /* of the current iteration, or 0 */
    int64_t max_ticks;                      /* of the whole search, or 0 */
    bool is_exhausted;                      /* `tick_limit` has been passed */
    bool is_stopped; /* by `max_ticks`, the deadline, an interrupt or an exception; stays set */
} TickBudget;

/* A negative `timeout_seconds` means no deadline. */
void tick_budget_init(TickBudget *budget, Backend *backend, const Counters *counters, double timeout_seconds);

void tick_budget_set_deadline(TickBudget *budget, double deadline_seconds);

/* Updates `is_exhausted` and `is_stopped`. `now` is the monotonic clock. */
void tick_budget_poll(TickBudget *budget, double now);

#endif

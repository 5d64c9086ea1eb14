#include "ilp/evaluation/tick_budget.h"

#include "support/process/interrupt.h"

#include <math.h>

void tick_budget_init(TickBudget *budget, Backend *backend, const Counters *counters,
                      double timeout_seconds) {
    *budget = (TickBudget){backend, counters, .start_seconds = get_monotonic_seconds()};
    tick_budget_set_deadline(budget,
                             timeout_seconds < 0 ? INFINITY : budget->start_seconds + timeout_seconds);
}

void tick_budget_set_deadline(TickBudget *budget, double deadline_seconds) {
    budget->deadline_seconds = deadline_seconds;
    budget->backend->set_deadline(budget->backend, deadline_seconds);
}

void tick_budget_poll(TickBudget *budget, double now) {
    budget->is_stopped |= is_interrupt_pending() || now > budget->deadline_seconds ||
                          budget->backend->is_halted(budget->backend);
    budget->is_stopped |= budget->max_ticks && get_tick_count(budget->counters) > budget->max_ticks;
    budget->is_exhausted |= budget->tick_limit && get_tick_count(budget->counters) > budget->tick_limit;
}

/* Runs a background goal in Prolog, and reports each answer with its inference count. Each goal is run by a
 * call stub: a clause of metaphi_background:call_stub/N, selected by its first argument. */
#ifndef METAPHI_SUPPORT_SWIPL_SOLVER_H
#define METAPHI_SUPPORT_SWIPL_SOLVER_H

#include "support/swipl/bridge.h"
#include "support/term/call.h"

/* Registers the foreign predicates that the call stubs and the cost measurement use. */
void solver_install(void);

/* Background calls and measurements are stopped once get_monotonic_seconds() exceeds `seconds`. */
void solver_set_deadline(double seconds);

/* Runs `call`, and sets *inference_count to its total. If call->reports_error, an error is passed to
 * metaphi_background:record_error/2. */
CallStatus solve_background(Bridge *bridge, const BackgroundCall *call, int64_t *inference_count);

/* Runs `calls`, which share their first argument, in one query. Stops at the first call that is not exhausted
 * within its limit, which may have reported answers. Returns the number of calls before it, and sets their
 * `costs`. */
size_t solve_batch(Bridge *bridge, const BackgroundCall *calls, size_t count, CallCost *costs);

#endif

/* Aborts a call to the user's Prolog that its inference limit cannot stop: one that catches the limit's
 * exception, or one that is still running at Ctrl-C or the deadline. It adds no inferences. */
#ifndef METAPHI_SUPPORT_SWIPL_WATCHDOG_H
#define METAPHI_SUPPORT_SWIPL_WATCHDOG_H

#include <SWI-Prolog.h>
#include <stdint.h>

/* Registers metaphi_foreign:limited(+Goal, +Inferences, -Outcome). */
void watchdog_install(void);

/* Calls are aborted once get_monotonic_seconds() exceeds `seconds`. */
void watchdog_set_deadline(double seconds);

/* Returns true after the deadline or Ctrl-C. */
bool watchdog_is_expired(void);

typedef enum {
    RUN_TRUE,
    RUN_FALSE,
    RUN_LIMIT,
    RUN_OVERFLOW,
    RUN_ERROR,
    RUN_STOPPED,
    RUN_RETHROW,
    RUN_RETRY,
    RUN_LIMIT_CAUGHT
} RunOutcome;

/* Proves `goal` once within the limit of `inferences`, and undoes its bindings. After RUN_ERROR, or
 * RUN_RETHROW (an exception for the caller, such as a time limit), the caller must erase `*exception`. After
 * RUN_RETRY the caller must repeat the call: a library had to be loaded first, or the watchdog disturbed the
 * inference count. */
RunOutcome run_limited(term_t goal, int64_t inferences, record_t *exception);

#endif

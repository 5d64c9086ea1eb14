/* Counts the elements, characters and comparisons that built-ins handle, which the runtime cost adds to the
 * inferences. The wrappers of metaphi_builtin_work.pl call the counter; without them it does not advance. */
#ifndef METAPHI_SUPPORT_SWIPL_BUILTIN_WORK_H
#define METAPHI_SUPPORT_SWIPL_BUILTIN_WORK_H

#include <stdint.h>

/* Running totals of the calling thread. */
typedef struct {
    int64_t work;
    int64_t overhead; /* inferences of the wrappers, which are no part of any cost */
} BuiltinCounters;

[[nodiscard]] BuiltinCounters get_builtin_counters(void);

/* Registers metaphi_foreign:charge/4 and builtin_counters/2. */
void builtin_work_install(void);

#endif

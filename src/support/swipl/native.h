/* Requests during which Prolog may call back into C, through metaphi_foreign:native(+Operation, +In, -Out).
 * Operation is an atom, and In and Out are lists of numbers. Such requests may nest. */
#ifndef METAPHI_SUPPORT_SWIPL_NATIVE_H
#define METAPHI_SUPPORT_SWIPL_NATIVE_H

#include "support/swipl/embedding.h"

typedef enum { NATIVE_TRUE, NATIVE_FALSE, NATIVE_REFUSED /* raises a domain error */ } NativeOutcome;

typedef struct {
    /* `in` holds ints. Appends doubles to `out`; whole ones become integers. */
    NativeOutcome (*call)(const char *operation, const GArray *in, GArray *out, void *context);
    void *context;
    double deadline; /* in get_monotonic_seconds(), for metaphi_foreign:limited/3; 0 for none */
} Native;

/* As prolog_request(); `native` handles the calls back into C. */
json_t *prolog_request_with(const Native *native, const char *module, const char *name, json_t *argument,
                            GError **error);

#endif

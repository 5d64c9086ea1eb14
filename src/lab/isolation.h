/* Running a function in its own process group and temporary directory, under resource limits. This
 * limits resources only; sandbox.h restricts access. */
#ifndef METAPHI_LAB_ISOLATION_H
#define METAPHI_LAB_ISOLATION_H

#include "lab/sandbox.h"
#include "support/util/error.h"

#include <stdint.h>
#include <stdio.h>

typedef struct {
    double timeout_seconds; /* wall time of the process group */
    int64_t memory_bytes;   /* data segment of each process */
    const Sandbox *sandbox; /* for the submission's code, or nullptr */
} RunLimits;

/* Calls `task` in a child process with an empty working directory. Returns the text that `task` flushed to
 * `results`, or nullptr if the process cannot be started. If `task` did not return, *failure_reason is set.
 * The caller frees both strings. The process group and the directory are removed on return. */
char *run_isolated(void (*task)(FILE *results, const void *context), const void *context, RunLimits limits,
                   char **failure_reason, GError **error);

#endif

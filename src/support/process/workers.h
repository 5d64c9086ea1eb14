/* A parallel map over forked processes. A worker has a copy of the caller's memory from the time of the fork,
 * so a job's only input is its index and its only output is the bytes that it returns. */
#ifndef METAPHI_SUPPORT_PROCESS_WORKERS_H
#define METAPHI_SUPPORT_PROCESS_WORKERS_H

#include "support/util/error.h"

typedef struct {
    size_t count; /* the jobs are 0 .. count - 1, and are started in that order */
    int workers;  /* with one worker or one job, everything runs in the calling process */
    /* Runs job `index` and appends its output to `result`, which is empty on entry. */
    void (*work)(size_t index, GByteArray *result, void *context);
    /* Called in the calling process, once per finished job. `bytes` is aligned for any type and valid during
     * the call. Returning false cancels the map. */
    bool (*receive)(size_t index, const void *bytes, size_t length, void *context);
    void *context;
    /* Receive results in index order instead of completion order, so that early stopping is deterministic. */
    bool in_order;
    /* Fork a new process for every job, even with one worker or one job, so that jobs share no state. */
    bool isolated;
} ParallelMap;

/* No worker outlives this call or the calling process. A job whose worker crashes is retried; its third crash
 * is an error. After Ctrl-C no job starts, is_interrupt_pending() becomes true in the running jobs, and their
 * results are still received, so some indices may be missing. */
bool parallel_map(const ParallelMap *map, GError **error);

#endif

/* The processes that search subproblems for the leader: forked workers or the ranks of an MPI job. */
#ifndef METAPHI_ILP_SOLVER_WORKER_POOL_H
#define METAPHI_ILP_SOLVER_WORKER_POOL_H

#include <glib.h>

enum { NO_IDLE_WORKER = -1, NO_WORKER_LEFT = -2 };

typedef struct WorkerPool {
    int size; /* the workers are 0 .. size - 1 */
    /* Returns a worker that can take a request now, or else why there is none. */
    int (*find_idle)(struct WorkerPool *pool);
    void (*send)(struct WorkerPool *pool, int worker, const GByteArray *request);
    /* Waits for a message from some worker. Returns its result, or nullptr if it has none and will send none.
     */
    GBytes *(*receive_result)(struct WorkerPool *pool, int *worker);
} WorkerPool;

#endif

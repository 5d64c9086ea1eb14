#include "ilp/solver/process_pool.h"

#include "ilp/solver/work_request.h"
#include "support/process/child.h"
#include "support/process/interrupt.h"

#include <poll.h>
#include <signal.h>

constexpr int POLL_MILLISECONDS = 50;

typedef struct {
    WorkerPool pool;
    Solver *solver;
    pid_t *pids;             /* by worker; 0 if it is not running */
    struct pollfd *channels; /* by worker; fd is -1 if it is not running */
    bool *is_busy;
    bool has_forwarded_interrupt; /* SIGINT may have reached only the leader */
} ProcessPool;

static void serve_requests(int channel, void *context) {
    Solver *solver = context;
    const Settings *settings = &solver->context->settings;
    context_become_worker(solver->context, settings->memory_bytes / settings->job_count);
    solver->iteration_number = 0; /* nothing of the leader's iteration is continued */
    g_autoptr(GByteArray) result = g_byte_array_new();
    size_t tag;
    for (GByteArray *request; (request = channel_receive(channel, &tag)); g_byte_array_unref(request)) {
        execute_request(solver, (const char *)request->data, g_byte_array_set_size(result, 0));
        channel_send(channel, 0, result);
    }
}

static int find_idle_worker(WorkerPool *pool) {
    ProcessPool *workers = (ProcessPool *)pool;
    int status = NO_WORKER_LEFT;
    for (int worker = 0; worker < pool->size; worker++) {
        if (!workers->pids[worker])
            workers->pids[worker] =
                child_start(serve_requests, workers->solver, &workers->channels[worker].fd, nullptr);
        if (workers->pids[worker] && !workers->is_busy[worker])
            return worker;
        if (workers->is_busy[worker])
            status = NO_IDLE_WORKER;
    }
    return status;
}

/* If `worker` has died, receive_result reports that. */
static void send_request(WorkerPool *pool, int worker, const GByteArray *request) {
    ProcessPool *workers = (ProcessPool *)pool;
    workers->is_busy[worker] = true;
    channel_send(workers->channels[worker].fd, 0, request);
}

static void signal_workers(const ProcessPool *workers, int signal_number) {
    for (int worker = 0; worker < workers->pool.size; worker++)
        if (workers->pids[worker])
            kill(workers->pids[worker], signal_number);
}

static void reap_worker(ProcessPool *workers, int worker) {
    child_reap(workers->pids[worker], workers->channels[worker].fd);
    workers->pids[worker] = 0;
    workers->channels[worker].fd = -1;
}

static GBytes *receive_result(WorkerPool *pool, int *worker) {
    ProcessPool *workers = (ProcessPool *)pool;
    for (;; poll(workers->channels, pool->size, POLL_MILLISECONDS)) {
        for (*worker = 0; *worker < pool->size; ++*worker) {
            if (!workers->channels[*worker].revents)
                continue;
            workers->channels[*worker].revents = 0;
            workers->is_busy[*worker] = false;
            size_t tag;
            GByteArray *result = channel_receive(workers->channels[*worker].fd, &tag);
            if (!result)
                reap_worker(workers, *worker);
            return result ? g_byte_array_free_to_bytes(result) : nullptr;
        }
        if (is_interrupt_pending() && !workers->has_forwarded_interrupt) {
            signal_workers(workers, SIGINT);
            workers->has_forwarded_interrupt = true;
        }
    }
}

WorkerPool *process_pool_new(Solver *solver) {
    int size = solver->context->settings.job_count;
    ProcessPool *workers = g_new(ProcessPool, 1);
    *workers = (ProcessPool){{size, find_idle_worker, send_request, receive_result},
                             solver,
                             g_new0(pid_t, size),
                             g_new(struct pollfd, size),
                             .is_busy = g_new0(bool, size)};
    for (int worker = 0; worker < size; worker++)
        workers->channels[worker] = (struct pollfd){.fd = -1, .events = POLLIN};
    return &workers->pool;
}

void process_pool_free(WorkerPool *pool) {
    ProcessPool *workers = (ProcessPool *)pool;
    signal_workers(workers, SIGKILL);
    for (int worker = 0; worker < pool->size; worker++)
        if (workers->pids[worker])
            reap_worker(workers, worker);
    g_free(workers->pids);
    g_free(workers->channels);
    g_free(workers->is_busy);
    g_free(workers);
}

#include "support/process/workers.h"

#include "support/process/child.h"
#include "support/process/interrupt.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int MAX_ATTEMPTS = 3;
constexpr int POLL_MILLISECONDS = 50;
constexpr int UNCLAIMED = 0;
constexpr int FINISHED = -1;

typedef struct {
    const ParallelMap *map;
    int worker_count, running;
    pid_t *processes;     /* 0 once reaped */
    struct pollfd *pipes; /* -1 once closed */
    /* The job queue, in shared memory: UNCLAIMED, FINISHED or the pid that runs the job. A claim is one
     * atomic operation, so a crash at any point cannot lose a job. */
    int *owners;
    guint8 *crashes; /* by job */
    int idle_crash_count;
    GByteArray **pending_results; /* results received out of order */
    size_t next_index;
    bool stopped;
} ParallelMapState;

static void run_worker(int channel, void *context) {
    const ParallelMapState *state = context;
    pid_t self = getpid();
    g_autoptr(GByteArray) result = g_byte_array_new();
    for (size_t index = 0; index < state->map->count && !is_interrupt_pending(); index++) {
        if (!g_atomic_int_compare_and_exchange(&state->owners[index], UNCLAIMED, self))
            continue;
        state->map->work(index, g_byte_array_set_size(result, 0), state->map->context);
        if (!channel_send(channel, index, result))
            _exit(EXIT_FAILURE);
        if (state->map->isolated)
            break;
    }
}

static bool start_worker(ParallelMapState *state, int worker, GError **error) {
    state->pipes[worker] = (struct pollfd){.fd = -1, .events = POLLIN};
    state->processes[worker] = child_start(run_worker, state, &state->pipes[worker].fd, error);
    state->running += state->processes[worker] != 0;
    return state->processes[worker];
}

static int reap_worker(ParallelMapState *state, int worker) {
    int status = child_reap(state->processes[worker], state->pipes[worker].fd);
    state->pipes[worker].fd = -1;
    state->processes[worker] = 0;
    state->running--;
    return status;
}

static void signal_workers(const ParallelMapState *state, int number) {
    for (int worker = 0; worker < state->worker_count; worker++)
        if (state->processes[worker])
            kill(state->processes[worker], number);
}

static void deliver_result(ParallelMapState *state, size_t index) {
    g_autoptr(GByteArray) result = g_steal_pointer(&state->pending_results[index]);
    if (result && !state->stopped)
        state->stopped = !state->map->receive(index, result->data, result->len, state->map->context);
}

/* Returns false at end of file on `input`. */
static bool read_result(ParallelMapState *state, int input) {
    size_t index;
    GByteArray *result = channel_receive(input, &index);
    if (!result)
        return false;
    g_atomic_int_set(&state->owners[index], FINISHED);
    state->pending_results[index] = result;
    if (!state->map->in_order)
        deliver_result(state, index);
    while (state->next_index < state->map->count && state->pending_results[state->next_index])
        deliver_result(state, state->next_index++);
    return true;
}

static bool has_unclaimed_job(const ParallelMapState *state) {
    for (size_t index = 0; index < state->map->count; index++)
        if (g_atomic_int_get(&state->owners[index]) == UNCLAIMED)
            return true;
    return false;
}

/* Requeues the job of a worker that has exited, and starts a replacement if it crashed. */
static bool retire_worker(ParallelMapState *state, int worker, GError **error) {
    pid_t process = state->processes[worker];
    int status = reap_worker(state, worker), crashes = 0;
    for (size_t index = 0; index < state->map->count; index++)
        if (g_atomic_int_compare_and_exchange(&state->owners[index], process, UNCLAIMED))
            crashes = ++state->crashes[index];
    if (state->map->isolated && crashes == 0 && status == 0 && !is_interrupt_pending())
        return !has_unclaimed_job(state) || start_worker(state, worker, error);
    if (is_interrupt_pending() || (crashes == 0 && status == 0 && state->running > 0))
        return true;
    if (crashes == 0 && status == 0) {
        /* A worker that was interrupted without its parent leaves unfinished jobs. */
        size_t index = 0;
        while (index < state->map->count && state->owners[index] == FINISHED)
            index++;
        if (index == state->map->count)
            return true;
    }
    if (crashes >= MAX_ATTEMPTS ||
        (crashes == 0 && ++state->idle_crash_count > MAX_ATTEMPTS * state->worker_count))
        return fail(error, "a worker died %d times (%s); if memory ran out, try a smaller --jobs",
                    MAX_ATTEMPTS, WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : "it exited");
    return start_worker(state, worker, error);
}

static bool supervise_workers(ParallelMapState *state, GError **error) {
    for (int worker = 0; worker < state->worker_count; worker++)
        if (!start_worker(state, worker, error))
            return false;
    for (bool signal_forwarded = false; state->running > 0 && !state->stopped;) {
        if (is_interrupt_pending() && !signal_forwarded) {
            signal_workers(state, SIGINT);
            signal_forwarded = true;
        }
        if (poll(state->pipes, state->worker_count, POLL_MILLISECONDS) <= 0)
            continue;
        for (int worker = 0; worker < state->worker_count && !state->stopped; worker++)
            if (state->pipes[worker].revents && !read_result(state, state->pipes[worker].fd) &&
                !retire_worker(state, worker, error))
                return false;
    }
    return true;
}

static void map_in_process(const ParallelMap *map) {
    g_autoptr(GByteArray) result = g_byte_array_new();
    for (size_t index = 0; index < map->count && !is_interrupt_pending(); index++) {
        map->work(index, g_byte_array_set_size(result, 0), map->context);
        if (!map->receive(index, result->data, result->len, map->context))
            break;
    }
}

bool parallel_map(const ParallelMap *map, GError **error) {
    if (map->count == 0 || (!map->isolated && (map->workers <= 1 || map->count == 1))) {
        map_in_process(map);
        return true;
    }
    size_t queue_size = map->count * sizeof(int);
    int *owners = mmap(nullptr, queue_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (owners == MAP_FAILED)
        return fail(error, "%zu jobs cannot be queued: %s; ask for fewer", map->count, g_strerror(errno));
    int worker_count = (int)MIN((size_t)MAX(map->workers, 1), map->count);
    g_autofree pid_t *processes = g_new0(pid_t, worker_count);
    g_autofree struct pollfd *pipes = g_new0(struct pollfd, worker_count);
    g_autofree guint8 *crashes = g_new0(guint8, map->count);
    g_autofree GByteArray **pending_results = g_new0(GByteArray *, map->count);
    ParallelMapState state = {map,   worker_count, 0,       processes,
                              pipes, owners,       crashes, .pending_results = pending_results};
    bool ok = supervise_workers(&state, error);
    signal_workers(&state, SIGKILL);
    for (int worker = 0; worker < worker_count; worker++)
        if (processes[worker])
            reap_worker(&state, worker);
    state.stopped |= !ok;
    for (size_t index = state.next_index; index < map->count; index++)
        deliver_result(&state, index);
    munmap(owners, queue_size);
    return ok;
}

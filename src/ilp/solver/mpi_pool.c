#include "ilp/solver/mpi_pool.h"

#include "ilp/solver/work_request.h"
#include "support/util/bytes.h"

#include <assert.h>
#include <string.h>

/* A worker sends READY with its fingerprint when it starts a search, RESULT after each REQUEST, and EXIT when
 * it has no more searches. The leader ends a search with DONE, and sends QUIT to a worker that waits for a
 * search which the leader does not run. */
enum { TAG_READY, TAG_RESULT, TAG_EXIT, TAG_REQUEST, TAG_DONE, TAG_QUIT };

/* A worker's state, as the leader knows it. */
typedef enum { RANK_NOT_READY, RANK_IDLE, RANK_BUSY, RANK_EXITED } RankState;

constexpr gulong MIN_POLL_MICROSECONDS = 50;
constexpr gulong MAX_POLL_MICROSECONDS = 2000;

struct MpiPool {
    WorkerPool base; /* its workers are the ranks */
    Cluster cluster;
    RankState *states;
    bool *has_joined;     /* by rank: it has sent READY with the leader's fingerprint */
    uint64_t fingerprint; /* of the current search's problem; 0 before the first */
    bool has_quit;        /* this worker has received QUIT, and joins no more searches */
};

bool mpi_pool_is_leader(const MpiPool *pool) {
    return pool->cluster.rank == 0;
}

/* Polls with backoff, because MPI's blocking receive spins and would take a core from the busy ranks. */
static GBytes *wait_for_message(const MpiPool *pool, int *rank, int *tag) {
    GBytes *message;
    for (gulong delay = MIN_POLL_MICROSECONDS; !(message = pool->cluster.poll(rank, tag));
         delay = MIN(delay + delay / 8, MAX_POLL_MICROSECONDS))
        g_usleep(delay);
    return message;
}

static GBytes *receive_result(WorkerPool *base, int *rank) {
    MpiPool *pool = (MpiPool *)base;
    int tag;
    g_autoptr(GBytes) message = wait_for_message(pool, rank, &tag);
    pool->states[*rank] = tag == TAG_EXIT ? RANK_EXITED : RANK_IDLE;
    if (tag == TAG_READY &&
        !memcmp(g_bytes_get_data(message, nullptr), &pool->fingerprint, sizeof pool->fingerprint)) {
        pool->has_joined[*rank] = true;
    } else if (tag == TAG_READY) {
        pool->cluster.send(*rank, TAG_QUIT, nullptr, 0);
        pool->states[*rank] = RANK_NOT_READY;
    }
    return tag == TAG_RESULT ? g_steal_pointer(&message) : nullptr;
}

static int find_rank(const MpiPool *pool, RankState state) {
    for (int rank = 1; rank < pool->cluster.size; rank++)
        if (pool->states[rank] == state)
            return rank;
    return 0;
}

static bool are_all_ranks_in(const MpiPool *pool, RankState one, RankState other) {
    for (int rank = 1; rank < pool->cluster.size; rank++)
        if (pool->states[rank] != one && pool->states[rank] != other)
            return false;
    return true;
}

static int find_idle_worker(WorkerPool *base) {
    const MpiPool *pool = (MpiPool *)base;
    int rank = find_rank(pool, RANK_IDLE);
    return rank ? rank : are_all_ranks_in(pool, RANK_EXITED, RANK_EXITED) ? NO_WORKER_LEFT : NO_IDLE_WORKER;
}

static void send_request(WorkerPool *base, int rank, const GByteArray *request) {
    MpiPool *pool = (MpiPool *)base;
    pool->cluster.send(rank, TAG_REQUEST, request->data, request->len);
    pool->states[rank] = RANK_BUSY;
}

MpiPool *mpi_pool_new(Cluster cluster) {
    assert(cluster.size > 1);
    MpiPool *pool = g_new(MpiPool, 1);
    *pool = (MpiPool){{cluster.size, find_idle_worker, send_request, receive_result},
                      cluster,
                      g_new(RankState, cluster.size),
                      .has_joined = g_new0(bool, cluster.size)};
    for (int rank = 0; rank < cluster.size; rank++)
        pool->states[rank] = rank ? RANK_NOT_READY : RANK_EXITED;
    return pool;
}

/* Waits until every worker is idle or has exited, and then sends `message` to the idle ones. */
static void broadcast_when_idle(MpiPool *pool, int tag, const GByteArray *message) {
    int rank;
    while (!are_all_ranks_in(pool, RANK_IDLE, RANK_EXITED))
        g_bytes_unref(receive_result(&pool->base, &rank));
    for (; (rank = find_rank(pool, RANK_IDLE)); pool->states[rank] = RANK_NOT_READY)
        pool->cluster.send(rank, tag, message->data, message->len);
}

int mpi_pool_free(MpiPool *pool) {
    g_autoptr(GByteArray) empty = g_byte_array_new();
    if (!mpi_pool_is_leader(pool))
        pool->cluster.send(0, TAG_EXIT, nullptr, 0);
    while (mpi_pool_is_leader(pool) && !are_all_ranks_in(pool, RANK_EXITED, RANK_EXITED))
        broadcast_when_idle(pool, TAG_QUIT, empty);
    pool->cluster.leave();
    int absent_count = 0;
    for (int rank = 1; rank < pool->cluster.size; rank++)
        absent_count += pool->fingerprint && !pool->has_joined[rank];
    g_free(pool->states);
    g_free(pool->has_joined);
    g_free(pool);
    return absent_count;
}

static OptimalityBound serve_requests(MpiPool *pool, Solver *solver) {
    SearchContext *context = solver->context;
    OptimalityBound bound = {0, -1, .inference_limit = context->limit.maximum};
    context_become_worker(context, context->settings.memory_bytes);
    if (!pool->has_quit)
        pool->cluster.send(0, TAG_READY, &pool->fingerprint, sizeof pool->fingerprint);
    for (int rank, tag = TAG_REQUEST; tag == TAG_REQUEST && !pool->has_quit;) {
        g_autoptr(GBytes) message = wait_for_message(pool, &rank, &tag);
        if (tag == TAG_REQUEST) {
            g_autoptr(GByteArray) result = g_byte_array_new();
            execute_request(solver, g_bytes_get_data(message, nullptr), result);
            pool->cluster.send(0, TAG_RESULT, result->data, result->len);
        } else if (tag == TAG_DONE) {
            const char *bytes = unpack_bytes(g_bytes_get_data(message, nullptr), &bound, sizeof bound);
            solution_array_unpack(context->history, pareto_front_unpack(&context->front, bytes));
        }
        pool->has_quit = tag == TAG_QUIT;
    }
    return bound;
}

/* Ranks that have loaded the same task have made the same terms in the same order. */
static uint64_t hash_term_store(const TermStore *store) {
    uint64_t hash = 1;
    for (size_t index = 0; index < store->cells.count; index++)
        hash = hash_step(hash_step(hash, store->cells.items[index].first), store->cells.items[index].rest);
    return hash;
}

OptimalityBound run_metaopt_on_ranks(MpiPool *pool, Solver *solver) {
    pool->fingerprint = hash_term_store(solver->context->problem->store);
    if (!mpi_pool_is_leader(pool))
        return serve_requests(pool, solver);
    solver_set_workers(solver, &pool->base);
    OptimalityBound bound = run_metaopt(solver);
    g_autoptr(GByteArray) message = g_byte_array_new();
    append_bytes(message, &bound, sizeof bound);
    pareto_front_pack(&solver->context->front, true, message);
    solution_array_pack(solver->context->history, true, message);
    broadcast_when_idle(pool, TAG_DONE, message);
    return bound;
}

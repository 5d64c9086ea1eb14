#include "ilp/solver/scheduler.h"

#include "ilp/solver/work_request.h"
#include "support/process/interrupt.h"

typedef struct {
    GBytes *subproblem, *result;
    bool is_assigned;
    int attempt_count;
    int parent; /* see SubproblemTime */
} Job;

typedef struct {
    Solver *solver;
    SearchContext *context;
    StrategyIndex strategy;
    bool is_ordered;  /* results are committed in the order of the tree */
    GQueue jobs;      /* in the order of the tree */
    GList **assigned; /* by worker: its job, or nullptr */
    GList **next;     /* by worker: the job that followed its last one, or nullptr */
    int running_count;
    int64_t start_ticks;
} JobQueue;

static void free_job(gpointer data) {
    Job *job = data;
    g_bytes_unref(job->subproblem);
    g_bytes_unref(job->result);
    g_free(job);
}

static void add_jobs(JobQueue *queue, GList *before, const GPtrArray *subproblems, SubproblemTime exporter) {
    GArray *times = queue->solver->subproblem_times;
    for (guint index = 0; index < subproblems->len; index++) {
        Job job = {g_bytes_ref(g_ptr_array_index(subproblems, index)), .parent = (int)times->len};
        g_queue_insert_before(&queue->jobs, before, g_memdup2(&job, sizeof job));
    }
    g_array_append_val(times, exporter);
}

static void remove_job(JobQueue *queue, GList *link) {
    for (int worker = 0; worker < queue->solver->workers->size; worker++)
        if (queue->next[worker] == link)
            queue->next[worker] = nullptr;
    free_job(link->data);
    g_queue_delete_link(&queue->jobs, link);
}

/* Neighbouring subtrees make the same background calls, so a worker goes on where it was, and otherwise
 * starts far from the others. */
static GList *choose_job(const JobQueue *queue, int worker) {
    GList *link = queue->next[worker];
    if (!queue->is_ordered && link && !((Job *)link->data)->is_assigned)
        return link;
    bool is_forward = queue->is_ordered || !queue->running_count;
    for (link = is_forward ? queue->jobs.head : queue->jobs.tail; link && ((Job *)link->data)->is_assigned;)
        link = is_forward ? link->next : link->prev;
    return link;
}

/* A time slice is short beside a worker's share of the iteration so far. */
static void assign_job(JobQueue *queue, int worker, GList *link) {
    WorkerPool *workers = queue->solver->workers;
    Job *job = link->data;
    int64_t share = (context_get_ticks(queue->context) - queue->start_ticks) / workers->size;
    g_autoptr(GByteArray) request = g_byte_array_new();
    write_request(queue->solver, queue->strategy, worker, job->subproblem,
                  MAX(share / SLICES_PER_WORKER, MIN_SLICE_TICKS), request);
    workers->send(workers, worker, request);
    job->is_assigned = true;
    job->attempt_count++;
    queue->assigned[worker] = link;
    queue->running_count++;
}

/* One process would not have reached a subproblem after the end of the iteration. After a stop, every
 * solution counts. */
static void commit_job(JobQueue *queue, GList *link) {
    const Job *job = link->data;
    if (!queue->context->is_over || queue->context->budget.is_stopped)
        commit_result(queue->solver, queue->strategy, g_bytes_get_data(job->result, nullptr));
    remove_job(queue, link);
}

static void wait_for_worker(JobQueue *queue) {
    int worker;
    GBytes *result = queue->solver->workers->receive_result(queue->solver->workers, &worker);
    GList *link = g_steal_pointer(&queue->assigned[worker]);
    if (!link)
        return;
    queue->running_count--;
    Job *job = link->data;
    job->is_assigned = result || job->attempt_count == MAX_SUBPROBLEM_ATTEMPTS;
    if ((job->result = result)) {
        g_autoptr(GPtrArray) subproblems = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
        double cpu_seconds = read_exported_subproblems(g_bytes_get_data(result, nullptr), subproblems);
        add_jobs(queue, link->next, subproblems, (SubproblemTime){cpu_seconds, job->parent});
        queue->next[worker] = link->next;
        if (!queue->is_ordered || queue->context->budget.is_stopped)
            commit_job(queue, link);
    } else if (job->is_assigned) {
        context_report_abandoned_run(queue->context);
        remove_job(queue, link);
    }
    while (queue->jobs.head && ((Job *)queue->jobs.head->data)->result)
        commit_job(queue, queue->jobs.head);
}

/* Returns false if no worker is left. */
static bool process_jobs(JobQueue *queue) {
    WorkerPool *workers = queue->solver->workers;
    while (queue->running_count || (queue->jobs.head && !queue->context->is_over)) {
        int worker = context_poll(queue->context) ? NO_IDLE_WORKER : workers->find_idle(workers);
        if (worker == NO_WORKER_LEFT)
            return false;
        GList *link = worker >= 0 ? choose_job(queue, worker) : nullptr;
        if (link)
            assign_job(queue, worker, link);
        else if (queue->running_count || !queue->context->is_over)
            wait_for_worker(queue);
    }
    return true;
}

/* Distributes what the leader has exported in `cpu_seconds`. Returns false if no worker is left. */
static bool distribute_subproblems(Solver *solver, StrategyIndex strategy, double cpu_seconds) {
    SearchContext *context = solver->context;
    g_autofree GList **assigned = g_new0(GList *, solver->workers->size),
                     **next = g_new0(GList *, solver->workers->size);
    bool is_ordered = is_tree_order_significant(context) || solver->strategies[strategy]->commit_findings;
    JobQueue queue = {solver,       context,  strategy, is_ordered,
                      G_QUEUE_INIT, assigned, next,     .start_ticks = context_get_ticks(context)};
    solver->iteration_number++;
    g_array_set_size(solver->subproblem_times, 0);
    add_jobs(&queue, nullptr, solver->cursor.exported, (SubproblemTime){cpu_seconds, -1});
    bool has_workers = process_jobs(&queue);
    for (GList *link = queue.jobs.head; link && context->budget.is_stopped; link = link->next)
        if (((Job *)link->data)->result)
            commit_result(solver, strategy, g_bytes_get_data(((Job *)link->data)->result, nullptr));
    g_queue_clear_full(&queue.jobs, free_job);
    return has_workers;
}

static void search_from_root(Solver *solver, StrategyIndex index, int64_t slice_ticks) {
    cursor_begin(&solver->cursor, nullptr, slice_ticks, false);
    if (!solver->context->is_over)
        solver->strategies[index]->search(solver->strategies[index]);
}

SearchStatus run_iteration(Solver *solver, StrategyIndex strategy, Iteration iteration) {
    SearchContext *context = solver->context;
    const Problem *problem = context->problem;
    /* Side effects would be lost with the worker, and a user's cost may have some. */
    bool is_divisible = solver->workers && !iteration.is_serial && !problem->has_effects &&
                        !g_str_equal(problem->objective.backend_cost, "user");
    double start_seconds = is_divisible ? get_cpu_seconds() : 0;
    context_begin_iteration(context, iteration);
    search_from_root(solver, strategy, is_divisible ? MIN_SLICE_TICKS : 0);
    if (solver->cursor.exported->len && !context->is_over &&
        !distribute_subproblems(solver, strategy, get_cpu_seconds() - start_seconds))
        search_from_root(solver, strategy, 0);
    return context_get_status(context);
}

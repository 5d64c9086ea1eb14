#include "cli/learning.h"

#include "cli/output.h"
#include "ilp/frontend/request.h"
#include "ilp/solver/mpi_pool.h"

#include <inttypes.h>
#include <math.h>
#include <unistd.h>

void add_option(json_t *request, const Arguments *arguments, const char *name) {
    if (!option_is_given(arguments, name))
        return;
    g_autofree char *key = g_strdelimit(g_strdup(name), "-", '_');
    json_object_set_new(request, key, option_to_json(arguments, name));
}

json_t *build_learning_request(const Arguments *arguments, GError **error) {
    json_t *files = operands_to_json(arguments, get_operand_count(arguments), error);
    if (!files)
        return nullptr;
    json_t *request =
        json_pack("{so,sI}", "files", files, "seed", (json_int_t)option_get_integer(arguments, "seed"));
    for (const Option *option = (const Option[]){SEARCH_OPTIONS, {0}}; option->name; option++)
        add_option(request, arguments, option->name);
    add_option(request, arguments, "jobs");
    return request;
}

static void show_search_progress(int size, double best_cost, int64_t programs, void *arguments) {
    if (isinf(best_cost))
        show_progress(arguments, "%% size %d: no program yet, %" PRId64 " tried", size, programs);
    else
        show_progress(arguments, "%% size %d: best cost %.15g, %" PRId64 " programs tried", size, best_cost,
                      programs);
}

static void show_improvement(const Improvement *score, void *arguments) {
    if (!option_is_given(arguments, "quiet"))
        print_diagnostic("%% found: %d clause%s, cost %.15g, after %.2f s", score->clauses,
                         score->clauses == 1 ? "" : "s", score->cost, score->seconds);
}

void print_notes(const json_t *result) {
    const json_t *notes = json_object_get(result, "notes");
    for (size_t index = 0; index < json_array_size(notes); index++)
        print_diagnostic("warning: %s", json_string_value(json_array_get(notes, index)));
}

static json_t *request_learning_on_pool(MpiPool *pool, const Arguments *arguments, const char *module,
                                        const char *name, json_t *request, GError **error) {
    if (pool && !mpi_pool_is_leader(pool))
        return send_learner_request(module, name, request, (Observer){.ranks = pool}, error);
    Observer observer = {show_search_progress, show_improvement, (void *)arguments, pool};
    json_t *result = send_learner_request(module, name, request, observer, error);
    print_notes(result);
    return result;
}

json_t *request_learning(const Arguments *arguments, const char *module, const char *name, json_t *request,
                         GError **error) {
    return request_learning_on_pool(nullptr, arguments, module, name, request, error);
}

json_t *request_learning_on_ranks(const Arguments *arguments, const char *module, const char *name,
                                  json_t *request, GError **error) {
    Cluster cluster;
    if (!cluster_join(&cluster, error)) {
        json_decref(request);
        return nullptr;
    }
    if (cluster.size == 1)
        return request_learning(arguments, module, name, request, error);
    /* All ranks must start the same searches, and the portfolio's depend on the clock. */
    json_object_set_new(request, "strategy", json_string("top_down"));
    MpiPool *pool = mpi_pool_new(cluster);
    bool is_leader = mpi_pool_is_leader(pool);
    json_t *result = request_learning_on_pool(pool, arguments, module, name, request, error);
    int idle_rank_count = mpi_pool_free(pool);
    if (!is_leader)
        _exit(EXIT_SUCCESS);
    if (idle_rank_count && result)
        print_diagnostic("warning: %d of the ranks could not load the same task as rank 0, and did no work",
                         idle_rank_count);
    return result;
}

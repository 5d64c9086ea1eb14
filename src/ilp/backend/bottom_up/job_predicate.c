#include "ilp/backend/bottom_up/job_predicate.h"

#include "ilp/backend/bottom_up/language_bridge.h"
#include "ilp/strategy/bottom_up/cover_search.h"
#include "ilp/strategy/bottom_up/sketch_search.h"
#include "support/process/interrupt.h"
#include "support/process/workers.h"
#include "support/swipl/solver.h"

#include <math.h>

typedef struct {
    Bridge *bridge;
    Term description;
    double deadline;
    STACK_OF(Term) jobs;
    STACK_OF(Term) results;
} JobBatch;

static double get_number(const JobBatch *batch, Term pairs, const char *key) {
    return bridge_get_number(batch->bridge, bridge_get_field(batch->bridge, pairs, key));
}

static InputList read_input_field(const JobBatch *batch, Language *language, Term pairs, const char *key) {
    InputList inputs = {};
    read_labelled_inputs(language, bridge_get_field(batch->bridge, pairs, key), &inputs);
    return inputs;
}

static void run_sketch_job(const JobBatch *batch, Language *language, Term job, uint64_t seed) {
    InputList pool_inputs = read_input_field(batch, language, job, "pool_inputs");
    InputList inputs = read_input_field(batch, language, job, "inputs"),
              probes = read_input_field(batch, language, job, "probes");
    ValuePool pool = create_value_pool(language, &pool_inputs);
    search_sketches(language, &(SketchSearchOptions){&pool, &inputs, probes.items,
                                                     (int64_t)get_number(batch, job, "probe_inferences"),
                                                     get_number(batch, job, "is_relational"), seed});
    free_value_pool(&pool);
    g_free(pool_inputs.items);
    g_free(inputs.items);
    g_free(probes.items);
}

static void run_cover_job(const JobBatch *batch, Language *language, Term job, uint64_t seed) {
    InputList inputs = read_input_field(batch, language, job, "inputs");
    search_covers(language, &inputs, (int)get_number(batch, job, "first_round"),
                  (int)get_number(batch, job, "last_round"), seed);
    g_free(inputs.items);
}

/* Returns the programs that Prolog accepted during the job, or NO_TERM after an exception. */
static Term run_job(const JobBatch *batch, Term job) {
    Bridge *bridge = batch->bridge;
    LanguageBridge language_bridge = make_language_bridge(bridge);
    LanguageDescription description = {
        .target = bridge_get_field(bridge, batch->description, "target"),
        .predicates = bridge_get_field(bridge, batch->description, "predicates"),
        .type_count = (int)get_number(batch, batch->description, "type_count"),
        .max_value_cells = (size_t)get_number(batch, batch->description, "max_value_cells"),
        .memory_bytes = (size_t)get_number(batch, batch->description, "memory")};
    Language *language = create_language(&language_bridge.backend, &description);
    language->tick_limit = (int64_t)get_number(batch, job, "ticks");
    language->deadline = batch->deadline;
    uint64_t seed = (uint64_t)get_number(batch, batch->description, "seed");
    solver_set_deadline(batch->deadline);
    if (bridge_get_field(bridge, job, "search") == bridge_make_atom(bridge, "sketches"))
        run_sketch_job(batch, language, job, seed);
    else
        run_cover_job(batch, language, job, seed);
    solver_set_deadline(INFINITY);
    free_language(language);
    return bridge_call(bridge, "metaphi_selection", "take_accepted_programs", job);
}

static void run_forked_job(size_t index, GByteArray *result, void *context) {
    const JobBatch *batch = context;
    Term programs = run_job(batch, batch->jobs.items[index]);
    Term exception = bridge_take_exception(batch->bridge);
    g_autoptr(GBytes) bytes = bridge_pack(
        batch->bridge, programs ? programs : bridge_make_compound(batch->bridge, "exception", 1, &exception));
    g_byte_array_append(result, g_bytes_get_data(bytes, nullptr), g_bytes_get_size(bytes));
}

static bool receive_result(size_t, const void *data, size_t length, void *context) {
    JobBatch *batch = context;
    g_autoptr(GBytes) bytes = g_bytes_new(data, length);
    Term programs = bridge_unpack(batch->bridge, bytes);
    stack_push(batch->results, programs);
    return true;
}

/* A process with several threads cannot fork, and then runs the jobs itself. */
Term run_bottom_up_jobs(Bridge *bridge, Term description, void *) {
    JobBatch batch = {.bridge = bridge, .description = description};
    batch.deadline = get_monotonic_seconds() + get_number(&batch, description, "seconds");
    Term jobs = bridge_get_field(bridge, description, "jobs");
    for (Term job; term_list_pop(bridge_get_store(bridge), &jobs, &job);)
        stack_push(batch.jobs, job);
    int worker_count = (int)get_number(&batch, description, "workers");
    g_autoptr(GError) error = nullptr;
    ParallelMap map = {batch.jobs.count,
                       worker_count ? worker_count : (int)g_get_num_processors(),
                       run_forked_job,
                       receive_result,
                       &batch,
                       .in_order = true,
                       .isolated = batch.jobs.count > 1 && get_number(&batch, description, "can_fork")};
    Term result =
        parallel_map(&map, &error)
            ? bridge_make_list(bridge, batch.results.count, batch.results.items)
            : bridge_make_compound(bridge, "error", 1, (Term[]){bridge_make_atom(bridge, error->message)});
    g_free(batch.jobs.items);
    g_free(batch.results.items);
    return result;
}

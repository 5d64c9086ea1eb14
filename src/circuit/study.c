#include "circuit/study.h"

#include "support/process/interrupt.h"
#include "support/process/workers.h"
#include "support/util/bytes.h"

#include <inttypes.h>

typedef struct {
    const CircuitStudy *study;
    GArray *series;
    size_t finished_count;
    const TruthTable *loaded_target; /* the target of `fitness`, which each worker builds on demand */
    FitnessEvaluator *fitness;
} CircuitStudyState;

bool study_parse_algorithms(CircuitStudy *study, const char *names, GError **error) {
    g_auto(GStrv) words = g_strsplit(names, ",", 0);
    bool known = words[0] != nullptr;
    for (char **word = words; known && *word; word++) {
        known = false;
        for (int index = 0; index < ALGORITHM_COUNT; index++)
            if (!g_ascii_strcasecmp(g_strstrip(*word), circuit_algorithms[index].name) ||
                !g_ascii_strcasecmp(*word, "both"))
                known = study->uses_algorithm[index] = true;
    }
    return known || fail(error, "--with %s: expected eggp, cgp, or eggp,cgp to compare them", names);
}

/* Jobs are assigned to the series round-robin, so that an interrupted study has runs of each. */
static RunSeries *get_job_series(const CircuitStudyState *state, size_t job) {
    return &g_array_index(state->series, RunSeries, job % state->series->len);
}

/* Writes the netlist to `result`, followed by the fitness history. */
static void run_job(size_t job, GByteArray *result, void *context) {
    CircuitStudyState *state = context;
    const CircuitStudy *study = state->study;
    const RunSeries *series = get_job_series(state, job);
    size_t run = job / state->series->len;
    if (run > 0 && get_monotonic_seconds() > study->parameters.deadline)
        return;
    GenomeLayout layout = study->layout;
    layout.inputs = series->target->input_count;
    layout.outputs = series->target->output_count;
    if (state->loaded_target != series->target) {
        g_clear_pointer(&state->fitness, fitness_free);
        state->fitness = fitness_new(state->loaded_target = series->target, &layout);
    }
    Random random = random_stream(random_derive(study->seed, series->algorithm - circuit_algorithms), run);
    g_autoptr(Genome) genome = genome_new(&layout);
    g_autoptr(GArray) fitness_history = g_array_new(FALSE, FALSE, sizeof(FitnessSample));
    evolve_circuit(series->algorithm, &study->parameters, &layout, state->fitness, &random, genome,
                   fitness_history);
    g_autofree Netlist *netlist = netlist_new(genome, &layout);
    append_bytes(result, netlist, netlist_get_byte_count(netlist->gate_count));
    append_bytes(result, fitness_history->data, fitness_history->len * sizeof(FitnessSample));
}

int compare_runs(const CircuitRun *one, const CircuitRun *other) {
    return one->errors != other->errors ? (one->errors < other->errors ? -1 : 1) : one->gates - other->gates;
}

static bool is_best_run(const RunSeries *series, int run) {
    int order = series->best < 0 ? -1 : compare_runs(&series->runs[run], &series->runs[series->best]);
    return order < 0 || (order == 0 && run < series->best);
}

static bool receive_job(size_t job, const void *bytes, size_t length, void *context) {
    CircuitStudyState *state = context;
    if (length == 0)
        return true;
    RunSeries *series = get_job_series(state, job);
    int run = (int)(job / state->series->len);
    const Netlist *netlist = bytes;
    size_t size = netlist_get_byte_count(netlist->gate_count),
           count = (length - size) / sizeof(FitnessSample);
    const FitnessSample *fitness_history = (const FitnessSample *)((const char *)bytes + size),
                        *last = &fitness_history[count - 1];
    series->runs[run] = (CircuitRun){last->evaluations, last->errors, netlist->gate_count};
    if (is_best_run(series, run)) {
        series->best = run;
        g_free(series->circuit);
        series->circuit = g_memdup2(netlist, size);
        g_array_append_vals(g_array_set_size(series->fitness_history, 0), fitness_history, count);
    }
    const CircuitStudy *study = state->study;
    if (study->progress)
        study->progress(++state->finished_count, state->series->len * (size_t)study->runs, study->context);
    return true;
}

static void clear_series(void *pointer) {
    RunSeries *series = pointer;
    g_free(series->runs);
    g_free(series->circuit);
    g_array_unref(series->fitness_history);
}

static GArray *create_series(const CircuitStudy *study) {
    GArray *all_series = g_array_new(FALSE, FALSE, sizeof(RunSeries));
    g_array_set_clear_func(all_series, clear_series);
    for (guint target = 0; target < study->targets->len; target++)
        for (int algorithm = 0; algorithm < ALGORITHM_COUNT; algorithm++) {
            if (!study->uses_algorithm[algorithm])
                continue;
            RunSeries series = {study->targets->pdata[target], &circuit_algorithms[algorithm],
                                g_new0(CircuitRun, study->runs), .best = -1,
                                .fitness_history = g_array_new(FALSE, FALSE, sizeof(FitnessSample))};
            g_array_append_val(all_series, series);
        }
    return all_series;
}

static bool check_series(const RunSeries *series, GError **error) {
    if (series->best < 0)
        return true;
    int64_t errors = netlist_count_errors(series->circuit, series->target),
            reported_errors = series->runs[series->best].errors;
    return errors == reported_errors ||
           fail(error, "%s: the circuit has %" PRId64 " errors, not %" PRId64 "; this is a bug in Metaphi",
                series->target->name, errors, reported_errors);
}

GArray *study_run(const CircuitStudy *study, GError **error) {
    g_autoptr(GArray) all_series = create_series(study);
    CircuitStudyState state = {study, .series = all_series};
    ParallelMap map = {all_series->len * (size_t)study->runs, study->workers, run_job, receive_job,
                       .context = &state};
    bool succeeded = parallel_map(&map, error);
    g_clear_pointer(&state.fitness, fitness_free);
    for (guint index = 0; succeeded && index < all_series->len; index++)
        succeeded = check_series(&g_array_index(all_series, RunSeries, index), error);
    return succeeded ? g_steal_pointer(&all_series) : nullptr;
}

#include "graph/commands/compose.h"

#include "ilp/backend/install.h"
#include "support/process/interrupt.h"
#include "support/swipl/native.h"

#include <math.h>

const char composed_file_header[] =
    "% A vertex-cover heuristic, composed by `metaphi evolve`. heuristic(A,B) extends the partial\n"
    "% cover A to a cover B by the first clause that applies. See background/graphs.pl for the steps.\n";

/* A candidate is eliminated once its probability of beating the leader falls below this value. */
constexpr double ELIMINATION_PROBABILITY = 0.1;

typedef struct {
    const BenchmarkSet *benchmark;
    const Heuristic *candidate;
    const double *incumbent;
    double *scores, *differences;
    double best_p_suc; /* the leader's P_suc against the incumbent */
    ComposedHeuristic *composed;
    /* By trial, the run that built the initial cover; empty while candidates build their own covers. */
    GPtrArray *initial_runs;
} CandidateRace;

/* Runs the candidate on trial `index`. Returns nullptr if the run fails or is interrupted. */
static HeuristicRun *run_candidate(const CandidateRace *race, size_t index) {
    const BenchmarkTrial *trial = benchmark_set_get_trial(race->benchmark, index);
    g_autoptr(HeuristicRun) run = run_new(race->benchmark->problem, trial->graph, NO_LIMITS, trial->seed);
    if (index < race->initial_runs->len) {
        const HeuristicRun *initial_run = race->initial_runs->pdata[index];
        memcpy(run->chosen, initial_run->chosen, trial->graph->vertex_count);
        run->random = initial_run->random;
    }
    return !is_interrupt_pending() && heuristic_run(race->candidate, run, nullptr) ? g_steal_pointer(&run)
                                                                                   : nullptr;
}

static bool build_initial_covers(CandidateRace *race) {
    for (size_t trial = 0; trial < race->benchmark->trials->len; trial++) {
        HeuristicRun *run = run_candidate(race, trial);
        if (!run)
            return false;
        g_ptr_array_add(race->initial_runs, run);
    }
    return true;
}

/* Trials are paired, so the test is on the score differences. A candidate that ties on each of 32 or more
 * trials is treated as equivalent to the leader. */
static bool should_eliminate(CandidateRace *race, size_t trial_count) {
    const double *leader = race->composed->scores;
    for (size_t trial = 0; trial < trial_count; trial++)
        race->differences[trial] = race->scores[trial] - leader[trial];
    Summary difference = summarise_sample(race->differences, trial_count), zero = {.count = trial_count};
    return compute_p_better(&difference, &zero, LOWER_WINS) < ELIMINATION_PROBABILITY ||
           (trial_count >= 32 && difference.deviation == 0 && difference.mean == 0);
}

/* Returns the candidate's P_suc, or -1 if it fails or is eliminated. The trial count doubles at each
 * stage. */
static double race_candidate(CandidateRace *race) {
    size_t trial_count = race->benchmark->trials->len;
    for (size_t first = 0, end = MIN(8, trial_count); first < trial_count;
         first = end, end = MIN(2 * end, trial_count)) {
        for (size_t trial = first; trial < end; trial++) {
            g_autoptr(HeuristicRun) run = run_candidate(race, trial);
            if (!run)
                return -1;
            race->scores[trial] = (double)run->value;
        }
        if (end < trial_count && race->composed->scores && should_eliminate(race, end)) {
            race->composed->eliminated_count++;
            return -1;
        }
    }
    return compute_pairwise_p_suc(race->benchmark, trial_count, race->scores, race->incumbent);
}

/* Appends to `out` the cost of the loaded candidate program, and whether it is the new leader. */
static void evaluate_candidate(CandidateRace *race, GArray *out) {
    double p_suc = race_candidate(race), answer[] = {1 - MAX(p_suc, 0), p_suc > race->best_p_suc};
    race->composed->evaluated_count++;
    if (p_suc > race->best_p_suc) {
        race->best_p_suc = p_suc;
        g_free(race->composed->scores);
        race->composed->scores = g_memdup2(race->scores, race->benchmark->trials->len * sizeof(double));
    }
    g_array_append_vals(out, answer, 2);
}

static NativeOutcome handle_native_call(const char *operation, G_GNUC_UNUSED const GArray *in, GArray *out,
                                        void *context) {
    CandidateRace *race = context;
    if (g_str_equal(operation, "race")) {
        evaluate_candidate(race, out);
        return NATIVE_TRUE;
    }
    g_ptr_array_set_size(race->initial_runs, 0);
    return g_str_equal(operation, "start_empty") || build_initial_covers(race) ? NATIVE_TRUE : NATIVE_FALSE;
}

bool compose_heuristic(const BenchmarkSet *benchmark, const double *incumbent, int max_clauses,
                       ComposedHeuristic *composed, GError **error) {
    if (!prolog_start(error))
        return false;
    g_autoptr(Heuristic) candidate = g_new(Heuristic, 1);
    *candidate = (Heuristic){.name = g_strdup("candidate"), .problem = benchmark->problem};
    set_prolog_entry_point(candidate,
                           json_pack("{ss ss}", "module", "metaphi_candidate", "entry", "heuristic"));
    g_autofree double *scores = g_new(double, benchmark->trials->len),
                      *differences = g_new(double, benchmark->trials->len);
    g_autoptr(GPtrArray) initial_runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
    CandidateRace race = {benchmark, candidate, incumbent, scores, differences, -1, composed, initial_runs};
    learner_install_quietly();
    json_auto_t *program =
        prolog_request_with(&(Native){handle_native_call, &race, 0}, "metaphi_compose", "compose",
                            json_pack("{si}", "max_clauses", max_clauses), error);
    composed->program = race.best_p_suc > 0.5 ? g_strdup(json_string_value(program)) : nullptr;
    return program != nullptr;
}

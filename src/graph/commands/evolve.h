/* `metaphi evolve`: the sequence A1, A2, ... of ever better heuristics, and the theory that justifies it. */
#ifndef METAPHI_GRAPH_COMMANDS_EVOLVE_H
#define METAPHI_GRAPH_COMMANDS_EVOLVE_H

#include "graph/commands/compose.h"
#include "graph/heuristics/theory.h"
#include "support/report/report.h"

/* The stages to run: select the best competitor, select the additions that improve it, or synthesise a
 * heuristic with the learner. */
typedef enum { AIM_ALL, AIM_BEST, AIM_IMPROVE, AIM_COMPOSE } EvolutionAim;

typedef struct {
    BenchmarkOptions benchmark;
    TrialSettings settings;
    EvolutionAim aim;
    const char *start, *competitors, *additions; /* nullptr for the problem's defaults */
    double threshold;                            /* the P_win threshold for success/2 and quicken/2 */
    double target_mean;                          /* stop at a version whose mean value is this good; or NaN */
    int max_clauses;
    const char *output; /* the file for the last version, or nullptr */
} EvolutionOptions;

typedef struct {
    char *name;  /* valid in --with */
    char *label; /* used in the theory and the report: `name`, unless `name` is an inline program */
    double *scores;
} HeuristicCandidate;

typedef struct {
    guint first_revision;
    char *title;
} EvolutionStage;

/* The state and result of an evolution. Owns everything it points to except `options`. */
typedef struct {
    const EvolutionOptions *options;
    BenchmarkSet *benchmark;
    Theory *theory;
    GPtrArray *candidates;         /* of HeuristicCandidate: all that were evaluated */
    GPtrArray *members, *versions; /* borrowed from `candidates`: the set F of aim 1, and A1, A2, ... */
    GArray *stages;
    ComposedHeuristic composed;
    char *program;            /* the last version as a heuristic file */
    double held_out_p_suc[2]; /* P_suc of the last version against A1 and against greedy; or NaN */
} Evolution;

/* After SIGINT the result holds the versions accepted so far, possibly none. */
Evolution *evolve_heuristics(const EvolutionOptions *options, GError **error);
void evolution_free(Evolution *evolution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evolution, evolution_free)

/* Returns the scores of `candidates` as an experiment, keyed by label. The caller owns the result. */
Experiment *tabulate_candidates(const BenchmarkSet *benchmark, HeuristicCandidate *const *candidates,
                                size_t count);

/* Returns true if the theory entails best/1 for `candidate`. Tied candidates are all best. */
bool is_best_candidate(const Evolution *evolution, const HeuristicCandidate *candidate);

void report_evolution(Report *report, const Evolution *evolution);

#endif

/* One run of a heuristic on a graph: its limits, its random generator and its solution. A run owns its
 * arrays, but not the problem or the graph. */
#ifndef METAPHI_GRAPH_HEURISTICS_RUN_H
#define METAPHI_GRAPH_HEURISTICS_RUN_H

#include "graph/core/graph.h"
#include "support/stats/random.h"

typedef struct GraphProblem GraphProblem;

constexpr int UNKNOWN_VALUE = -1;

typedef struct {
    int64_t target;      /* stop at a value at least this good; or UNKNOWN_VALUE */
    int64_t evaluations; /* 0: the heuristic's default budget */
    double seconds;      /* 0: no limit */
} HeuristicLimits;

#define NO_LIMITS ((HeuristicLimits){.target = UNKNOWN_VALUE})

typedef struct {
    int64_t evaluations, value;
} Improvement;

typedef struct {
    int size;
    double remainder; /* uncovered edges, or their LP value */
} ParetoPoint;

typedef struct {
    const GraphProblem *problem;
    const Graph *graph;
    HeuristicLimits limits;
    double deadline; /* on get_monotonic_seconds() */
    Random random;
    double target_confidence;       /* for a Monte Carlo search; 0 for the default */
    bool records_progress;          /* `progress`, `front` and `kernel_evaluation` must be filled in */
    bool requires_evaluation_count; /* a heuristic that cannot count `evaluations` must fail */

    bool *chosen;      /* by vertex, or by edge if problem->selects_edges; initially all false */
    int64_t value;     /* of `chosen`; UNKNOWN_VALUE until `chosen` is a solution */
    int64_t bound;     /* a bound on the optimum, or UNKNOWN_VALUE */
    double confidence; /* Monte Carlo search: lower bound on the probability of optimality; else 0 */
    /* Fitness evaluations of an evolutionary algorithm, moves of a local search, or vertices and edges
     * visited by a constructive heuristic. */
    int64_t evaluations;
    GArray *progress;            /* of Improvement */
    GArray *front;               /* of ParetoPoint; empty unless the search has two objectives */
    const char *remainder_label; /* the name of the second objective; static */
    int64_t kernel_evaluation;   /* when a kernel entered the population; or UNKNOWN_VALUE */
    const char *note;            /* a message for the user, or nullptr; static */
} HeuristicRun;

HeuristicRun *run_new(const GraphProblem *problem, const Graph *graph, HeuristicLimits limits, uint64_t seed);
void run_free(HeuristicRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HeuristicRun, run_free)

/* Records a solution of `value`. run->chosen must hold that solution when the heuristic returns. */
void run_record_value(HeuristicRun *run, int64_t value);

/* Returns true if run->value is at least as good as the target. */
bool run_has_reached_target(const HeuristicRun *run);

/* Returns true if the target or the bound is reached, or if the bound proves the target unreachable. */
bool run_is_finished(const HeuristicRun *run);

/* Returns true after the deadline or SIGINT. Reads the clock, so call it only once in many evaluations. */
bool run_is_timed_out(const HeuristicRun *run);

/* Returns the search budget in the unit of `default_effort`: larger if the run has a target, and unlimited if
 * the user set an evaluation limit or a timeout. */
int64_t run_get_effort_limit(const HeuristicRun *run, double default_effort);

/* Returns the value of run->evaluations at which a search with a default budget of `default_effort`
 * evaluations must stop. */
int64_t run_get_evaluation_limit(const HeuristicRun *run, double default_effort);

/* Counts one evaluation and returns true, unless `evaluation_limit` or the deadline is reached. */
static inline bool run_start_evaluation(HeuristicRun *run, int64_t evaluation_limit) {
    if (run->evaluations >= evaluation_limit || (run->evaluations % 256 == 0 && run_is_timed_out(run)))
        return false;
    run->evaluations++;
    return true;
}

#endif

/* The parts that every strategy of one search shares: the program under refinement, the prover and its
 * tables, the limits, and the solutions so far. Other files read the context, and change it only through
 * functions. */
#ifndef METAPHI_ILP_EVALUATION_SEARCH_CONTEXT_H
#define METAPHI_ILP_EVALUATION_SEARCH_CONTEXT_H

#include "ilp/evaluation/cost_bounds.h"
#include "ilp/evaluation/inference_limit.h"
#include "ilp/evaluation/tick_budget.h"
#include "ilp/model/settings.h"
#include "ilp/prover/prover.h"

typedef struct {
    const Problem *problem;
    Settings settings;
    Counters counters;
    MemoTable memo;
    Program program;
    Prover *prover;
    Arena proof_arena; /* holds the branch points of the proofs on the current path */
    TickBudget budget;
    InferenceLimit limit;
    MemoryLimit memory;
    CostBounds bounds;
    ParetoFront front;

    Iteration iteration;
    SearchStatus status;
    Score bound;       /* that a program of the iteration's size must beat */
    double cost_limit; /* see get_program_cost_limit */
    bool is_solved;    /* no further program of the iteration's size can beat `bound` */
    bool is_over;      /* solved, stopped, or out of ticks */

    GArray *history; /* what entered the front before workers could start, if solutions are validated */
    GArray *outbox;  /* in a worker, the solutions for its leader; otherwise nullptr */
    bool needs_validation;
    double validation_seconds, progress_seconds; /* of the monotonic clock */
    int64_t next_upkeep_ticks;
} SearchContext;

SearchContext *context_new(const Problem *problem, Settings settings);
void context_free(SearchContext *context);

/* From now on the context belongs to a worker that may use `memory_bytes`. */
void context_become_worker(SearchContext *context, size_t memory_bytes);

/* Empties a worker's outbox, and sets its maximum inference limit and its clocks to the leader's. */
void context_resume_as_worker(SearchContext *context, int64_t max_inference_limit, double elapsed_seconds,
                              double remaining_seconds);

/* Empties the program, and polls. */
void context_begin_iteration(SearchContext *context, Iteration iteration);
SearchStatus context_get_status(const SearchContext *context);

/* Adds what a worker has reported to the status of the iteration. */
void context_merge_status(SearchContext *context, SearchStatus status, bool is_stopped);

/* Reads the clock and the interrupt flag, and shows progress. Returns `context->is_over`. */
bool context_poll(SearchContext *context);

/* Offers `solution` to the front if it beats the bound for its size, and tightens the bound. */
void context_record_solution(SearchContext *context, Solution solution);

/* Raises the maximum inference limit to `limit`, unless the user gave it or it is higher. Returns true if it
 * did. */
bool context_raise_inference_limit(SearchContext *context, int64_t limit);

/* Notes that the inference limit ended something that took `tick_count` ticks. */
void context_report_limit_hit(SearchContext *context, int64_t tick_count);

/* Records that some program could not be evaluated, so the iteration proves nothing. */
static inline void context_report_abandoned_run(SearchContext *context) {
    context->status.has_abandoned_run = true;
}

/* Fills in the iteration's limits in `request`, and runs it. The caller releases `context->proof_arena`, and
 * reports an abandoned run unless the program is refuted anyway. */
ProofResult context_prove(SearchContext *context, ProofRequest *request);

/* As context_prove, for a proof whose branch points are not needed. Reports an abandoned run. */
ProofResult context_try_example(SearchContext *context, const Example *example, ProofMode mode,
                                double cost_limit);

/* Polls, and keeps the tables within their limits. No proof may be running. */
void context_run_upkeep(SearchContext *context);

static inline int64_t context_get_ticks(const SearchContext *context) {
    return get_tick_count(&context->counters);
}

/* Call once for each node of a search tree, while no proof is running. */
static inline void context_count_node(SearchContext *context) {
    context->counters.programs++;
    if (context_get_ticks(context) >= context->next_upkeep_ticks)
        context_run_upkeep(context);
}

/* Returns how many examples a program of `size` may misclassify and beat the front; negative if none can. */
int context_get_max_errors(const SearchContext *context, int size);

#endif

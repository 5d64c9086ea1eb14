/* Refutes a partial program together with all its extensions. Adding a clause takes no answer and no
 * inference away from a run to exhaustion, so a wrong answer, a loop or too high a cost there is final. */
#ifndef METAPHI_ILP_EVALUATION_CONSISTENCY_H
#define METAPHI_ILP_EVALUATION_CONSISTENCY_H

#include "ilp/evaluation/search_context.h"

/* What checking has cost and saved for subtrees of one estimated size. The first four fields are recent
 * means. */
typedef struct {
    double subtree_ticks, check_ticks, refutation_rate, refutation_ticks;
    int subtree_count, check_count, refutation_count, skipped_count;
} CheckStatistics;

constexpr int SUBTREE_SIZE_CLASSES = 32;

typedef struct {
    SearchContext *context;
    bool can_refute;         /* some example must be exhausted */
    int *order;              /* of the examples; those that have lately refuted a program come first */
    double *mean_steps;      /* by example */
    double *negative_costs;  /* by example: what a negative cost at its last check */
    double refutation_steps; /* recent mean */
    CheckStatistics statistics[SUBTREE_SIZE_CLASSES];
} ConsistencyChecker;

void checker_init(ConsistencyChecker *checker, SearchContext *context);
void checker_clear(ConsistencyChecker *checker);

/* Runs every example that must terminate, and raises *negative_cost to the summed cost of the negatives. With
 * `requires_proofs`, a positive without a proof under `program_cost_limit` refutes the program too, as it
 * does when nothing is left to refine. */
bool refute_program(ConsistencyChecker *checker, double program_cost_limit, double *negative_cost,
                    bool requires_proofs);

/* As refute_program without `requires_proofs`, but spends only as much as such checks have been saving. */
bool try_refute_partial_program(ConsistencyChecker *checker, double program_cost_limit,
                                double *negative_cost);

/* Records that the subtree below the current program has taken `tick_count` ticks. */
void checker_record_subtree(ConsistencyChecker *checker, int64_t tick_count);

#endif

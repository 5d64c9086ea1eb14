/* Forward checking: excludes a background predicate from a metavariable if the memo table shows that it fails
 * on every goal suspended there, or gives a wrong answer. That is much faster than resuming the goals. */
#ifndef METAPHI_ILP_SPACE_FORWARD_CHECKING_H
#define METAPHI_ILP_SPACE_FORWARD_CHECKING_H

#include "ilp/prover/prover.h"

/* For each recent goal, bit masks over the first 64 candidates. A zeroed cache is empty, and it must be
 * zeroed again when terms are collected. */
typedef struct {
    struct ForwardCheckEntry {
        uint64_t key, unknown, failing, wrong;
    } goals[FORWARD_CHECK_CACHE_SIZE];
} ForwardCheckCache;

/* Returns the excluded predicates; bit i is symbols[i] of the Candidates for the arity of `branch_point`. */
uint64_t find_failing_predicates(ForwardCheckCache *cache, MemoTable *memo, const Example *example,
                                 const BranchPoint *branch_point);

/* The bounds on the rest of a plan, at a branch point with one suspended goal in a state-threading task. */
typedef struct {
    DistanceTable *distances; /* nullptr if the check does not apply */
    const Goal *goal;
    CostMeasure measure;
    double remaining_cost;
    int max_plan_length;
} DistanceCheck;

DistanceCheck prepare_distance_check(const Program *program, DistanceTable *distances, const Example *example,
                                     const BranchPoint *branch_point, double cost_limit);

/* Returns true if each memoised answer of `symbol` plus its goal distance costs at least `remaining_cost`. */
bool exceeds_distance_bound(const DistanceCheck *check, MemoTable *memo, int symbol);

#endif

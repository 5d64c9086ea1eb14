/* The programs that a top-down search may build, as the refinements that a suspended proof allows. The two
 * spaces are the instances of metarules and the clauses that mode declarations allow. */
#ifndef METAPHI_ILP_SPACE_HYPOTHESIS_SPACE_H
#define METAPHI_ILP_SPACE_HYPOTHESIS_SPACE_H

#include "ilp/evaluation/search_context.h"

/* How the search goes on below a refinement. */
typedef enum {
    NEXT_RESUME,          /* resume the goals that are suspended at the branch point */
    NEXT_PROVE,           /* prove the example again from its start */
    NEXT_CHECK_AND_PROVE, /* the same after a clause was closed, which may let a check refute the program */
    NEXT_REFINE,          /* call `refine` again, without a branch point: no proof is needed yet */
} NextStep;

typedef struct RefinementVisitor {
    /* Searches below `refinement`, which has been applied to the context's program. Returns false if every
     * suspended goal was dropped before it could succeed or suspend again. */
    bool (*visit)(const struct RefinementVisitor *visitor, const BranchPoint *branch_point,
                  Refinement refinement, NextStep next_step);
    const Example *example;     /* whose proof is followed */
    double cost_limit;          /* of that proof */
    const Refinement *required; /* the only one to visit while a guiding path is replayed, or nullptr */
} RefinementVisitor;

typedef struct HypothesisSpace {
    /* Applies, visits and undoes each refinement at `branch_point` that no pruning rule rejects. */
    void (*refine)(struct HypothesisSpace *space, const BranchPoint *branch_point,
                   const RefinementVisitor *visitor);
    /* Returns the key of the context's program in the transposition table. */
    uint64_t (*hash_program)(struct HypothesisSpace *space);
    void (*free)(struct HypothesisSpace *space);
    /* The order of a body is chosen only when the program is evaluated, so partial proofs give no bound on
     * its cost, and a proof does not make a program a candidate while a body is open. */
    bool has_free_literal_order;
} HypothesisSpace;

#endif

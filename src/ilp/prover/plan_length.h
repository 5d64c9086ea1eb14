/* A non-recursive program that can gain few clauses or none executes a bounded number of actions. A state is
 * pruned if the goal is unreachable within that number, or only above the cost limit. */
#ifndef METAPHI_ILP_PROVER_PLAN_LENGTH_H
#define METAPHI_ILP_PROVER_PLAN_LENGTH_H

#include "ilp/prover/goal.h"

static inline bool has_max_plan_length(const Program *program) {
    return program->clause_budget <= (program->problem->may_recurse ? 0 : MAX_SPARE_CLAUSES) &&
           is_rule_enabled(program->problem, RULE_PLAN_LENGTH);
}

/* Returns the maximum number of actions from `literal` of `clause`, followed by `frame`, to the end of the
 * example. If `literal` is nullptr, only the frames count. Saturates at MAX_COUNTED_ACTIONS. */
int get_max_plan_length(const Program *program, const Clause *clause, const Literal *literal,
                        const Continuation *frame);

#endif

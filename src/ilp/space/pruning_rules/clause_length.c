/* The lengths of the target's clauses bound the inferences from below. A proof calls the target and every
 * literal of one clause. A negative calls the target and the first literal of each clause, and its failure
 * counts too unless it is a query with answers. */
#include "ilp/space/pruning_rule.h"

static bool counts_each_literal(const SearchContext *context) {
    const Problem *problem = context->problem;
    return problem->modes && problem->modes->is_separable &&
           problem->objective.measure == MEASURE_INFERENCES && problem->min_call_inferences;
}

static bool is_too_long(const SearchContext *context, const Clause *) {
    const Problem *problem = context->problem;
    const Definition *target = &context->program.definitions[0];
    if (context->iteration.is_tabled || !target->count)
        return false;
    int min_length = context->program.clause_budget ? 1 : MAX_BODY_LITERALS;
    for (int index = 0; index < target->count; index++)
        min_length = MIN(min_length, target->clauses[index]->template->literal_count);
    double positive_cost = 1 + min_length;
    double negative_cost =
        1 + target->count + (problem->examples[problem->example_count - 1].kind == EXAMPLE_NEGATIVE);
    double lower_bound =
        problem->aggregates_by_max
            ? MAX(positive_cost, problem->costed_negatives ? negative_cost : 0)
            : problem->costed_positives * positive_cost + problem->costed_negatives * negative_cost;
    return !score_beats((Score){.cost = lower_bound}, context->bound);
}

const PruningRule clause_length_rule = {
    .name = "clause_length", .is_applicable = counts_each_literal, .rejects = is_too_long};

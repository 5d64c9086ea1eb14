/* A predicate all of whose clauses call it proves nothing, so the remaining size must hold one more clause
 * for each. */
#include "ilp/space/pruning_rule.h"

static bool base_cases_exceed_size(const SearchContext *context, const Clause *) {
    const Program *program = &context->program;
    int clause_count = __builtin_popcountll(program->heads_without_base_case);
    /* In a mode space a clause has a head and a body literal, and each open body needs one more literal. */
    return (program->modes ? 2 * clause_count + program->unbound_count : clause_count) >
           program_get_remaining_size(program);
}

const PruningRule base_case_rule = {
    .name = "base_case", .rejects = base_cases_exceed_size, .is_structural = true};

/* The second copy of a clause adds cost and no answer. */
#include "ilp/space/pruning_rule.h"

static bool has_metarules(const SearchContext *context) {
    return !context->problem->modes;
}

static bool repeats_clause(const SearchContext *context, const Clause *changed) {
    const Definition *definition = &context->program.definitions[changed->head];
    for (int index = 0; !changed->unbound_count && index < definition->count; index++) {
        const Clause *other = definition->clauses[index];
        if (other != changed && other->template == changed->template &&
            !memcmp(other->values, changed->values, changed->template->metavariable_count * sizeof(Term)))
            return true;
    }
    return false;
}

const PruningRule duplicate_clause_rule = {
    .name = "duplicate_clause", .is_applicable = has_metarules, .rejects = repeats_clause};

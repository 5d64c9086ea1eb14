#include "ilp/model/modes.h"

static void complete_declaration(Modes *modes, int index) {
    const Problem *problem = modes->problem;
    const Symbol *symbol = &problem->symbols[index];
    ModeDeclaration *declaration = &modes->declarations[index];
    bool is_body_predicate = symbol->candidate && index >= problem->head_count;
    declaration->is_joinable = is_body_predicate && !symbol->clause_count;
    declaration->is_interpreted = is_body_predicate && symbol->clause_count;
    declaration->is_extensional = symbol->fact_count && symbol->is_memoised;
    declaration->pure = symbol->pure;
    declaration->ground_in_examples = UINT_MAX;
    modes->max_arity = MAX(modes->max_arity, declaration->arity);
    modes->allows_detached |= is_body_predicate && (declaration->inputs || !declaration->is_extensional);
    modes->has_directions |= declaration->directed;
    bool is_defined_target = index < problem->target_count && (symbol->stub >= 0 || symbol->clause_count);
    modes->calls_heads |= declaration->is_interpreted || is_defined_target;
    modes->is_separable &= !declaration->is_interpreted && !is_defined_target;
    modes->is_all_pure &= symbol->pure || !(is_body_predicate || is_defined_target);
}

static void find_ground_arguments(Modes *modes) {
    const Problem *problem = modes->problem;
    for (const Example *example = problem->examples; example < problem->examples + problem->example_count;
         example++)
        for (int position = 0; position < MIN(example->arity, MAX_ARITY); position++)
            if (term_is_nonground(example->arguments[position]))
                modes->declarations[example->symbol].ground_in_examples &= ~(1U << position);
}

static void find_pairable_types(Modes *modes) {
    for (int type = ANY_TYPE; type < modes->type_count; type++) {
        bool is_pairable = modes->max_inventions;
        for (int symbol = 0; symbol < modes->problem->symbol_count; symbol++) {
            const ModeDeclaration *declaration = &modes->declarations[symbol];
            int count = 0;
            for (int position = 0; position < declaration->arity; position++)
                count += type == ANY_TYPE || declaration->types[position] == ANY_TYPE ||
                         declaration->types[position] == type;
            is_pairable |= count > 1 && (declaration->is_joinable || modes->calls_heads);
        }
        modes->is_pairable[type + 1] = is_pairable;
    }
}

void derive_mode_properties(Problem *problem, Modes *modes) {
    modes->problem = problem;
    modes->max_inventions = problem->head_count - problem->target_count;
    modes->calls_heads = modes->recursion || problem->head_count > 1;
    modes->is_separable = problem->target_count == 1 && !problem->has_effects;
    modes->is_all_pure = true;
    for (int symbol = 0; symbol < problem->symbol_count; symbol++)
        complete_declaration(modes, symbol);
    /* With noise, a wrong answer to a query makes its example wrong whichever clause proves the example. */
    for (const Example *example = problem->examples; example < problem->examples + problem->example_count;
         example++)
        modes->is_separable &=
            example->symbol == 0 && !(problem->is_noisy && example->kind == EXAMPLE_POSITIVE_QUERY);
    modes->allows_detached |= modes->calls_heads;
    modes->is_pairable = problem_allocate(problem, bool, modes->type_count + 1);
    find_ground_arguments(modes);
    find_pairable_types(modes);
}

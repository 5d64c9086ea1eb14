/* Rejects a program if every completion has an invented predicate that could be unfolded away, or a chain (a,
 * b), c that could be reassociated to a, (b, c). Either gives the same answers at no more size or cost.
 *
 * Reassociation calls the invented predicate once for each answer of `a`. So where inferences count, it is
 * applied only while `a` has never had two answers, and the solver repeats the iteration if that changes. */
#include "ilp/space/pruning_rule.h"

static bool is_recursive(const Definition *definition) {
    for (int index = 0; index < definition->count; index++)
        if (definition->clauses[index]->template->is_recursive)
            return true;
    return false;
}

/* Returns the definition of the first callee of `clause` if that is a single-use invention, or nullptr. */
static const Definition *get_single_use_callee(const Program *program, const Clause *clause) {
    int symbol = get_first_callee(clause);
    return is_single_use_invention(program, symbol) ? &program->definitions[symbol] : nullptr;
}

/* Returns the only clause of the first callee of `clause` if the two can be reassociated, or nullptr. */
static const Clause *get_left_nested_clause(const Program *program, const Clause *clause) {
    const Definition *callee =
        clause->template->rotation_count ? get_single_use_callee(program, clause) : nullptr;
    if (!callee || callee->count != 1)
        return nullptr;
    for (int index = 0; index < clause->template->rotation_count; index++)
        if (term_get_integer(clause->template->rotations[index]) == callee->clauses[0]->template->number)
            return callee->clauses[0];
    return nullptr;
}

/* Returns true if `symbol` has had at most one answer per call. `incomplete_heads` will get more clauses. */
static bool is_deterministic(const Program *program, int symbol, const PredicateProfile *profiles,
                             uint64_t incomplete_heads) {
    const Problem *problem = program->problem;
    if (symbol < problem->target_count)
        return false;
    if (symbol >= problem->head_count)
        return problem->symbols[symbol].candidate && !problem->symbols[symbol].clause_count &&
               !(profiles[symbol].observed & OBSERVED_MULTIPLE_ANSWERS);
    const Definition *definition = &program->definitions[symbol];
    if (definition->count != 1 || incomplete_heads >> symbol & 1)
        return false;
    const Clause *clause = definition->clauses[0];
    for (int index = 0; index < clause->template->literal_count; index++) {
        const Literal *literal = &clause->template->literals[index];
        if (literal->kind != CALLEE_METAVARIABLE ||
            !is_deterministic(program, clause->symbols[literal->callee], profiles, incomplete_heads))
            return false;
    }
    return true;
}

static bool has_unfoldable_callee(const Program *program, const Clause *clause,
                                  const PredicateProfile *profiles, uint64_t incomplete_heads) {
    if (clause->template->is_identity) {
        const Definition *callee = get_single_use_callee(program, clause);
        return callee && !is_recursive(callee);
    }
    const Clause *inner = get_left_nested_clause(program, clause);
    return inner && is_rule_enabled(program->problem, RULE_ASSOCIATIVITY) &&
           (program->problem->objective.measure != MEASURE_INFERENCES ||
            is_deterministic(program, get_first_callee(inner), profiles, incomplete_heads));
}

static bool can_bind_to(const Program *program, const Metavariable *metavariable, uint64_t heads) {
    for (; heads; heads &= heads - 1)
        if (metavariable->arity < 0 ||
            metavariable->arity == program->definitions[__builtin_ctzll(heads)].arity)
            return true;
    return false;
}

/* Returns true if the unbound metavariables, and those of the clauses that `incomplete_heads` will get, could
 * call each of `heads` once more. No metavariable is bound to a caller of its own clause's head. */
static bool can_call_again(const Program *program, uint64_t heads, uint64_t incomplete_heads) {
    int missing_count = __builtin_popcountll(heads);
    uint64_t uncalled = heads;
    for (; incomplete_heads; incomplete_heads &= incomplete_heads - 1) {
        uint64_t callable = heads & ~program_find_callers(program, __builtin_ctzll(incomplete_heads));
        uncalled &= ~callable;
        missing_count -= callable ? program->problem->max_metavariables : 0;
    }
    for (const Clause *clause = program->clauses; clause < program->clauses + program->clause_count;
         clause++) {
        uint64_t callable = clause->unbound_count ? heads & ~program_find_callers(program, clause->head) : 0;
        for (int metavariable = 0; callable && metavariable < clause->template->metavariable_count;
             metavariable++)
            if (!clause->values[metavariable] &&
                can_bind_to(program, &clause->template->metavariables[metavariable], callable)) {
                uncalled &= ~callable;
                missing_count--;
            }
    }
    return !uncalled && missing_count <= 0;
}

/* An unfoldable head stays so unless it gets a second call or clause. Each incomplete head takes one clause
 * of the budget; any clause beyond those could supply either, so then nothing is rejected. */
static bool stays_redundant(const SearchContext *context, const Clause *) {
    const Program *program = &context->program;
    const PredicateProfile *profiles = context->memo.profiles;
    uint64_t incomplete_heads = program->heads_without_base_case | program->alias_heads, unfoldable_heads = 0;
    int required_count = __builtin_popcountll(incomplete_heads);
    if (required_count != program->clause_budget)
        return required_count > program->clause_budget;
    for (const Clause *clause = program->clauses; clause < program->clauses + program->clause_count; clause++)
        if ((clause->template->is_identity || clause->template->rotation_count) &&
            has_unfoldable_callee(program, clause, profiles, incomplete_heads))
            unfoldable_heads |= UINT64_C(1) << get_first_callee(clause);
    unfoldable_heads &= ~incomplete_heads;
    return unfoldable_heads && !can_call_again(program, unfoldable_heads, incomplete_heads);
}

/* An objective's `get_cost` may depend on how the literals are divided among the clauses. */
static bool can_unfold(const SearchContext *context) {
    const Problem *problem = context->problem;
    return problem->is_renameable && !context->settings.keeps_redundant && !problem->objective.get_cost &&
           (problem->is_noisy || !objective_is_opaque(&problem->objective));
}

const PruningRule unfolding_rule = {
    .name = "unfolding", .is_applicable = can_unfold, .rejects = stays_redundant, .is_structural = true};

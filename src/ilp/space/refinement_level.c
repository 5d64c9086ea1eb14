#include "ilp/space/refinement_level.h"

static void evict_presence_tables(void *stack) {
    joiner_clear_cache(&((LevelStack *)stack)->joiner);
}

static void mark_rows(void *state, TermStore *store) {
    LevelStack *stack = state;
    for (const RefinementLevel *level = stack->levels; level < stack->levels + MAX_LEVELS; level++) {
        const BindingTable *tables[] = {&level->positives, &level->negatives, &level->queries};
        for (size_t kind = 0; kind < G_N_ELEMENTS(tables); kind++)
            term_store_mark_memory(tables[kind]->cells.items, tables[kind]->cells.count * sizeof(Term),
                                   store);
    }
}

LevelStack *level_stack_new(SearchContext *context) {
    LevelStack *stack = g_new0(LevelStack, 1);
    joiner_init(&stack->joiner, context->program.modes, &context->memo);
    stack->joiner.max_cells =
        MIN((size_t)MAX_BINDING_TABLE_CELLS, context->settings.memory_bytes / sizeof(Term) / 4);
    memory_limit_register(&context->memory, (Cache){stack, evict_presence_tables, mark_rows});
    return stack;
}

void level_stack_free(LevelStack *stack) {
    for (RefinementLevel *level = stack->levels; level < stack->levels + MAX_LEVELS; level++) {
        g_free(level->positives.cells.items);
        g_free(level->negatives.cells.items);
        g_free(level->queries.cells.items);
        g_free(level->literals.items);
        g_free(level->head_literals.items);
        g_free(level->statuses.items);
    }
    joiner_clear(&stack->joiner);
    g_free(stack);
}

/* Orders literals: tests, then those with old and fresh variables, then all fresh, then the non-joinable. */
static uint64_t get_rank(const Modes *modes, PackedLiteral literal) {
    uint32_t variables = literal_get_variables(modes, literal);
    uint64_t group = !modes->declarations[literal_get_symbol(literal)].is_joinable ? 3
                     : variables == UINT32_C(1) << FRESH                           ? 2
                                                                                   : variables >> FRESH;
    return group << 62 | literal;
}

/* Returns `literal` as it was listed when the clause had `variable_count` variables: later ones are FRESH. */
static PackedLiteral restrict_variables(const Modes *modes, PackedLiteral literal, int variable_count) {
    for (int position = 0; position < modes->declarations[literal_get_symbol(literal)].arity; position++)
        if (literal_get_argument(literal, position) >= variable_count)
            literal = literal_with_argument(literal, position, FRESH);
    return literal;
}

static LiteralStatus find_status(const RefinementLevel *level, PackedLiteral literal) {
    size_t low = 0, high = level->literals.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (level->literals.items[middle] == literal)
            return level->statuses.items[middle];
        if (level->literals.items[middle] < literal)
            low = middle + 1;
        else
            high = middle;
    }
    return LITERAL_UNTRIED;
}

static LiteralStatus inherit_status(const Assumptions *assumptions, const RefinementLevel *parent,
                                    uint64_t chosen_rank, PackedLiteral literal, bool joins_parent) {
    const Modes *modes = assumptions->modes;
    PackedLiteral original = restrict_variables(modes, literal, parent->clause.variables);
    LiteralStatus status = find_status(parent, original);
    uint32_t ground = parent->ground[parent->clause.length];
    if (status == LITERAL_ASLEEP || (status == LITERAL_VIABLE && get_rank(modes, original) < chosen_rank))
        return is_rule_enabled(modes->problem, RULE_LITERAL_ORDER) &&
                       can_move_before(assumptions, original, parent->chosen, ground, original != literal)
                   ? LITERAL_ASLEEP
                   : LITERAL_UNTRIED;
    /* An impure call may fail on an unbound argument and yet succeed on a bound one. */
    return status == LITERAL_FAILED && joins_parent && is_rule_enabled(modes->problem, RULE_FAILED_LITERAL) &&
                   (is_pure_call(assumptions, literal) ||
                    (original == literal && are_independent(assumptions, literal, parent->chosen, ground)))
               ? LITERAL_FAILED
               : LITERAL_UNTRIED;
}

/* Returns true if replacing variable `one` by `other` gives an equivalent clause within the space. */
static bool can_merge(const Assumptions *assumptions, const PartialClause *clause, int one, int other) {
    uint32_t pair = UINT32_C(1) << one | UINT32_C(1) << other;
    for (int index = 0; index < clause->length; index++) {
        PackedLiteral literal = clause->body[index];
        uint32_t shared = literal_get_variables(assumptions->modes, literal) & pair;
        if (shared == pair || (!is_pure_call(assumptions, literal) &&
                               (shared || assumptions->memo->any_assumed & OBSERVED_NON_GROUND_ANSWER)))
            return false;
    }
    return MAX(one, other) >= clause->arity;
}

/* Returns true if body literal `index` was called with `positions` ground and its other arguments fresh, and
 * such calls have had at most one answer. */
static bool is_observed_function(const Joiner *joiner, const RefinementLevel *level, int index,
                                 unsigned positions) {
    const Modes *modes = joiner->modes;
    PackedLiteral literal = level->clause.body[index];
    int symbol = literal_get_symbol(literal);
    uint32_t old_variables = (UINT32_C(1) << level->clause.arity) - 1;
    for (int earlier = 0; earlier < index; earlier++)
        old_variables |= literal_get_variables(modes, level->clause.body[earlier]);
    for (int position = 0; position < modes->declarations[symbol].arity; position++)
        if (!((positions >> position & 1 ? level->ground[index] : ~old_variables) >>
                  literal_get_argument(literal, position) &
              1))
            return false;
    return !modes->problem->has_effects && !(joiner->memo->profiles[symbol].assumed &
                                             (OBSERVED_MULTIPLE_ANSWERS | OBSERVED_NON_GROUND_ANSWER));
}

typedef enum { REPETITION_NONE, REPETITION_REDUNDANT, REPETITION_COPY } Repetition;

/* If `literal` can only repeat the answer of body literal `index`, reusing that one's variables is shorter.
 * REPETITION_COPY means that the repeated variable may still be needed; see partial_clause_mark_copy. */
static Repetition classify_repetition(Joiner *joiner, const RefinementLevel *level, PackedLiteral literal,
                                      int index) {
    const Modes *modes = joiner->modes;
    const PartialClause *clause = &level->clause;
    PackedLiteral earlier = clause->body[index];
    if (literal == earlier)
        return REPETITION_REDUNDANT;
    if (!is_rule_enabled(modes->problem, RULE_REDUNDANT_LITERAL))
        return REPETITION_NONE;
    int symbol = literal_get_symbol(literal), arity = modes->declarations[symbol].arity;
    unsigned same_positions = 0;
    bool needs_merge = false, is_pairable = false;
    for (int position = 0; position < arity; position++) {
        int one = literal_get_argument(literal, position), other = literal_get_argument(earlier, position);
        same_positions |= (unsigned)(one == other) << position;
        needs_merge |= one != other && one != FRESH;
        is_pairable |= one == FRESH && is_type_pairable(modes, clause->types[other]);
    }
    if (!has_key(joiner, symbol, same_positions) &&
        (needs_merge || !is_observed_function(joiner, level, index, same_positions)))
        return REPETITION_NONE;
    for (int position = 0; position < arity; position++) {
        int one = literal_get_argument(literal, position), other = literal_get_argument(earlier, position);
        if (one != other && one != FRESH &&
            (literal_get_variables(modes, literal) >> other & 1 ||
             !can_merge(&joiner->assumptions, clause, one, other)))
            return REPETITION_NONE;
    }
    return needs_merge || !is_pairable ? REPETITION_REDUNDANT : REPETITION_COPY;
}

/* Returns the index of the first body literal that `literal` repeats as `kind`, or -1. */
static int find_repeated_literal(Joiner *joiner, const RefinementLevel *level, PackedLiteral literal,
                                 Repetition kind) {
    for (int index = 0; index < level->clause.length; index++)
        if (literal_get_symbol(level->clause.body[index]) == literal_get_symbol(literal) &&
            classify_repetition(joiner, level, literal, index) == kind)
            return index;
    return -1;
}

/* Symmetry breaking: two successive literals that differ only in their fresh variable can be swapped, each
 * with the tests on its variable. So no test on the second variable may be lower than the first test on the
 * first. Returns that test, UINT64_MAX if there is none, or 0 if `clause` does not end in such a pair. */
static uint64_t get_min_test(const Modes *modes, const RefinementLevel *parent, const PartialClause *clause) {
    int second = clause->variables - 1, first = second - 1, index = 0;
    if (!parent || parent->clause.variables != second || first < clause->arity ||
        !modes->declarations[literal_get_symbol(parent->chosen)].is_joinable)
        return 0;
    while (!(literal_get_variables(modes, clause->body[index]) >> first & 1))
        index++;
    if (restrict_variables(modes, clause->body[index], first) != parent->chosen)
        return 0;
    PackedLiteral test = clause->body[index + 1];
    return index + 2 < clause->length && modes->declarations[literal_get_symbol(test)].is_joinable &&
                   literal_get_variables(modes, test) >> first & 1
               ? restrict_variables(modes, test, first)
           : index + 2 == clause->length ? UINT64_MAX
                                         : 0;
}

static bool is_symmetric_test(const Modes *modes, const PartialClause *clause, PackedLiteral literal,
                              uint64_t min_test) {
    int first = clause->variables - 2;
    return min_test && literal_get_variables(modes, literal) >> first == 2 &&
           restrict_variables(modes, literal, first) < min_test;
}

static bool can_complete(const Modes *modes, const PartialClause *clause, PackedLiteral literal) {
    uint32_t variables = literal_get_variables(modes, literal);
    return !(clause->required & ~variables) && (!clause->detached || variables & clause->detached);
}

void level_list_literals(RefinementLevel *level, Joiner *joiner, const RefinementLevel *parent,
                         bool joins_parent, bool is_last) {
    const Modes *modes = joiner->modes;
    const PartialClause *clause = &level->clause;
    level->literals.count = level->statuses.count = 0;
    for (int symbol = modes->problem->head_count; symbol < modes->problem->symbol_count; symbol++)
        if (modes->declarations[symbol].is_joinable)
            list_literals(modes, clause, symbol, &level->literals);
    uint64_t chosen_rank = parent ? get_rank(modes, parent->chosen) : 0;
    const Assumptions *assumptions = &joiner->assumptions;
    bool breaks_symmetry = joins_parent && assumptions->modes->is_all_pure &&
                           !(assumptions->memo->any_assumed & OBSERVED_FAULT) &&
                           is_rule_enabled(modes->problem, RULE_SYMMETRIC_CALLS);
    uint64_t min_test = breaks_symmetry ? get_min_test(modes, parent, clause) : 0;
    find_ground_variables(assumptions, clause, level->ground);
    for (size_t index = 0; index < level->literals.count; index++) {
        PackedLiteral literal = level->literals.items[index];
        LiteralStatus status = is_last && !can_complete(modes, clause, literal) ? LITERAL_FAILED
                               : parent
                                   ? inherit_status(assumptions, parent, chosen_rank, literal, joins_parent)
                                   : LITERAL_UNTRIED;
        if (status == LITERAL_UNTRIED && is_symmetric_test(modes, clause, literal, min_test))
            status = LITERAL_ASLEEP;
        if (status == LITERAL_UNTRIED &&
            find_repeated_literal(joiner, level, literal, REPETITION_REDUNDANT) >= 0)
            status = LITERAL_REDUNDANT;
        stack_push(level->statuses, status);
    }
    joiner->memo->counters->background_ticks += (int64_t)level->literals.count / 2;
}

void level_choose_literal(Joiner *joiner, RefinementLevel *level, PackedLiteral literal,
                          RefinementLevel *next) {
    const ModeDeclaration *declaration = &joiner->modes->declarations[literal_get_symbol(literal)];
    PartialClause *clause = &next->clause;
    level->chosen = literal;
    *clause = level->clause;
    partial_clause_add_literal(joiner->modes, clause, literal);
    int index =
        declaration->is_joinable ? find_repeated_literal(joiner, level, literal, REPETITION_COPY) : -1;
    if (index < 0)
        return;
    for (int position = 0; position < declaration->arity; position++)
        if (literal_get_argument(literal, position) == FRESH)
            partial_clause_mark_copy(clause, literal_get_argument(clause->body[clause->length - 1], position),
                                     literal_get_argument(clause->body[index], position));
    /* A pure literal whose copy is never used is equivalent to one with the original instead. */
    if (declaration->pure || clause->variables == level->clause.variables + 1)
        clause->required |= clause->copies & ~level->clause.copies;
}

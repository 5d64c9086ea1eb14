#include "ilp/space/mode_space.h"

#include "ilp/space/head_literals.h"
#include "ilp/space/pruning_rule.h"

/* The clause that is being refined, and the level that its rows come from. */
typedef struct {
    int clause_index;
    const RefinementLevel *parent; /* where its last literal was chosen, or nullptr */
    bool joins_parent; /* the rows are the parent's, joined with that literal; otherwise a proof's */
} Focus;

typedef struct {
    HypothesisSpace base;
    SearchContext *context;
    LevelStack *stack;
    const PruningRule **skeleton_rules, **program_rules;
    int depth;                                       /* levels in use */
    Focus pending;                                   /* for the call of `refine` that follows NEXT_REFINE */
    const RefinementLevel *last_levels[MAX_CLAUSES]; /* by open clause: level of its last head literal */
} ModeSpace;

static void restrict_modes(Modes *modes, int variant) {
    if (variant == MODES_WITHOUT_INVENTION) {
        modes->max_inventions = 0;
    } else if (variant == MODES_SHORT_CLAUSES) {
        modes->max_inventions = 1;
        modes->inherits_declarations = true;
        modes->max_variables = MIN(modes->max_variables, modes->declarations[0].arity + 1);
        modes->max_body = MIN(modes->max_body, SHORT_BODY_LITERALS);
        modes->max_clauses = MIN(modes->max_clauses, SHORT_PROGRAM_CLAUSES);
    }
}

static void report_join_limits(ModeSpace *space) {
    if (space->stack->joiner.too_large)
        context_report_abandoned_run(space->context);
    if (space->stack->joiner.limit_hit)
        context_report_limit_hit(space->context, space->context->limit.current);
}

static bool is_excluded(const RefinementVisitor *visitor, Refinement refinement) {
    const Refinement *required = visitor->required;
    return required &&
           (required->kind != refinement.kind || required->target_index != refinement.target_index ||
            required->arity != refinement.arity || required->choice != refinement.choice);
}

/* Puts `clause` at `index`, and visits `refinement` unless the program cannot be completed. The caller
 * restores it. */
static void visit_clause(ModeSpace *space, const RefinementVisitor *visitor, Refinement refinement, int index,
                         const PartialClause *clause, NextStep next_step) {
    SearchContext *context = space->context;
    Program *program = &context->program;
    program_set_clause(program, index, clause);
    int remaining_size = program_get_remaining_size(program);
    if (context->is_over || is_excluded(visitor, refinement) ||
        count_required_literals(program) > remaining_size ||
        (remaining_size && !estimate_log_subtree_size(program)))
        return;
    if (is_rejected(space->skeleton_rules, context, &program->clauses[index]) ||
        is_rejected(space->program_rules, context, &program->clauses[index]))
        context->counters.redundant++;
    else
        visitor->visit(visitor, nullptr, refinement, next_step);
}

/* Visits the clause of `level` with `literal` as its last literal, and then with more to follow. */
static void add_literal(ModeSpace *space, const RefinementVisitor *visitor, int index, RefinementLevel *level,
                        PackedLiteral literal, int declaration_number, int remaining_size) {
    const Modes *modes = space->context->program.modes;
    if (visitor->required && (PackedLiteral)visitor->required->choice != literal)
        return;
    level_choose_literal(&space->stack->joiner, level, literal, level + 1);
    PartialClause clause = level[1].clause;
    Refinement refinement = {REFINE_CLOSE_CLAUSE, (int16_t)index, declaration_number, (int64_t)literal};
    clause.open = false;
    if (partial_clause_is_complete(&clause))
        visit_clause(space, visitor, refinement, index, &clause, NEXT_CHECK_AND_PROVE);
    clause.open = true;
    refinement.kind = REFINE_ADD_LITERAL;
    if (remaining_size <= 1 || clause.length == modes->max_body)
        return;
    if (!modes->declarations[literal_get_symbol(literal)].is_joinable) {
        const RefinementLevel *earlier = space->last_levels[index];
        space->last_levels[index] = level;
        visit_clause(space, visitor, refinement, index, &clause, NEXT_PROVE);
        space->last_levels[index] = earlier;
    } else if (partial_clause_can_end(modes, &clause, remaining_size - 1)) {
        space->pending = (Focus){index, level, true};
        visit_clause(space, visitor, refinement, index, &clause, NEXT_REFINE);
    }
}

static bool contains_literal(const PartialClause *clause, PackedLiteral literal) {
    for (int index = 0; index < clause->length; index++)
        if (clause->body[index] == literal)
            return true;
    return false;
}

/* A new predicate needs its call, and at least two more literals and a second call or clause. */
static void add_inventions(ModeSpace *space, const RefinementVisitor *visitor, int index,
                           RefinementLevel *level, int remaining_size) {
    Modes *modes = space->context->program.modes;
    LiteralList *literals = &level->head_literals;
    int head = find_unused_head(modes);
    for (int arity = 1; head != NO_SYMBOL && remaining_size > 3 && arity <= modes->max_arity; arity++) {
        ModeDeclaration *declaration = &modes->declarations[head];
        literals->count = 0;
        list_inventions(modes, &level->clause, head, arity, literals);
        for (size_t position = 0; position < literals->count && !space->context->is_over; position++) {
            PackedLiteral literal = literals->items[position];
            *declaration = make_invented_declaration(modes, &level->clause, literal, arity);
            int number = 0;
            do
                if (!modes->inherits_declarations ||
                    are_declarations_alike(declaration, &modes->declarations[level->clause.head]))
                    add_literal(space, visitor, index, level, literal, number, remaining_size);
            while (number++, advance_declaration(modes, literal, declaration));
        }
        declaration->arity = 0;
    }
}

/* Refines the clause of `focus`, whose rows are in the first free level. */
static void refine_clause(ModeSpace *space, Focus focus, const RefinementVisitor *visitor) {
    SearchContext *context = space->context;
    Program *program = &context->program;
    Joiner *joiner = &space->stack->joiner;
    RefinementLevel *level = &space->stack->levels[space->depth++];
    int remaining_size = program_get_remaining_size(program);
    level_list_literals(level, joiner, focus.parent, focus.joins_parent, remaining_size == 1);
    level->head_literals.count = 0;
    list_head_literals(program, &level->clause, &level->head_literals);
    for (size_t index = 0; index < level->literals.count; index++) {
        if (level->statuses.items[index] != LITERAL_UNTRIED)
            continue;
        bool succeeds = table_scan(joiner, &level->positives, level->literals.items[index], 1, nullptr);
        report_join_limits(space);
        level->statuses.items[index] = succeeds         ? LITERAL_VIABLE
                                       : joiner->faulty ? LITERAL_ERROR
                                                        : LITERAL_FAILED;
    }
    for (size_t index = 0; index < level->literals.count && !context->is_over; index++)
        if (level->statuses.items[index] == LITERAL_VIABLE)
            add_literal(space, visitor, focus.clause_index, level, level->literals.items[index], 0,
                        remaining_size);
    for (size_t index = 0; index < level->head_literals.count && !context->is_over; index++)
        if (!contains_literal(&level->clause, level->head_literals.items[index]))
            add_literal(space, visitor, focus.clause_index, level, level->head_literals.items[index], 0,
                        remaining_size);
    add_inventions(space, visitor, focus.clause_index, level, remaining_size);
    program_set_clause(program, focus.clause_index, &level->clause);
    space->depth--;
}

/* The goals at a branch point hold the values of an open clause's variables, or of a new clause's head. */
static void load_rows(BindingTable *table, int width, const BranchPoint *branch_point) {
    table_reset(table, width);
    for (const SuspendedGoal *suspended = branch_point->first; suspended; suspended = suspended->next)
        table_add(table, 0, (int)suspended->goal->variables, suspended->goal->arguments);
}

static void refine_program(HypothesisSpace *base, const BranchPoint *branch_point,
                           const RefinementVisitor *visitor) {
    ModeSpace *space = (ModeSpace *)base;
    SearchContext *context = space->context;
    Program *program = &context->program;
    RefinementLevel *level = &space->stack->levels[space->depth];
    space->stack->joiner.limit = get_example_inference_limit(&context->limit, visitor->example);
    if (!branch_point) {
        Focus focus = space->pending;
        level->clause = *program_get_partial_clause(program, focus.clause_index);
        if (focus.joins_parent) {
            table_reset(&level->positives, level->clause.variables);
            table_join(&space->stack->joiner, &focus.parent->positives, focus.parent->chosen,
                       &level->positives);
            report_join_limits(space);
        }
        refine_clause(space, focus, visitor);
    } else if (branch_point->refinement.kind == REFINE_ADD_CLAUSE) {
        if (!program->clause_count) /* each iteration starts from the unrestricted modes */
            restrict_modes(program->modes, context->iteration.variant);
        PartialClause clause = partial_clause_new(program->modes, branch_point->refinement.target_index);
        load_rows(&level->positives, clause.variables, branch_point);
        space->pending = (Focus){.clause_index = program->clause_count};
        visit_clause(space, visitor, branch_point->refinement, program->clause_count, &clause, NEXT_REFINE);
        program_remove_last_clause(program);
    } else {
        int index = branch_point->refinement.target_index / MAX_METAVARIABLES;
        if (visitor->required &&
            (visitor->required->kind == REFINE_ADD_CLAUSE || visitor->required->target_index != index))
            return;
        level->clause = *program_get_partial_clause(program, index);
        load_rows(&level->positives, level->clause.variables, branch_point);
        refine_clause(space, (Focus){index, space->last_levels[index], false}, visitor);
    }
}

/* The declaration of an invented predicate restricts the clauses that can still be added, so it is hashed
 * too. */
static uint64_t hash_program(HypothesisSpace *base) {
    ModeSpace *space = (ModeSpace *)base;
    const Program *program = &space->context->program;
    const Modes *modes = program->modes;
    uint64_t hash = 0;
    for (int head = program->problem->target_count; head < program->head_count; head++)
        for (int position = 0; position < modes->declarations[head].arity; position++)
            hash = hash_step(hash_step(hash, modes->declarations[head].inputs),
                             modes->declarations[head].types[position]);
    for (int index = 0; index < program->clause_count; index++) {
        const PartialClause *clause = program_get_partial_clause(program, index);
        hash += partial_clause_hash(modes, clause,
                                    !is_order_irrelevant(&space->stack->joiner.assumptions, clause));
    }
    return hash;
}

static void free_space(HypothesisSpace *base) {
    ModeSpace *space = (ModeSpace *)base;
    g_free(space->skeleton_rules);
    g_free(space->program_rules);
    g_free(space);
}

HypothesisSpace *mode_space_new(SearchContext *context, LevelStack *stack) {
    ModeSpace *space = g_new(ModeSpace, 1);
    *space = (ModeSpace){{refine_program, hash_program, free_space, .has_free_literal_order = true},
                         context,
                         stack,
                         select_pruning_rules(context, true),
                         .program_rules = select_pruning_rules(context, false)};
    return &space->base;
}

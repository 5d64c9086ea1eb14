#include "ilp/strategy/set_cover/clause_search.h"

static bool is_strict(const ClauseSearch *search) {
    return search->context->iteration.variant == SET_COVER_STRICT;
}

static LiteralStatus handle_fault(ClauseSearch *search, RefinementLevel *level, PackedLiteral literal);

static BindingTable *get_rows(RefinementLevel *level, bool is_positive) {
    return is_positive ? &level->positives : &level->negatives;
}

/* Joins `table`, whose rows belong to `level`, with the chosen literal, and appends the result to `joined`.
 */
static void join_rows(ClauseSearch *search, RefinementLevel *level, const BindingTable *table,
                      BindingTable *joined, size_t max_cells) {
    Joiner *joiner = &search->stack->joiner;
    size_t memory_cells = joiner->max_cells;
    joiner->max_cells = MIN(max_cells, memory_cells);
    table_join(joiner, table, level->chosen, joined);
    joiner->max_cells = memory_cells;
    level[1].has_dropped_row |= joiner->filtered;
    level[1].has_join_error |= joiner->faulty || joiner->has_constraints || joiner->too_large;
    search->gaps.has_skipped |= joiner->too_large;
    if (joiner->faulty || joiner->has_constraints)
        handle_fault(search, level, level->chosen);
}

/* The first few examples usually decide about a literal, so rows are joined on demand, in doubling batches.
 * Returns false once there are no more. */
static bool extend_rows(ClauseSearch *search, RefinementLevel *level, bool is_positive) {
    if (level == search->stack->levels || level->has_join_error)
        return false;
    RefinementLevel *parent = level - 1;
    const BindingTable *source = get_rows(parent, is_positive);
    size_t from = level->joined_cells[is_positive];
    while (from == source->cells.count)
        if (!extend_rows(search, parent, is_positive)) {
            level->has_join_error = parent->has_join_error;
            return false;
        }
    size_t to = level->joined_cells[is_positive] = table_find_next_example(source, 2 * from);
    BindingTable batch = table_get_slice(source, from, to);
    bool is_light = is_positive && search->context->iteration.variant != SET_COVER_FULL;
    join_rows(search, parent, &batch, get_rows(level, is_positive),
              is_light ? MAX(LIGHT_FAN_OUT * to, (size_t)LIGHT_TABLE_CELLS) : SIZE_MAX);
    return true;
}

/* Sets *batch to the rows that follow the first *offset cells, about as many again, and advances *offset.
 * Returns false if there are none. */
static bool read_batch(ClauseSearch *search, RefinementLevel *level, bool is_positive, size_t *offset,
                       BindingTable *batch) {
    const BindingTable *rows = get_rows(level, is_positive);
    while (*offset == rows->cells.count)
        if (!extend_rows(search, level, is_positive))
            return false;
    size_t from = *offset;
    *offset = table_find_next_example(rows, 2 * from + MIN_BATCH_CELLS);
    *batch = table_get_slice(rows, from, *offset);
    return true;
}

/* Handles a `literal` that raised an error, did not terminate or left constraints on a row of `level`. A
 * clause that does so on too many queries which must be exhausted is in no solution. Otherwise it may be in
 * one, where an earlier answer or clause proves the positive, but the rows cannot tell. */
static LiteralStatus handle_fault(ClauseSearch *search, RefinementLevel *level, PackedLiteral literal) {
    Joiner *joiner = &search->stack->joiner;
    CoverageGaps *gaps = &search->gaps;
    int size = level->clause.length + 2,
        fatal_count = search->pool->is_noisy ? search->bounds->length - size : 1;
    if (joiner->limit_hit)
        gaps->min_cut_off_size = MIN(gaps->min_cut_off_size, size);
    if (search->context->iteration.variant != SET_COVER_FULL) {
        gaps->has_skipped = true;
        return LITERAL_ERROR;
    }
    int count = table_count_faults(joiner, &level->queries, literal, fatal_count);
    BindingTable batch;
    for (size_t offset = 0; count < fatal_count && read_batch(search, level, false, &offset, &batch);)
        count += table_count_faults(joiner, &batch, literal, fatal_count - count);
    if (count < fatal_count && !level->has_join_error)
        gaps->min_undecided_size = MIN(gaps->min_undecided_size, size);
    return LITERAL_ERROR;
}

static bool is_extensional(const ClauseSearch *search, PackedLiteral literal) {
    return search->stack->joiner.modes->declarations[literal_get_symbol(literal)].is_extensional;
}

/* Returns true if the other clauses of any better cover are smaller than the iteration's, and so in the pool.
 */
static bool are_other_clauses_pooled(const ClauseSearch *search) {
    return !search->pool->is_noisy && search->bounds->length <= 2 * search->context->iteration.clause_size;
}

/* Returns false if the positives up to `last_example` that the scan has not proved need too many further
 * literals. */
static bool can_be_completed(ClauseSearch *search, int last_example) {
    int remaining_size = search->bounds->length - 1 - search->context->iteration.clause_size;
    return !are_other_clauses_pooled(search) ||
           pool_covers_complement(search->pool, search->examples, last_example + 1, remaining_size);
}

/* Returns true if no clause of the iteration's size or more that proves only the `proved_count` scanned
 * positives can be in a better cover without a larger clause. */
static bool is_dominated(ClauseSearch *search, int proved_count) {
    int size = search->context->iteration.clause_size;
    return proved_count <= (search->pool->is_noisy ? size : 0) || size >= search->bounds->length ||
           pool_dominates(search->pool, search->examples, size);
}

/* Returns how many cells of `level` are worth reading in the hope of pruning the subtree of one literal. */
static size_t get_cell_budget(const ClauseSearch *search, const RefinementLevel *level) {
    int later_count = search->context->iteration.clause_size - 2 - level->clause.length;
    return later_count ? (size_t)PRUNING_CELLS << MIN(PRUNING_CELLS_SHIFT * (later_count - 1), 32) : SIZE_MAX;
}

/* Scans as many positives as it takes to decide about `literal`; all of them if it is viable and `is_last`. A
 * literal that is no table of facts is also scanned for errors, which hide only answers that no program would
 * reach. A last literal is mostly too general, so a few negatives are scanned along the way. */
static LiteralStatus scan_positives(ClauseSearch *search, RefinementLevel *level, PackedLiteral literal,
                                    bool is_last) {
    Joiner *joiner = &search->stack->joiner;
    const ClausePool *pool = search->pool;
    bool is_table = is_extensional(search, literal), is_faulty = false, has_constraints = false;
    bool scans_negatives = is_last && is_table && !pool->is_noisy && search->gaps.can_grow;
    int proved_count = 0;
    size_t offset = 0, negative_offset = 0;
    BindingTable batch;
    memset(search->examples, 0, pool->words * sizeof(uint64_t));
    for (;;) {
        if (scans_negatives && NEGATIVE_SCAN_DIVISOR * negative_offset <= offset &&
            read_batch(search, level, false, &negative_offset, &batch) &&
            table_scan(joiner, &batch, literal, 1, nullptr))
            return LITERAL_FAILED;
        if (!read_batch(search, level, true, &offset, &batch))
            break;
        int batch_count = table_scan(joiner, &batch, literal, INT_MAX, search->examples);
        proved_count += batch_count;
        is_faulty |= joiner->faulty;
        has_constraints |= joiner->has_constraints;
        if (joiner->limit_hit)
            return handle_fault(search, level, literal);
        if (is_table && !can_be_completed(search, table_get_last_example(&batch)))
            return LITERAL_FAILED;
        if (is_table && !is_last && batch_count &&
            (!are_other_clauses_pooled(search) || offset > get_cell_budget(search, level)) &&
            !is_dominated(search, proved_count))
            return LITERAL_VIABLE;
    }
    if (level->has_join_error)
        return LITERAL_ERROR;
    if (is_dominated(search, proved_count) || !can_be_completed(search, pool->positive_count - 1))
        return is_faulty ? LITERAL_ERROR : LITERAL_FAILED;
    return is_faulty || has_constraints ? handle_fault(search, level, literal) : LITERAL_VIABLE;
}

/* Counts the negatives that the clause of `level` proves with `literal`, up to `max_count`. A fault counts as
 * that many. */
static int count_proved_negatives(ClauseSearch *search, RefinementLevel *level, PackedLiteral literal,
                                  int max_count) {
    Joiner *joiner = &search->stack->joiner;
    uint64_t *examples = search->pool->is_noisy ? search->examples + search->pool->positive_words : nullptr;
    int count = 0;
    BindingTable batch;
    for (size_t offset = 0; count < max_count && read_batch(search, level, false, &offset, &batch);) {
        count += table_scan(joiner, &batch, literal, max_count - count, examples);
        if (joiner->faulty || joiner->has_constraints) {
            handle_fault(search, level, literal);
            return max_count;
        }
    }
    return level->has_join_error ? max_count : count;
}

static int count_bits(const uint64_t *words, int word_count) {
    int bit_count = 0;
    for (int word = 0; word < word_count; word++)
        bit_count += __builtin_popcountll(words[word]);
    return bit_count;
}

static bool answers_queries_correctly(ClauseSearch *search, const PartialClause *clause) {
    double negative_cost = 0;
    program_load(&search->context->program, clause, 1);
    return !refute_program(search->checker, INFINITY, &negative_cost, false);
}

/* `literal` ends a clause of the iteration's size, and its positives have just been scanned. */
static void offer_clause(ClauseSearch *search, RefinementLevel *level, PackedLiteral literal) {
    ClausePool *pool = search->pool;
    PartialClause *clause = &level[1].clause;
    int size = search->context->iteration.clause_size;
    level_choose_literal(&search->stack->joiner, level, literal, level + 1);
    clause->open = false;
    search->gaps.can_grow = true;
    if (!partial_clause_is_complete(clause))
        return;
    int fatal_count = pool->is_noisy ? count_bits(search->examples, pool->positive_words) - size : 1;
    int error_count = count_proved_negatives(search, level, literal, fatal_count);
    if (error_count < fatal_count && !(error_count && pool_dominates(pool, search->examples, size)) &&
        (!search->stack->levels[0].queries.cells.count || answers_queries_correctly(search, clause)))
        search->accept(search->owner, clause, search->examples);
}

static bool are_columns_equal(ClauseSearch *search, RefinementLevel *level, int one, int other) {
    BindingTable batch;
    for (int is_positive = true; is_positive >= 0; is_positive--)
        for (size_t offset = 0; read_batch(search, level, is_positive, &offset, &batch);)
            if (!table_has_equal_columns(&batch, one, other))
                return false;
    return !level->has_join_error && table_has_equal_columns(&level->queries, one, other);
}

/* Returns a ground variable of the same type that the first fresh variable of the chosen literal always
 * equals, or -1. */
static int find_original(ClauseSearch *search, RefinementLevel *level) {
    const Modes *modes = search->stack->joiner.modes;
    const PartialClause *clause = &level->clause, *next = &level[1].clause;
    int fresh = clause->variables;
    if (next->variables == fresh || next->copies >> fresh ||
        !is_rule_enabled(modes->problem, RULE_REDUNDANT_LITERAL) ||
        !modes->declarations[literal_get_symbol(level->chosen)].pure)
        return -1;
    uint32_t others = level->ground[clause->length] & ~clause->required & ~clause->copies &
                      ~literal_get_variables(modes, level->chosen);
    for (; others; others &= others - 1)
        if (next->types[__builtin_ctz(others)] == next->types[fresh] &&
            are_columns_equal(search, level + 1, __builtin_ctz(others), fresh))
            return __builtin_ctz(others);
    return -1;
}

/* Fills the level below `level`. A literal that drops no row is of use only through its fresh variables. */
static LiteralStatus add_literal(ClauseSearch *search, RefinementLevel *level, PackedLiteral literal) {
    const Modes *modes = search->stack->joiner.modes;
    const PartialClause *clause = &level->clause;
    RefinementLevel *next = level + 1;
    level_choose_literal(&search->stack->joiner, level, literal, next);
    uint32_t unused = (clause->required & ((UINT32_C(1) << clause->arity) - 1)) | ~clause->bound;
    next->has_dropped_row = literal_get_variables(modes, literal) & ~FRESH_BIT & unused;
    next->has_join_error = false;
    next->joined_cells[false] = next->joined_cells[true] = 0;
    table_reset(&next->positives, next->clause.variables);
    table_reset(&next->negatives, next->clause.variables);
    table_reset(&next->queries, next->clause.variables);
    join_rows(search, level, &level->queries, &next->queries, SIZE_MAX);
    /* Only a literal without fresh variables, or with one, is rejected for dropping no row. */
    int fresh_count = next->clause.variables - clause->variables;
    next->has_dropped_row |= fresh_count > !is_strict(search);
    for (bool has_more = true; has_more && (!is_extensional(search, literal) || !next->has_dropped_row);) {
        has_more = extend_rows(search, next, true);
        has_more |= extend_rows(search, next, false);
        next->has_dropped_row |=
            has_more && is_extensional(search, literal) &&
            next->negatives.cells.count + next->positives.cells.count > get_cell_budget(search, level);
    }
    if (next->has_join_error)
        return LITERAL_ERROR;
    if (!next->has_dropped_row && !fresh_count)
        return LITERAL_FAILED;
    if (is_strict(search) || (!next->has_dropped_row && fresh_count == 1))
        next->clause.required |= ((UINT32_C(1) << fresh_count) - 1) << clause->variables;
    int original = find_original(search, level);
    if (original < 0)
        return LITERAL_VIABLE;
    partial_clause_mark_copy(&next->clause, clause->variables, original);
    next->clause.required |= UINT32_C(1) << clause->variables;
    return is_type_pairable(modes, clause->types[original]) && !is_strict(search) ? LITERAL_VIABLE
                                                                                  : LITERAL_ASLEEP;
}

static bool count_node(ClauseSearch *search) {
    search->poll(search->owner);
    context_count_node(search->context);
    return !search->context->is_over;
}

/* Lists and scans the literals that could follow the clause at `depth`. If they end it, the clauses are
 * offered. */
static void scan_level(ClauseSearch *search, int depth, bool is_last) {
    RefinementLevel *level = &search->stack->levels[depth];
    level_list_literals(level, &search->stack->joiner, depth ? level - 1 : nullptr, true, is_last);
    search->gaps.can_grow |=
        is_last && (level->clause.required || level->clause.detached || is_strict(search));
    for (size_t index = 0; index < level->literals.count; index++) {
        PackedLiteral literal = level->literals.items[index];
        if (level->statuses.items[index] != LITERAL_UNTRIED || !count_node(search) ||
            (is_last && is_strict(search) &&
             literal_get_variables(search->stack->joiner.modes, literal) & FRESH_BIT))
            continue;
        level->statuses.items[index] = scan_positives(search, level, literal, is_last);
        if (is_last && level->statuses.items[index] == LITERAL_VIABLE)
            offer_clause(search, level, literal);
    }
}

static void search_level(ClauseSearch *search, int depth, bool is_scanned) {
    PathCursor *cursor = search->cursor;
    RefinementLevel *level = &search->stack->levels[depth];
    const PathEntry *guide = cursor_get_guide(cursor);
    int later_count = search->context->iteration.clause_size - 2 - depth; /* literals after the next */
    if (!is_scanned)
        scan_level(search, depth, !later_count);
    if (guide)
        search->replayed_depth = depth;
    for (size_t index = 0; later_count && index < level->literals.count; index++) {
        PackedLiteral literal = level->literals.items[index];
        if (level->statuses.items[index] != LITERAL_VIABLE ||
            (guide && (PackedLiteral)guide->refinement.choice != literal) || !count_node(search))
            continue;
        stack_push(cursor->path,
                   (PathEntry){{REFINE_ADD_LITERAL, .choice = (int64_t)literal}, .example = -1});
        if (cursor_should_export(cursor)) {
            cursor_export(cursor);
        } else if ((level->statuses.items[index] = add_literal(search, level, literal)) == LITERAL_VIABLE &&
                   !(level[1].clause.required & REQUIRED_RECURSION)) {
            if (partial_clause_can_end(search->stack->joiner.modes, &level[1].clause, later_count))
                search_level(search, depth + 1, false);
            else
                search->gaps.can_grow = true;
            if (level[1].has_join_error)
                level->statuses.items[index] = LITERAL_ERROR;
        }
        cursor->path.count--;
    }
}

static void load_examples(ClauseSearch *search) {
    const Problem *problem = search->context->problem;
    RefinementLevel *root = search->stack->levels;
    BindingTable *tables[] = {[EXAMPLE_POSITIVE] = &root->positives,
                              [EXAMPLE_POSITIVE_QUERY] = &root->queries,
                              [EXAMPLE_NEGATIVE] = &root->negatives,
                              [EXAMPLE_NEGATIVE_QUERY] = &root->queries};
    int counts[G_N_ELEMENTS(tables)] = {0};
    root->clause = partial_clause_new(search->stack->joiner.modes, 0);
    for (size_t kind = 0; kind < G_N_ELEMENTS(tables); kind++)
        table_reset(tables[kind], root->clause.arity);
    for (const Example *example = problem->examples; example < problem->examples + problem->example_count;
         example++)
        table_add(tables[example->kind], counts[example->kind]++, example->variables, example->arguments);
}

/* Replaying a level costs as much as searching it, so the levels that the previous guiding path shares are
 * reused. */
void search_clauses(ClauseSearch *search) {
    PathCursor *cursor = search->cursor;
    bool reuses_levels = cursor->continues_iteration;
    int depth = 0;
    search->stack->joiner.limit = search->context->iteration.inference_limit;
    if (!reuses_levels)
        load_examples(search);
    for (; reuses_levels && depth < search->replayed_depth && depth + 1 < (int)cursor->guide.count &&
           search->stack->levels[depth].chosen == (PackedLiteral)cursor->guide.items[depth].refinement.choice;
         depth++)
        stack_push(cursor->path, cursor->guide.items[depth]);
    search_level(search, depth, reuses_levels);
    cursor->path.count = 0;
}

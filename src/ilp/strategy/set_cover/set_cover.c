#include "ilp/strategy/set_cover/set_cover.h"

#include "ilp/evaluation/literal_order.h"
#include "ilp/strategy/set_cover/clause_search.h"
#include "support/util/bytes.h"

typedef struct {
    Strategy base;
    ClauseSearch search;
    ClausePool pool;
    CoverBounds bounds;
    PartialClause best[MAX_CLAUSES];
    int best_count;
    bool has_unordered_best; /* the literal orders of `best` have not been optimised */
    bool has_new_clauses;    /* since a cover was last selected */
    int64_t selection_ticks, next_selection_ticks;
    GByteArray *log; /* accepted clauses with their examples; a worker keeps only the unreported ones */
} SetCoverState;

static size_t get_record_size(const SetCoverState *state) {
    return sizeof(PartialClause) + state->pool.words * sizeof(uint64_t);
}

static void accept_clause(void *owner, const PartialClause *clause, const uint64_t *examples) {
    SetCoverState *state = owner;
    pool_add(&state->pool, clause, examples);
    state->has_new_clauses = true;
    append_bytes(state->log, clause, sizeof *clause);
    append_bytes(state->log, examples, state->pool.words * sizeof *examples);
}

/* Returns true if the front has a program that is as short as `length`. */
static bool is_confirmed(const SearchContext *context, int length) {
    const Solution *best = pareto_front_get_best(&context->front);
    return context->problem->is_noisy ? best && best->score.description_length <= length
                                      : pareto_front_get_min_size(&context->front) <= length;
}

/* The tick budget of the selection is what the search has spent so far, plus MIN_SELECTION_TICKS. */
static void select_cover(SetCoverState *state) {
    SearchContext *context = state->search.context;
    int64_t tick_count = MIN_SELECTION_TICKS + context_get_ticks(context);
    SetCover cover = pool_find_best_cover(&state->pool, state->bounds.length, &tick_count);
    state->selection_ticks += tick_count;
    state->next_selection_ticks = 2 * context_get_ticks(context) + state->selection_ticks;
    state->bounds.lower_bound = cover.lower_bound;
    PartialClause clauses[MAX_CLAUSES];
    for (int index = 0; index < cover.count; index++)
        clauses[index] = cover.clauses[index]->clause;
    program_load(&context->program, clauses, cover.count);
    int max_size = context->settings.max_size;
    state->has_new_clauses = false;
    if (!cover.found || cover.count > context->problem->modes->max_clauses ||
        (max_size >= 0 && context->program.target_size > max_size))
        return;
    evaluate_given_order(state->search.checker);
    if (is_confirmed(context, cover.length)) {
        state->bounds.length = cover.length;
        state->best_count = cover.count;
        memcpy(state->best, clauses, cover.count * sizeof *clauses);
        state->has_unordered_best = !context->problem->objective.is_size;
    } else if (context->is_over) {
        state->has_new_clauses = true;
    } else {
        state->search.gaps.min_undecided_size = 0;
    }
}

static void select_cover_if_due(void *owner) {
    SetCoverState *state = owner;
    const SearchContext *context = state->search.context;
    if (state->has_new_clauses && !context->outbox &&
        context_get_ticks(context) > state->next_selection_ticks)
        select_cover(state);
}

static void search_iteration(Strategy *strategy) {
    SetCoverState *state = (SetCoverState *)strategy;
    const SearchContext *context = state->search.context;
    state->next_selection_ticks =
        2 * context_get_ticks(context) + state->selection_ticks + MIN_SELECTION_TICKS;
    search_clauses(&state->search);
}

CoverageGaps set_cover_finish_iteration(Strategy *set_cover) {
    SetCoverState *state = (SetCoverState *)set_cover;
    SearchContext *context = state->search.context;
    if (state->has_new_clauses && !context->budget.is_stopped)
        select_cover(state);
    if (state->has_unordered_best) {
        program_load(&context->program, state->best, state->best_count);
        optimise_each_body(state->search.checker);
        state->has_unordered_best = false;
    }
    CoverageGaps gaps = state->search.gaps;
    state->search.gaps = NO_GAPS;
    return gaps;
}

CoverBounds set_cover_get_bounds(const Strategy *set_cover) {
    return ((const SetCoverState *)set_cover)->bounds;
}

/* Sharing the pool with workers */

static void write_records(const SetCoverState *state, size_t position, GByteArray *bytes) {
    size_t size = state->log->len - position;
    append_bytes(bytes, &size, sizeof size);
    if (size)
        append_bytes(bytes, state->log->data + position, size);
}

static const char *read_records(SetCoverState *state, const char *bytes) {
    size_t size;
    for (bytes = unpack_bytes(bytes, &size, sizeof size); size; size -= get_record_size(state)) {
        PartialClause clause;
        uint64_t *examples = state->search.examples;
        bytes = unpack_bytes(unpack_bytes(bytes, &clause, sizeof clause), examples,
                             state->pool.words * sizeof *examples);
        if (!pool_dominates(&state->pool, examples, clause.length + 1))
            accept_clause(state, &clause, examples);
    }
    return bytes;
}

static void write_state(Strategy *strategy, size_t *position, GByteArray *bytes) {
    SetCoverState *state = (SetCoverState *)strategy;
    append_bytes(bytes, &state->bounds, sizeof state->bounds);
    write_records(state, *position, bytes);
    *position = state->log->len;
}

static const char *read_state(Strategy *strategy, const char *bytes) {
    SetCoverState *state = (SetCoverState *)strategy;
    bytes = read_records(state, unpack_bytes(bytes, &state->bounds, sizeof state->bounds));
    g_byte_array_set_size(state->log, 0);
    state->search.gaps = NO_GAPS;
    return bytes;
}

static void write_findings(Strategy *strategy, GByteArray *bytes) {
    const SetCoverState *state = (SetCoverState *)strategy;
    append_bytes(bytes, &state->search.gaps, sizeof state->search.gaps);
    write_records(state, 0, bytes);
}

static const char *commit_findings(Strategy *strategy, const char *bytes) {
    SetCoverState *state = (SetCoverState *)strategy;
    CoverageGaps found, *gaps = &state->search.gaps;
    bytes = read_records(state, unpack_bytes(bytes, &found, sizeof found));
    *gaps = (CoverageGaps){gaps->has_skipped || found.has_skipped, gaps->can_grow || found.can_grow,
                           MIN(gaps->min_undecided_size, found.min_undecided_size),
                           MIN(gaps->min_cut_off_size, found.min_cut_off_size)};
    select_cover_if_due(state);
    return bytes;
}

static void free_state(Strategy *strategy) {
    SetCoverState *state = (SetCoverState *)strategy;
    g_byte_array_unref(state->log);
    g_free(state->search.examples);
    pool_clear(&state->pool);
    g_free(state);
}

static int count_examples(const Problem *problem, int kind) {
    int count = 0;
    for (int index = 0; index < problem->example_count; index++)
        count += problem->examples[index].kind == kind;
    return count;
}

Strategy *set_cover_new(LevelStack *stack, ConsistencyChecker *checker, PathCursor *cursor) {
    SearchContext *context = checker->context;
    const Problem *problem = context->problem;
    SetCoverState *state = g_new0(SetCoverState, 1);
    state->base =
        (Strategy){search_iteration, free_state, write_state, read_state, write_findings, commit_findings};
    int positive_count = count_examples(problem, EXAMPLE_POSITIVE);
    pool_init(&state->pool, positive_count, count_examples(problem, EXAMPLE_NEGATIVE), problem->is_noisy,
              &context->counters.background_ticks);
    state->bounds.length = state->bounds.lower_bound = problem->is_noisy ? positive_count : INT_MAX;
    state->search = (ClauseSearch){context,
                                   checker,
                                   cursor,
                                   stack,
                                   &state->pool,
                                   &state->bounds,
                                   accept_clause,
                                   select_cover_if_due,
                                   state,
                                   NO_GAPS,
                                   .examples = g_new(uint64_t, state->pool.words)};
    state->log = g_byte_array_new();
    return &state->base;
}

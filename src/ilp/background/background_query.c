/* Fills memo entries with answers, from Prolog or from a copy of the predicate's facts. */
#include "ilp/background/fact_table.h"
#include "ilp/background/memo_table.h"
#include "support/process/interrupt.h"

#include <assert.h>
#include <string.h>

typedef struct {
    MemoTable *memo;
    MemoEntry *entry;
    uint32_t answer_count;
} Receiver;

static void buffer_answer(const AnswerHeader *header, const Term *values, void *context) {
    Receiver *receiver = context;
    receiver->answer_count++;
    MemoTable *memo = receiver->memo;
    const Symbol *symbol = &memo->problem->symbols[receiver->entry->symbol];
    stack_reserve(memo->answer_buffer, get_answer_size(receiver->entry));
    Answer *answer = (Answer *)(memo->answer_buffer.items + memo->answer_buffer.count);
    memo->answer_buffer.count += get_answer_size(receiver->entry);
    answer->header = *header;
    if (!symbol->is_counted)
        answer->header.resource_cost = 0;
    memcpy(answer->values, values, receiver->entry->variables * sizeof(Term));
}

static void record_usage(MemoTable *memo, const MemoEntry *entry, bool is_quiet) {
    PredicateUsage *usage = &memo->usage[entry->symbol];
    PredicateProfile *profile = &memo->profiles[entry->symbol];
    memo->counters->prolog_calls++;
    memo->counters->background_ticks += CALL_TICKS + entry->inference_count / INFERENCES_PER_TICK;
    memo->counters->background_ticks += entry->status == CALL_DIVERGED ? OVERFLOW_TICKS : 0;
    usage->calls++;
    usage->inferences += entry->inference_count;
    usage->errors += entry->status == CALL_ERROR && !is_quiet;
    if (entry->status == CALL_EXHAUSTED)
        profile->max_finished_inferences = MAX(profile->max_finished_inferences, entry->inference_count);
}

static BackgroundCall make_background_call(Receiver *receiver, int64_t limit, bool is_quiet) {
    const MemoTable *memo = receiver->memo;
    const Problem *problem = memo->problem;
    const MemoEntry *entry = receiver->entry;
    int64_t max_finished = memo->profiles[entry->symbol].max_finished_inferences;
    int64_t next_limit = MAX(MAX(8 * entry->inference_count, 2 * max_finished), FIRST_CALL_LIMIT);
    return (BackgroundCall){problem->symbols[entry->symbol].stub,
                            entry->arity,
                            entry->arguments,
                            entry->variables,
                            MIN(next_limit, MAX(MAX(limit, MIN_CALL_LIMIT), 3 * entry->inference_count / 2)),
                            MAX(16 * problem->max_example_cells, MAX_ANSWER_CELLS),
                            buffer_answer,
                            receiver,
                            !is_quiet && !memo->usage[entry->symbol].errors,
                            MAX_ANSWER_VARIABLES + 4 * problem->max_example_cells + entry->variables};
}

/* Conversion to Prolog expands shared subterms, so a term of few cells can overflow Prolog's stacks. */
static bool has_oversized_argument(const MemoTable *memo, const MemoEntry *entry) {
    for (int position = 0; position < entry->arity; position++)
        if (term_get_size(memo->problem->store, entry->arguments[position]) >
            MAX(16 * memo->problem->max_example_cells, MAX_ANSWER_CELLS))
            return true;
    return false;
}

/* Prolog returns each answer through all the frames above it, so following a cycle of facts up to the limit
 * takes quadratic time. Such a call repeats a few answers at ever greater depth, and is cut off early. */
static bool is_cycling(MemoTable *memo, const MemoEntry *entry) {
    if (!memo->detects_cycles || entry->status != CALL_LIMIT_REACHED || entry->count < MIN_CYCLING_ANSWERS ||
        !memo->problem->symbols[entry->symbol].is_memoised)
        return false;
    g_autoptr(GHashTable) distinct = g_hash_table_new(nullptr, nullptr);
    for (uint32_t index = 0; index < entry->count; index++)
        g_hash_table_add(distinct, GSIZE_TO_POINTER(hash_arguments(
                                       entry->variables, memo_entry_get_answer(entry, index)->values)));
    if (g_hash_table_size(distinct) * MIN_CYCLING_REPETITIONS > entry->count)
        return false;
    const Problem *problem = memo->problem;
    int depth = problem->backend->measure_depth(problem->backend, problem->symbols[entry->symbol].stub,
                                                problem_make_list(problem, entry->arity, entry->arguments),
                                                (int)entry->count);
    return depth > MIN_CYCLING_DEPTH + problem->max_example_cells;
}

static void query_prolog(MemoTable *memo, MemoEntry *entry, int64_t limit, bool is_quiet) {
    Backend *backend = memo->problem->backend;
    Receiver receiver = {.memo = memo, .entry = entry};
    BackgroundCall call = make_background_call(&receiver, limit, is_quiet);
    int64_t cells_before = backend->count_received_cells(backend);
    double started = get_monotonic_seconds();
    entry->inference_count = MAX(entry->inference_count, 0);
    entry->status = has_oversized_argument(memo, entry)
                        ? CALL_DIVERGED
                        : backend->solve(backend, &call, &entry->inference_count);
    memo->usage[entry->symbol].seconds += get_monotonic_seconds() - started;
    memo->counters->background_ticks += (backend->count_received_cells(backend) - cells_before) / 2;
    record_usage(memo, entry, is_quiet);
}

static void query_fact_table(MemoTable *memo, MemoEntry *entry, FactTable *table) {
    Receiver receiver = {.memo = memo, .entry = entry};
    Term values[sizeof(unsigned) * CHAR_BIT];
    for (int row = NO_ROW; (row = fact_table_find_next(table, entry->arguments, row)) != NO_ROW;) {
        const Answer *fact = fact_table_get_answer(table, row);
        for (int position = 0; position < entry->arity; position++)
            if (term_is_nonground(entry->arguments[position]))
                values[term_get_index(entry->arguments[position])] = fact->values[position];
        buffer_answer(&fact->header, values, &receiver);
    }
}

/* No variable occurs twice in the call, so Prolog's unification could not create a cyclic term. */
static void query_patterns(MemoTable *memo, MemoEntry *entry, const MemoEntry *patterns) {
    Receiver receiver = {.memo = memo, .entry = entry};
    Term values[MAX_FACT_TABLE_ARITY];
    for (uint32_t row = 0; row < patterns->count; row++) {
        const Answer *fact = memo_entry_get_answer(patterns, row);
        if (!memo_matches_pattern(memo, fact, entry->arity, entry->arguments))
            continue;
        memo->renaming.count = 0;
        for (int position = 0; position < entry->arity; position++)
            if (term_is_nonground(entry->arguments[position]))
                values[term_get_index(entry->arguments[position])] =
                    term_map(memo->problem->store, apply_bindings(&memo->bindings, fact->values[position]),
                             rename_variable, &memo->renaming);
        buffer_answer(&(AnswerHeader){fact->header.inference_count, .fresh = memo->renaming.count}, values,
                      &receiver);
    }
}

void memo_copy_facts(MemoTable *memo, int symbol, int64_t limit) {
    const Symbol *predicate = &memo->problem->symbols[symbol];
    PredicateProfile *profile = &memo->profiles[symbol];
    if (profile->table || profile->patterns || profile->skips_fact_copy || !predicate->fact_count ||
        predicate->arity > MAX_FACT_TABLE_ARITY)
        return;
    profile->skips_fact_copy = true;
    Term arguments[MAX_FACT_TABLE_ARITY];
    for (int position = 0; position < predicate->arity; position++)
        arguments[position] = term_make_variable(position);
    MemoEntry *rows = memo_find(memo, symbol, hash_arguments(predicate->arity, arguments), predicate->arity,
                                arguments, predicate->arity);
    uint8_t observed = profile->observed;
    memo_complete(memo, rows, MAX(limit, 1));
    /* No program made this call, so its faults and non-ground answers are not observations. */
    profile->observed = observed | (profile->observed & OBSERVED_MULTIPLE_ANSWERS);
    if (rows->status != CALL_EXHAUSTED)
        return;
    /* Patterns are unusable for resource costs, which may depend on the bindings of a fact's variables. */
    if ((profile->table = fact_table_new(rows)))
        memo->table_bytes += (size_t)rows->count * (4 + rows->arity) * sizeof(int);
    else if (rows->count <= MAX_PATTERN_FACTS && memo->problem->objective.measure != MEASURE_RESOURCES)
        profile->patterns = rows;
    profile->skips_fact_copy = !profile->table && !profile->patterns;
}

static uint8_t get_observations(const MemoEntry *entry) {
    uint8_t observed = entry->count > 1 ? OBSERVED_MULTIPLE_ANSWERS : 0;
    if (entry->status == CALL_ERROR || entry->status == CALL_DIVERGED ||
        (entry->status == CALL_LIMIT_REACHED && entry->count > 1))
        observed |= OBSERVED_FAULT;
    for (uint32_t index = 0; index < entry->count; index++) {
        const AnswerHeader *header = &memo_entry_get_answer(entry, index)->header;
        if (header->fresh)
            observed |= OBSERVED_NON_GROUND_ANSWER | (header->has_constraints ? OBSERVED_CONSTRAINT : 0);
    }
    return observed;
}

/* Copies `count` buffered `answers` into `entry`, and returns the buffer position after them. */
static const char *store_answers(MemoTable *memo, MemoEntry *entry, const char *answers, uint32_t count) {
    size_t bytes = count * get_answer_size(entry);
    if ((entry->count = count))
        entry->answers = memcpy(arena_alloc(&memo->arena, bytes), answers, bytes);
    memo->counters->background_ticks += 4 * (int64_t)count;
    memo->profiles[entry->symbol].observed |= get_observations(entry);
    return count ? answers + bytes : answers;
}

void memo_extend(MemoTable *memo, MemoEntry *entry, int64_t limit, bool is_quiet) {
    assert(entry->status == CALL_LIMIT_REACHED);
    PredicateProfile *profile = &memo->profiles[entry->symbol];
    /* Copying the rows costs less than loading them did, and less than Prolog's own indexes would. */
    memo_copy_facts(memo, entry->symbol, limit);
    memo->answer_buffer.count = 0;
    if ((profile->table || profile->patterns) && fact_table_can_answer(entry->arity, entry->arguments)) {
        if (profile->table)
            query_fact_table(memo, entry, profile->table);
        else
            query_patterns(memo, entry, profile->patterns);
        entry->inference_count = 1;
        entry->status = CALL_EXHAUSTED;
    } else {
        query_prolog(memo, entry, limit, is_quiet);
    }
    store_answers(memo, entry, memo->answer_buffer.items, memo->answer_buffer.count / get_answer_size(entry));
    if (is_cycling(memo, entry))
        entry->status = CALL_DIVERGED;
}

/* A call that aborts a batch must be rerun, so the predicate must have had no error or cut-off so far. */
static bool is_batchable(const MemoTable *memo, const MemoEntry *entry, int64_t limit) {
    const PredicateUsage *usage = &memo->usage[entry->symbol];
    int64_t max_inferences = memo->profiles[entry->symbol].max_finished_inferences;
    const Symbol *symbol = &memo->problem->symbols[entry->symbol];
    return entry->inference_count < 0 && symbol->is_memoised && !symbol->fact_count && usage->calls &&
           !usage->errors && !usage->cut_off_count && max_inferences <= MAX(limit, FIRST_CALL_LIMIT) &&
           !has_oversized_argument(memo, entry);
}

void memo_prefetch(MemoTable *memo, MemoEntry *const *entries, size_t count, int64_t limit) {
    assert(count <= MAX_BATCH_SIZE);
    Backend *backend = memo->problem->backend;
    Receiver receivers[MAX_BATCH_SIZE];
    BackgroundCall calls[MAX_BATCH_SIZE];
    CallCost costs[MAX_BATCH_SIZE];
    size_t size = 0;
    for (size_t index = 0; index < count; index++)
        if (is_batchable(memo, entries[index], limit)) {
            receivers[size] = (Receiver){.memo = memo, .entry = entries[index]};
            calls[size] = make_background_call(&receivers[size], MAX(limit, FIRST_CALL_LIMIT), true);
            size++;
        }
    if (size < 2)
        return;
    int64_t cells_before = backend->count_received_cells(backend);
    memo->answer_buffer.count = 0;
    size_t exhausted_count = backend->solve_batch(backend, calls, size, costs);
    memo->counters->background_ticks += (backend->count_received_cells(backend) - cells_before) / 2;
    const char *answers = memo->answer_buffer.items;
    for (size_t index = 0; index < MIN(size, exhausted_count); index++) {
        MemoEntry *entry = receivers[index].entry;
        entry->inference_count = costs[index].inference_count;
        entry->status = CALL_EXHAUSTED;
        memo->usage[entry->symbol].seconds += costs[index].seconds;
        record_usage(memo, entry, true);
        answers = store_answers(memo, entry, answers, receivers[index].answer_count);
    }
}

void memo_complete(MemoTable *memo, MemoEntry *entry, int64_t limit) {
    while (entry->status == CALL_LIMIT_REACHED && entry->inference_count <= limit)
        memo_extend(memo, entry, limit, false);
}

void memo_report_cut_off(MemoTable *memo, MemoEntry *entry) {
    const Problem *problem = memo->problem;
    if (entry->is_reported)
        return;
    entry->is_reported = true;
    if (!memo->usage[entry->symbol].cut_off_count && entry->count < MAX_SLOW_CALL_ANSWERS &&
        entry->status == CALL_LIMIT_REACHED) {
        int64_t ticks = memo->counters->background_ticks;
        memo_complete(memo, entry, memo->slow_call_inference_limit);
        memo->counters->background_ticks = ticks;
        if (entry->status == CALL_EXHAUSTED) {
            memo->max_slow_call_inferences = MAX(memo->max_slow_call_inferences, entry->inference_count);
            return;
        }
    }
    memo->profiles[entry->symbol].observed |=
        OBSERVED_FAULT | (entry->status == CALL_DIVERGED ? OBSERVED_ABANDONED_CALL : 0);
    if (!memo->usage[entry->symbol].cut_off_count++ && !has_oversized_argument(memo, entry))
        problem->backend->report_cut_off(problem->backend, problem->symbols[entry->symbol].stub,
                                         problem_make_list(problem, entry->arity, entry->arguments));
}

#include "ilp/background/memo_table.h"

#include "ilp/background/fact_table.h"

#include <string.h>

constexpr size_t INITIAL_BUCKET_COUNT = 1 << 10;

static bool is_occupied(const MemoBucket *bucket) {
    return bucket->entry;
}

static uint64_t get_bucket_hash(const MemoBucket *bucket) {
    return bucket->hash;
}

void memo_init(MemoTable *memo, const Problem *problem, Counters *counters) {
    *memo = (MemoTable){problem,
                        counters,
                        g_new0(PredicateUsage, problem->symbol_count),
                        g_new0(PredicateProfile, problem->symbol_count),
                        .failed_entry = g_new0(MemoEntry, 1),
                        .bindings = {problem->store}};
    hash_table_reset(memo->buckets, INITIAL_BUCKET_COUNT);
}

static void free_fact_tables(MemoTable *memo) {
    for (int symbol = 0; symbol < memo->problem->symbol_count; symbol++) {
        g_clear_pointer(&memo->profiles[symbol].table, fact_table_free);
        memo->profiles[symbol].patterns = nullptr;
    }
    memo->table_bytes = 0;
}

/* Evicted fact tables are not rebuilt: they did not fit, and Prolog still has the facts. */
void memo_evict(MemoTable *memo) {
    for (int symbol = 0; symbol < memo->problem->symbol_count; symbol++)
        memo->profiles[symbol].skips_fact_copy |= memo->profiles[symbol].table != nullptr;
    free_fact_tables(memo);
    arena_clear(&memo->arena);
    memo->count = 0;
    hash_table_reset(memo->buckets, INITIAL_BUCKET_COUNT);
}

void memo_clear(MemoTable *memo) {
    arena_clear(&memo->arena);
    g_free(memo->buckets.items);
    g_free(memo->usage);
    free_fact_tables(memo);
    g_free(memo->profiles);
    g_free(memo->failed_entry);
    g_free(memo->answer_buffer.items);
    g_free(memo->bindings.values.items);
    g_free(memo->renaming.items);
}

uint8_t memo_update_assumptions(MemoTable *memo) {
    const Problem *problem = memo->problem;
    uint8_t added = 0;
    for (int symbol = 0; symbol < problem->symbol_count; symbol++) {
        PredicateProfile *profile = &memo->profiles[symbol];
        if (symbol < problem->target_count || problem->symbols[symbol].candidate) {
            added |= profile->observed & ~profile->assumed;
            memo->any_assumed |= profile->assumed = profile->observed;
        }
    }
    return added;
}

void memo_merge_observations(MemoTable *memo, int symbol, uint8_t observed, uint8_t assumed) {
    memo->profiles[symbol].observed |= observed;
    memo->profiles[symbol].assumed |= assumed;
    memo->any_assumed |= assumed;
}

size_t memo_count_bytes(const MemoTable *memo) {
    return memo->arena.bytes + memo->table_bytes +
           hash_table_get_capacity(memo->buckets) * sizeof(MemoBucket);
}

static MemoEntry *create_entry(MemoTable *memo, int symbol, size_t arity, const Term *arguments,
                               uint32_t variables) {
    MemoEntry *entry = arena_alloc(&memo->arena, offsetof(MemoEntry, arguments) + arity * sizeof(Term));
    entry->answers = nullptr;
    entry->inference_count = -1;
    entry->count = 0;
    entry->variables = variables;
    entry->symbol = symbol;
    entry->arity = arity;
    entry->status = CALL_LIMIT_REACHED;
    entry->is_reported = false;
    memcpy(entry->arguments, arguments, arity * sizeof(Term));
    return entry;
}

static bool is_same_call(const MemoEntry *entry, int symbol, size_t arity, const Term *arguments) {
    if (entry->symbol != symbol || entry->arity != arity)
        return false;
    for (size_t position = 0; position < arity; position++)
        if (entry->arguments[position] != arguments[position])
            return false;
    return true;
}

bool memo_matches_pattern(MemoTable *memo, const Answer *fact, size_t arity, const Term *arguments) {
    bindings_reset(&memo->bindings, fact->header.fresh);
    for (size_t position = 0; position < arity; position++)
        if (!term_is_nonground(arguments[position]) &&
            unify_terms(&memo->bindings, fact->values[position], arguments[position]) != UNIFY_SUCCEEDS)
            return false;
    return true;
}

/* Most tests fail, and checking the facts is faster than a memo look-up that misses the CPU cache. */
static bool matches_no_fact(MemoTable *memo, const PredicateProfile *profile, size_t arity,
                            const Term *arguments, uint32_t variables) {
    if (profile->table)
        return fact_table_can_answer(arity, arguments) &&
               fact_table_find_next(profile->table, arguments, NO_ROW) == NO_ROW;
    return profile->patterns && !variables && profile->patterns->count == 1 &&
           !memo_matches_pattern(memo, memo_entry_get_answer(profile->patterns, 0), arity, arguments);
}

MemoEntry *memo_find(MemoTable *memo, int symbol, uint64_t hash, size_t arity, const Term *arguments,
                     uint32_t variables) {
    if (!memo->problem->symbols[symbol].is_memoised)
        return create_entry(memo, symbol, arity, arguments, variables);
    if (matches_no_fact(memo, &memo->profiles[symbol], arity, arguments, variables)) {
        *memo->failed_entry = (MemoEntry){.inference_count = 1, .variables = variables, .symbol = symbol};
        return memo->failed_entry;
    }
    /* Calls of different predicates on the same arguments get adjacent buckets, for locality. */
    hash += symbol;
    MemoBucket *bucket;
    hash_table_probe(memo->buckets, bucket, hash,
                     !bucket->entry ||
                         (bucket->hash == hash && is_same_call(bucket->entry, symbol, arity, arguments)));
    if (bucket->entry) {
        memo->counters->memo_hits++;
        return bucket->entry;
    }
    MemoEntry *entry = create_entry(memo, symbol, arity, arguments, variables);
    *bucket = (MemoBucket){hash, entry};
    if (++memo->count > memo->buckets.mask / 3)
        hash_table_resize(memo->buckets, 2 * hash_table_get_capacity(memo->buckets), is_occupied,
                          get_bucket_hash);
    return entry;
}

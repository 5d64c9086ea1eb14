#include "planning/calculus/process_table.h"

#include "planning/calculus/compiled_clauses.h"

constexpr int INITIAL_BUCKET_COUNT = 1 << 9;

/* The cached hash rejects most non-matching buckets without dereferencing `key`. */
struct __attribute__((packed)) ProcessKeyBucket {
    uint32_t hash;
    ProcessKey *key;
};

static bool is_occupied(const struct ProcessKeyBucket *bucket) {
    return bucket->key;
}

static uint32_t get_bucket_hash(const struct ProcessKeyBucket *bucket) {
    return bucket->hash;
}

static inline bool key_equals(const ProcessKey *key, uint32_t functor, const Term *arguments) {
    if (key->functor != functor)
        return false;
    Term difference = 0;
    for (uint32_t index = 0; index < key->arity; index++)
        difference |= key->arguments[index] ^ arguments[index];
    return !difference;
}

static ProcessKey *add_key(ProcessTable *table, uint32_t functor, uint32_t arity, const Term *arguments) {
    ProcessKey *key = arena_alloc(table->arena, offsetof(ProcessKey, arguments) + arity * sizeof(Term));
    Term combined_tags = NO_TERM;
    for (uint32_t index = 0; index < arity; index++)
        combined_tags |= key->arguments[index] = arguments[index];
    key->process = nullptr;
    key->functor = functor;
    key->arity = arity;
    key->nonground = term_is_nonground(combined_tags);
    table->count++;
    return key;
}

static inline ProcessKey *intern_key(ProcessTable *table, uint32_t functor, uint32_t arity,
                                     const Term *arguments, uint64_t sum) {
    if (table->count >= table->buckets.mask / 4 * 3)
        hash_table_resize(table->buckets,
                          MAX(4 * hash_table_get_capacity(table->buckets), INITIAL_BUCKET_COUNT), is_occupied,
                          get_bucket_hash);
    uint32_t hash = hash_step(sum + functor, sum >> 32) >> 32;
    struct ProcessKeyBucket *bucket;
    hash_table_probe(table->buckets, bucket, hash,
                     !bucket->key || (bucket->hash == hash && key_equals(bucket->key, functor, arguments)));
    if (!bucket->key)
        *bucket = (struct ProcessKeyBucket){hash, add_key(table, functor, arity, arguments)};
    return bucket->key;
}

ProcessKey *process_table_intern(ProcessTable *table, Term pattern, const Term *values) {
    TermStore *store = table->store;
    Cell cell = term_is_compound(pattern) ? *term_get_cell(store, pattern) : (Cell){0};
    if (!cell.rest || cell.functor == FUNCTOR_BYTES)
        return intern_key(table, FUNCTOR_FREE, 1, &pattern, pattern);
    uint32_t functor = cell.functor, arity = 0;
    uint64_t sum = 0;
    /* Each iteration consumes cell.first or, once that is NO_TERM, the last argument in cell.rest. */
    for (bool more = true; more;) {
        more = cell.first;
        Term argument = more ? cell.first : cell.rest;
        argument = values ? instantiate_pattern(store, argument, values) : argument;
        stack_reserve(table->arguments, arity + 1);
        table->arguments.items[arity++] = argument;
        sum = (sum + argument) * 0xD6E8FEB86659FD93U;
        if (more && term_is_compound(cell.rest) && term_get_cell(store, cell.rest)->functor == FUNCTOR_MORE)
            cell = *term_get_cell(store, cell.rest);
        else
            cell.first = NO_TERM;
    }
    return intern_key(table, functor, arity, table->arguments.items, sum);
}

Term process_table_build_term(ProcessTable *table, const ProcessKey *key) {
    return key->functor == FUNCTOR_FREE
               ? key->arguments[0]
               : term_make_compound(table->store, key->functor, key->arity, key->arguments);
}

void process_table_clear(ProcessTable *table) {
    g_free(table->arguments.items);
    g_free(table->buckets.items);
}

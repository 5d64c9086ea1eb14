/* Keeps the memo table, the terms and the registered caches within `--memory`, by emptying them between
 * proofs. */
#ifndef METAPHI_ILP_EVALUATION_MEMORY_LIMIT_H
#define METAPHI_ILP_EVALUATION_MEMORY_LIMIT_H

#include "ilp/background/memo_table.h"

/* Something that holds terms, or that can be emptied. Either function may be nullptr. */
typedef struct {
    void *state;
    void (*evict)(void *state);
    void (*mark_terms)(void *state, TermStore *store); /* those that must survive an eviction */
} Cache;

typedef struct {
    MemoTable *memo;
    size_t capacity_bytes;
    size_t total_capacity_bytes; /* not divided among workers */
    size_t cache_bytes;    /* the registered caches add what they allocate, and subtract what they free */
    size_t retained_bytes; /* what the last eviction could not free */
    STACK_OF(Cache) caches;
} MemoryLimit;

void memory_limit_clear(MemoryLimit *memory);
void memory_limit_register(MemoryLimit *memory, Cache cache);

/* Empties the tables if they have outgrown the capacity. No proof may be running. */
void memory_limit_enforce(MemoryLimit *memory);

/* Returns true if a proof that holds `proof_bytes` must not grow much further. */
bool memory_limit_is_low(const MemoryLimit *memory, size_t proof_bytes);

#endif

/* The hashes of the programs whose subtrees have been searched in this iteration. */
#ifndef METAPHI_ILP_STRATEGY_TOP_DOWN_TRANSPOSITION_TABLE_H
#define METAPHI_ILP_STRATEGY_TOP_DOWN_TRANSPOSITION_TABLE_H

#include "ilp/evaluation/memory_limit.h"

typedef struct {
    MemoryLimit *memory;
    HASH_TABLE_OF(uint64_t) hashes;
    size_t count;
} TranspositionTable;

void transposition_table_init(TranspositionTable *table, MemoryLimit *memory);

/* Frees the entries. The table can be used again. */
void transposition_table_clear(TranspositionTable *table);

bool transposition_table_contains(const TranspositionTable *table, uint64_t hash);
void transposition_table_add(TranspositionTable *table, uint64_t hash);

#endif

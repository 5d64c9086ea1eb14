/* The calls of one run, identified by a 64-bit hash of goal and continuation. Resets in constant time. */
#ifndef METAPHI_ILP_PROVER_CALL_TABLE_H
#define METAPHI_ILP_PROVER_CALL_TABLE_H

#include "support/util/hash_table.h"
#include "support/util/stack.h"

#include <stdint.h>

typedef struct {
    uint64_t hash;
    int64_t inference_count; /* with `cost`, the lowest PathCost of any occurrence of the call */
    double cost;
    int64_t subtree_inferences; /* needed to exhaust the call and its continuation; -1 until then */
    void *record;               /* the SuspendedGoal or BranchPoint, for the keys of suspension.c */
    int improvement_count;
} CallTableEntry;

typedef struct {
    uint32_t generation, index; /* the bucket is empty unless `generation` is the table's */
} CallTableBucket;

/* A zero-initialised CallTable is empty. */
typedef struct {
    STACK_OF(CallTableEntry) entries;
    HASH_TABLE_OF(CallTableBucket) buckets;
    uint32_t generation;
    size_t bucket_capacity;
} CallTable;

void call_table_clear(CallTable *table);
void call_table_reset(CallTable *table);
void call_table_grow(CallTable *table);

/* Returns the entry for `hash`, and sets *is_new if it was just added. Valid until the next look-up. */
static inline CallTableEntry *call_table_find(CallTable *table, uint64_t hash, bool *is_new) {
    if (table->entries.count > table->buckets.mask / 2)
        call_table_grow(table);
    CallTableBucket *bucket;
    hash_table_probe(table->buckets, bucket, hash >> 20,
                     bucket->generation != table->generation ||
                         table->entries.items[bucket->index].hash == hash);
    *is_new = bucket->generation != table->generation;
    if (*is_new) {
        *bucket = (CallTableBucket){table->generation, table->entries.count};
        stack_push(table->entries, (CallTableEntry){.hash = hash});
    }
    return &table->entries.items[bucket->index];
}

#endif

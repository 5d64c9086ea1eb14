#include "ilp/prover/call_table.h"

/* Most runs are short, and use only a prefix of the buckets that stays in the CPU cache. */
constexpr size_t INITIAL_BUCKET_COUNT = 256;

void call_table_clear(CallTable *table) {
    g_free(table->entries.items);
    g_free(table->buckets.items);
    *table = (CallTable){0};
}

static void reset_buckets(CallTable *table, size_t size) {
    if (size > table->bucket_capacity || table->generation == UINT32_MAX) {
        hash_table_reset(table->buckets, size);
        table->bucket_capacity = size;
        table->generation = 0;
    }
    table->buckets.mask = size - 1;
    table->generation++;
}

void call_table_reset(CallTable *table) {
    table->entries.count = 0;
    reset_buckets(table, INITIAL_BUCKET_COUNT);
}

void call_table_grow(CallTable *table) {
    reset_buckets(table, 4 * (table->buckets.mask + 1));
    for (size_t index = 0; index < table->entries.count; index++) {
        CallTableBucket *bucket;
        hash_table_probe(table->buckets, bucket, table->entries.items[index].hash >> 20,
                         bucket->generation != table->generation);
        *bucket = (CallTableBucket){table->generation, index};
    }
}

#include "ilp/strategy/top_down/transposition_table.h"

constexpr size_t FIRST_CAPACITY = 256;

static bool is_occupied(const uint64_t *bucket) {
    return *bucket;
}

static uint64_t get_hash(const uint64_t *bucket) {
    return *bucket;
}

static void evict_table(void *table) {
    transposition_table_clear(table);
}

void transposition_table_init(TranspositionTable *table, MemoryLimit *memory) {
    *table = (TranspositionTable){.memory = memory};
    memory_limit_register(memory, (Cache){table, .evict = evict_table});
}

void transposition_table_clear(TranspositionTable *table) {
    table->memory->cache_bytes -= hash_table_get_capacity(table->hashes) * sizeof(uint64_t);
    g_clear_pointer(&table->hashes.items, g_free);
    table->count = 0;
}

/* An empty bucket holds 0, so the hash 0 is never found. */
bool transposition_table_contains(const TranspositionTable *table, uint64_t hash) {
    if (!table->count)
        return false;
    const uint64_t *bucket;
    hash_table_probe(table->hashes, bucket, hash, !*bucket || *bucket == hash);
    return *bucket;
}

void transposition_table_add(TranspositionTable *table, uint64_t hash) {
    size_t capacity = hash_table_get_capacity(table->hashes);
    if (table->count >= capacity / 2) {
        hash_table_resize(table->hashes, MAX(2 * capacity, FIRST_CAPACITY), is_occupied, get_hash);
        table->memory->cache_bytes += (hash_table_get_capacity(table->hashes) - capacity) * sizeof(uint64_t);
    }
    uint64_t *bucket;
    hash_table_probe(table->hashes, bucket, hash, !*bucket || *bucket == hash);
    *bucket = hash;
    table->count++;
}

#include "ilp/evaluation/memory_limit.h"

void memory_limit_clear(MemoryLimit *memory) {
    g_free(memory->caches.items);
}

void memory_limit_register(MemoryLimit *memory, Cache cache) {
    stack_push(memory->caches, cache);
}

static size_t count_table_bytes(const MemoryLimit *memory) {
    return memo_count_bytes(memory->memo) + term_store_count_bytes(memory->memo->problem->store) +
           memory->cache_bytes;
}

bool memory_limit_is_low(const MemoryLimit *memory, size_t proof_bytes) {
    size_t capacity = MAX(memory->total_capacity_bytes, (size_t)MIN_RUN_MEMORY_BYTES);
    return proof_bytes > capacity / 4 ||
           count_table_bytes(memory) > memory->retained_bytes + capacity / 8 * 5;
}

/* A table that doubles holds its old and new buckets at once, so tables may fill only half of the capacity.
 */
void memory_limit_enforce(MemoryLimit *memory) {
    if (count_table_bytes(memory) <= memory->retained_bytes + memory->capacity_bytes / 2)
        return;
    const Problem *problem = memory->memo->problem;
    memory->memo->counters->evictions++;
    memo_evict(memory->memo);
    term_store_begin_collection(problem->store);
    term_store_mark_memory(problem->roots.items, problem->roots.count * sizeof(Term), problem->store);
    for (size_t index = 0; index < memory->caches.count; index++) {
        Cache cache = memory->caches.items[index];
        if (cache.evict)
            cache.evict(cache.state);
        if (cache.mark_terms)
            cache.mark_terms(cache.state, problem->store);
    }
    term_store_sweep(problem->store);
    problem->backend->forget_terms(problem->backend);
    memory->retained_bytes = count_table_bytes(memory);
}

/* Macros for open-addressing hash tables with linear probing, for inner loops. The caller defines the bucket
 * type and decides when to resize. An all-zero bucket is empty. */
#ifndef METAPHI_SUPPORT_UTIL_HASH_TABLE_H
#define METAPHI_SUPPORT_UTIL_HASH_TABLE_H

#include <glib.h>
#include <string.h>

/* A zero-initialised table has no buckets. The owner frees `items`. */
#define HASH_TABLE_OF(Bucket)                                                                                \
    struct {                                                                                                 \
        Bucket *items; /* NOLINT(bugprone-macro-parentheses) */                                              \
        size_t mask;                                                                                         \
    }

#define hash_table_get_capacity(table) ((table).items ? (table).mask + 1 : 0)

/* Unlike calloc, writes the pages at once: a fresh page that is read before it is written faults twice. */
static inline void *allocate_zeroed(size_t bytes) {
    return memset(g_malloc(bytes), 0, bytes);
}

/* Empties `table` and gives it `size` buckets, which must be a power of two. */
#define hash_table_reset(table, size)                                                                        \
    ((table).mask = (size) - 1, g_free((table).items),                                                       \
     (table).items = allocate_zeroed(((table).mask + 1) * sizeof *(table).items))

/* Points `bucket` at each bucket in the probe sequence of `hash`, until the expression `stops` is true. */
#define hash_table_probe(table, bucket, hash, stops)                                                         \
    for (size_t index_ = (hash); (bucket) = &(table).items[index_ & (table).mask], !(stops); index_++) {     \
    }

/* Rehashes the entries into `size` buckets. `is_occupied` and `get_hash` take a pointer to a bucket. */
#define hash_table_resize(table, size, is_occupied, get_hash)                                                \
    do {                                                                                                     \
        size_t old_size_ = hash_table_get_capacity(table), size_ = (size);                                   \
        typeof((table).items) old_ = g_steal_pointer(&(table).items), to_;                                   \
        hash_table_reset(table, size_);                                                                      \
        for (size_t from_ = 0; from_ < old_size_; from_++)                                                   \
            if (is_occupied(&old_[from_])) {                                                                 \
                hash_table_probe(table, to_, get_hash(&old_[from_]), !is_occupied(to_));                     \
                *to_ = old_[from_];                                                                          \
            }                                                                                                \
        g_free(old_);                                                                                        \
    } while (0)

#endif

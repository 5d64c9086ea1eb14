/* Stores a predicate of ground facts as a table, with a hash index for each set of columns that is used as a
 * key. */
#ifndef METAPHI_SUPPORT_TERM_RELATION_H
#define METAPHI_SUPPORT_TERM_RELATION_H

#include "support/term/term.h"

/* A chained hash index. Rows are numbered from 1. A chain lists all rows with one key in order, and may
 * include rows with other keys. */
typedef struct {
    uint32_t columns; /* bit set of the key columns */
    uint32_t mask;
    uint32_t *first, *next;
    uint8_t *filter; /* a Bloom filter with 8 bits per bucket; small enough to stay in the cache */
} RelationIndex;

typedef struct {
    uint32_t rows, columns;
    Term *cells;
    GPtrArray *indexes;
} Relation;

/* `columns` must be at most 32. The caller must fill `cells` with ground terms before requesting an index. */
Relation *relation_new(uint32_t rows, uint32_t columns);
void relation_free(Relation *relation);

/* Returns the index on the bit set `columns`, building it on first use. `relation` owns the result. */
const RelationIndex *relation_get_index(Relation *relation, uint32_t columns);

static inline Term *relation_get_row(const Relation *relation, uint32_t row) {
    return relation->cells + (size_t)(row - 1) * relation->columns;
}

static inline size_t get_filter_bit(const RelationIndex *index, uint64_t key) {
    return key >> 24 & (8 * (size_t)index->mask + 7);
}

/* Returns the hash of the key columns of `values`, which has one term per column. */
static inline uint64_t relation_hash_key(const RelationIndex *index, const Term *values) {
    uint64_t key = 0;
    for (uint32_t columns = index->columns; columns; columns &= columns - 1)
        key = hash_step(key, values[__builtin_ctz(columns)]);
    return key;
}

/* Returns the first row of the chain for `key`, or 0. `key` is hash_step folded over the values of the key
 * columns. */
static inline uint32_t relation_find_chain(const RelationIndex *index, uint64_t key) {
    size_t bucket = get_filter_bit(index, key);
    return index->filter[bucket / 8] >> bucket % 8 & 1 ? index->first[bucket / 8] : 0;
}

#endif

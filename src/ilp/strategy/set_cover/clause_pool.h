/* A pool of non-dominated clauses with the examples that each covers, and weighted set cover over it. */
#ifndef METAPHI_ILP_STRATEGY_SET_COVER_CLAUSE_POOL_H
#define METAPHI_ILP_STRATEGY_SET_COVER_CLAUSE_POOL_H

#include "ilp/model/partial_clause.h"

typedef struct {
    PartialClause clause;
    int size;
    uint64_t examples[]; /* bit set of the covered positives, then, with noise, of the negatives */
} ClauseCoverage;

/* Without noise, no clause covers a negative, and a cover must contain every positive. */
typedef struct {
    int positive_count, positive_words, words;
    bool is_noisy;
    STACK_OF(ClauseCoverage *) clauses; /* smallest first */
    int64_t *tick_count;                /* the dominance tests add their ticks to it */
} ClausePool;

void pool_init(ClausePool *pool, int positive_count, int negative_count, bool is_noisy, int64_t *tick_count);
void pool_clear(ClausePool *pool);

/* Returns true if no cover gets longer when pool clauses replace one of `size` that covers `examples`. */
bool pool_dominates(ClausePool *pool, const uint64_t *examples, int size);

/* Without noise: returns true if clauses of total size <= `size` cover those of the first `example_count`
 * positives that are not in `examples`. */
bool pool_covers_complement(ClausePool *pool, const uint64_t *examples, int example_count, int size);

/* Adds a copy of `clause`, and removes the clauses that it dominates. */
void pool_add(ClausePool *pool, const PartialClause *clause, const uint64_t *examples);

typedef struct {
    int count;
    const ClauseCoverage *clauses[MAX_CLAUSES]; /* valid until the pool changes */
    int length;                                 /* literals plus misclassified examples */
    int lower_bound;                            /* on the length of any cover */
    bool found;
} SetCover;

/* Returns the shortest cover that is shorter than `length`, as far as it is found within about *tick_count
 * ticks. Sets *tick_count to the ticks spent. */
SetCover pool_find_best_cover(ClausePool *pool, int length, int64_t *tick_count);

#endif

/* Enumerates the clauses of one size by joining binding tables, and offers those that could be in a better
 * cover. */
#ifndef METAPHI_ILP_STRATEGY_SET_COVER_CLAUSE_SEARCH_H
#define METAPHI_ILP_STRATEGY_SET_COVER_CLAUSE_SEARCH_H

#include "ilp/strategy/set_cover/clause_pool.h"
#include "ilp/strategy/set_cover/set_cover.h"

static const CoverageGaps NO_GAPS = {.min_undecided_size = INT_MAX, .min_cut_off_size = INT_MAX};

typedef struct {
    SearchContext *context;
    ConsistencyChecker *checker;
    PathCursor *cursor;
    LevelStack *stack;
    ClausePool *pool;
    const CoverBounds *bounds;
    /* `accept` gets each clause that the pool does not dominate. `poll` is called between literals. */
    void (*accept)(void *owner, const PartialClause *clause, const uint64_t *examples);
    void (*poll)(void *owner);
    void *owner;

    CoverageGaps gaps;
    uint64_t *examples; /* that the last scanned literal proves */
    int replayed_depth; /* the levels above this still hold the previous guiding path */
} ClauseSearch;

/* Searches the context's iteration below the cursor's guiding path. */
void search_clauses(ClauseSearch *search);

#endif

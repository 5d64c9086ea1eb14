/* Finds programs whose clauses call only the background. An iteration enumerates the clauses of one size on
 * all examples at once, and keeps those that smaller clauses do not dominate. The best program is a weighted
 * set cover over them. */
#ifndef METAPHI_ILP_STRATEGY_SET_COVER_SET_COVER_H
#define METAPHI_ILP_STRATEGY_SET_COVER_SET_COVER_H

#include "ilp/evaluation/consistency.h"
#include "ilp/space/refinement_level.h"
#include "ilp/strategy/strategy.h"

/* The values of Iteration.variant. A light iteration skips the literals that multiply the rows. A strict one
 * also skips the clauses in which a variable occurs only once. */
enum { SET_COVER_FULL, SET_COVER_LIGHT, SET_COVER_STRICT };

/* What an iteration left undecided. Sizes are of clauses, and INT_MAX stands for none. */
typedef struct {
    bool has_skipped; /* some clause was left out by the variant, or because its rows did not fit in memory */
    bool can_grow;    /* a larger clause could matter */
    int min_undecided_size; /* only the prover can decide which examples such a clause proves */
    int min_cut_off_size;   /* such a clause hit the inference limit */
} CoverageGaps;

typedef struct {
    int length;      /* of the best cover: its literals plus its errors; INT_MAX if there is none */
    int lower_bound; /* no cover from the clauses so far is shorter */
} CoverBounds;

Strategy *set_cover_new(LevelStack *stack, ConsistencyChecker *checker, PathCursor *cursor);

/* Call after each iteration, within a further one that has no tick limit. Records the best cover, and returns
 * and resets the gaps. */
CoverageGaps set_cover_finish_iteration(Strategy *set_cover);

CoverBounds set_cover_get_bounds(const Strategy *set_cover);

#endif

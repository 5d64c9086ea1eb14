/* Decides when two body literals can be exchanged without changing the behaviour of a clause. The decision
 * uses static purity, and the observations of the background at the start of the iteration. */
#ifndef METAPHI_ILP_BACKGROUND_INDEPENDENCE_H
#define METAPHI_ILP_BACKGROUND_INDEPENDENCE_H

#include "ilp/background/memo_table.h"
#include "ilp/model/partial_clause.h"

typedef struct {
    const Modes *modes;
    const MemoTable *memo;
} Assumptions;

bool is_pure_call(const Assumptions *assumptions, PackedLiteral call);

/* Sets ground[i], for i up to clause->length, to the variables that are ground before literal i. */
void find_ground_variables(const Assumptions *assumptions, const PartialClause *clause, uint32_t *ground);

/* Returns true if running `first` cannot instantiate an argument of `second`, or the reverse. `ground` holds
 * the variables that are ground before both. A FRESH argument is shared with no other call. */
bool are_independent(const Assumptions *assumptions, PackedLiteral first, PackedLiteral second,
                     uint32_t ground);

/* Returns true if a clause with `call` before `earlier` has the same answers as one with the opposite order,
 * and raises no more errors. `call` must not use a variable that `earlier` introduces unless that is passed
 * as `uses_output`. */
bool can_move_before(const Assumptions *assumptions, PackedLiteral call, PackedLiteral earlier,
                     uint32_t ground, bool uses_output);

/* Returns true if every order of the body of `clause` is equivalent. */
bool is_order_irrelevant(const Assumptions *assumptions, const PartialClause *clause);

#endif

/* Rewrites the reference program clause by clause: rounds of growing effort enumerate clauses for each
 * specification, combine them, and submit the programs. Counterexamples become rows of the next round. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_COVER_SEARCH_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_COVER_SEARCH_H

#include "ilp/strategy/bottom_up/candidate.h"

/* Runs the rounds from `first_round` to `last_round`, counting from 0, or until the language's tick limit.
 * `inputs` must be labelled with all of their answers. */
void search_covers(Language *language, const InputList *inputs, int first_round, int last_round,
                   uint64_t seed);

#endif

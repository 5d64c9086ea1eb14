/* Calls of body predicates and of the reference program on ground inputs, each sent to Prolog once. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_BACKGROUND_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_BACKGROUND_H

#include "ilp/strategy/bottom_up/language.h"

/* The cache is emptied whenever it would outgrow `memory_bytes`. */
void init_call_cache(Language *language, size_t memory_bytes);

/* Returns the set of output tuples. A call that raises an error, exceeds a limit or gives a non-ground answer
 * is UNDEFINED, and is counted in `unknown_count`. */
Value call_predicate(Language *language, const Predicate *predicate, const Value *inputs);

#endif

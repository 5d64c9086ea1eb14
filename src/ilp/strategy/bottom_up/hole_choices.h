/* The expressions that may fill a hole, by size. They come from one term bank for each list of variable
 * types, whose rows are random small values. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_HOLE_CHOICES_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_HOLE_CHOICES_H

#include "ilp/strategy/bottom_up/sketch.h"
#include "ilp/strategy/bottom_up/value_pool.h"

typedef struct ChoiceSource ChoiceSource;

/* With `avoids_nested_loops`, a choice that calls a looping predicate inside the helper counts as larger. */
ChoiceSource *create_choice_source(Language *language, const ValuePool *pool, uint64_t seed,
                                   bool avoids_nested_loops);
void free_choice_source(ChoiceSource *source);

/* Enumerates hole->choices[size], unless that has been done. */
void enumerate_choices(ChoiceSource *source, Hole *hole, int size);

#endif

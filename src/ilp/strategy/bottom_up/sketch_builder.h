/* Turns a recursion schema into a sketch. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_SKETCH_BUILDER_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_SKETCH_BUILDER_H

#include "ilp/strategy/bottom_up/schema.h"
#include "ilp/strategy/bottom_up/sketch.h"

/* Returns nullptr if the sketch would exceed a capacity in sketch.h. */
Sketch *build_sketch(const Predicate *target, const Schema *schema);
void free_sketch(Sketch *sketch);

#endif

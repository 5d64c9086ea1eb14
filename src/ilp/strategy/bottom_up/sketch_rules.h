/* Writes a filled sketch as the rules that submit_program takes. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_SKETCH_RULES_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_SKETCH_RULES_H

#include "ilp/strategy/bottom_up/sketch.h"

/* A clause that needs an open hole, or a part that is nullptr, is left out. */
Term make_sketch_rules(Language *language, const Sketch *sketch, const HoleFilling *filling);

#endif

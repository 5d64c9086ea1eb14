/* Enumerates the outputs that a clause may have: terms over the parameters, recursive calls on smaller
 * inputs, and terms over the results of one or two such calls. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_CLAUSE_BODIES_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_CLAUSE_BODIES_H

#include "ilp/strategy/bottom_up/cover_problem.h"

/* Returns the bodies that are right on some row. The caller frees `items`. */
BodyList enumerate_bodies(const CoverProblem *problem);

#endif

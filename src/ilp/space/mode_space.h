/* The hypothesis space whose clauses are built a literal at a time within the mode declarations. Its size is
 * counted in literals. A literal is added only if the suspended proofs can get past it. */
#ifndef METAPHI_ILP_SPACE_MODE_SPACE_H
#define METAPHI_ILP_SPACE_MODE_SPACE_H

#include "ilp/space/hypothesis_space.h"
#include "ilp/space/refinement_level.h"

/* The values of Iteration.variant. A restricted space reaches larger sizes sooner. */
enum { MODES_UNRESTRICTED, MODES_SHORT_CLAUSES, MODES_WITHOUT_INVENTION, MODES_VARIANT_COUNT };

HypothesisSpace *mode_space_new(SearchContext *context, LevelStack *stack);

#endif

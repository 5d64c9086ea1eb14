/* The hypothesis space whose clauses are instances of metarules. Its size is counted in clauses. */
#ifndef METAPHI_ILP_SPACE_METARULE_SPACE_H
#define METAPHI_ILP_SPACE_METARULE_SPACE_H

#include "ilp/space/hypothesis_space.h"

HypothesisSpace *metarule_space_new(SearchContext *context);

#endif

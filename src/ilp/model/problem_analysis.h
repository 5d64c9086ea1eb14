/* Computes the fields of a problem that follow from its symbols, templates, modes and examples. */
#ifndef METAPHI_ILP_MODEL_PROBLEM_ANALYSIS_H
#define METAPHI_ILP_MODEL_PROBLEM_ANALYSIS_H

#include "ilp/model/problem.h"

/* Call once, after the given fields of `problem` are filled and before it is searched. */
void derive_problem_properties(Problem *problem);

void problem_free(Problem *problem);

#endif

/* The cost models of each complexity class; private to analysis/complexity. A class has a minimal model
 * (leading term and constant) and models with lower-order terms. */
#ifndef METAPHI_ANALYSIS_COMPLEXITY_CLASSES_H
#define METAPHI_ANALYSIS_COMPLEXITY_CLASSES_H

#include "analysis/complexity/model.h"

#include <glib.h>

/* Return arrays of Model, which the caller frees. `slope` is the log-log slope of the costs; models that
 * cannot have that slope are omitted. */
GArray *create_one_parameter_models(double slope);
GArray *create_two_parameter_models(void);

/* Writes the class of `model` to `name`. Returns false if `model` represents growth between the named
 * classes. */
bool format_class_name(const Model *model, char name[CLASS_NAME_SIZE]);

/* Returns true if the class of `model` is sqrt n, n log^2 n or n^2 log n, which lie close to more common
 * classes. */
[[nodiscard]] bool is_intermediate_class(const Model *model);

#endif

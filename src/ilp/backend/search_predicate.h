/* The engine as a Prolog predicate, through which tasks, scripts and library(metaphi) all learn. */
#ifndef METAPHI_ILP_BACKEND_SEARCH_PREDICATE_H
#define METAPHI_ILP_BACKEND_SEARCH_PREDICATE_H

#include "ilp/model/settings.h"

/* Defines metaphi_foreign:search(+Description, -Result) in the running Prolog. The observer may be nullptr,
 * and must last as long as searches run. */
void learner_install(Observer *observer);

#endif

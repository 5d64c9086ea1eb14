/* The entry point of the engine when plain SWI-Prolog loads it for library(metaphi). */
#include "ilp/backend/search_predicate.h"
#include "support/swipl/solver.h"

void install_engine(void);

__attribute__((visibility("default"))) void install_engine(void) {
    solver_install();
    learner_install(nullptr);
}

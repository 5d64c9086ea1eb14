#include "ilp/model/objective.h"

#include <string.h>

const Objective *const OBJECTIVES[] = {
#define OBJECTIVE(name) &name##_objective,
#include "ilp/model/objectives.def"
#undef OBJECTIVE
    nullptr};

const Objective *find_objective(const char *name) {
    const Objective *const *objective = OBJECTIVES;
    while (*objective && strcmp((*objective)->name, name) != 0)
        objective++;
    return *objective;
}

/* The tree cost plus the work inside built-ins, which the backend adds to the inferences of each call. */
#include "ilp/model/objective.h"

const Objective runtime_objective = {
    .name = "runtime", .backend_cost = "runtime", .measure = MEASURE_INFERENCES};

/* The sum of resource_cost/2 along the first proofs, as in Metagol_O. */
#include "ilp/model/objective.h"

const Objective resource_objective = {
    .name = "resource", .backend_cost = "resource", .measure = MEASURE_RESOURCES};

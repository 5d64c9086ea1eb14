/* The inferences of plain Prolog, as in Metaopt. */
#include "ilp/model/objective.h"

const Objective tree_objective = {.name = "tree", .backend_cost = "tree", .measure = MEASURE_INFERENCES};

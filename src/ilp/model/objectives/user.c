/* The task's own program_cost/2, of which nothing is known before it is called. */
#include "ilp/model/objective.h"

const Objective user_objective = {.name = "user", .backend_cost = "user", .measure = MEASURE_NONE};

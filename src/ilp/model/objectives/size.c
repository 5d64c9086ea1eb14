/* The number of clauses, or of literals in a mode space, as in Metagol_D and Popper. */
#include "ilp/model/objective.h"

const Objective size_objective = {.name = "size", .backend_cost = "size", .is_size = true};

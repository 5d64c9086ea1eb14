/* Resolves the variables and checks the types in a rule whose interface has been paired. */
#ifndef METAPHI_GRAPH_REWRITING_TYPE_CHECK_H
#define METAPHI_GRAPH_REWRITING_TYPE_CHECK_H

#include "graph/rewriting/program.h"

bool type_check_rule(const GraphProgram *program, GraphRule *rule, GError **error);

#endif

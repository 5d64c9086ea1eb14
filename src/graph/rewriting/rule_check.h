/* The static checks of a rule. They also resolve its names, and pair the items that both sides share. */
#ifndef METAPHI_GRAPH_REWRITING_RULE_CHECK_H
#define METAPHI_GRAPH_REWRITING_RULE_CHECK_H

#include "graph/rewriting/program.h"

bool check_rule(const GraphProgram *program, GraphRule *rule, GError **error);

/* Returns the index of the node called `name`, or NO_ITEM. */
int rule_graph_find_node(const RuleGraph *graph, const char *name);

#endif

/* Resolves each call to its rules or procedure, and checks GP 2's context conditions: exactly one Main, no
 * recursion, and no `break` outside a loop. */
#ifndef METAPHI_GRAPH_REWRITING_SCOPE_H
#define METAPHI_GRAPH_REWRITING_SCOPE_H

#include "graph/rewriting/syntax.h"

/* Sets program->main. An error in a procedure unreachable from Main is only a warning, because GP 2 accepts
 * it. */
bool resolve_calls(GraphProgram *program, GPtrArray *declarations, GError **error);

#endif

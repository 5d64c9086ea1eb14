/* The process space defined by a user's $-expressions. Each action's cost and each call's definition is
 * evaluated once: in C if the user's clauses can be compiled (compiled_clauses.h), otherwise by a query to
 * metaphi_calculus.pl. */
#ifndef METAPHI_PLANNING_CALCULUS_EXPRESSIONS_H
#define METAPHI_PLANNING_CALCULUS_EXPRESSIONS_H

#include "planning/calculus/process.h"
#include "support/swipl/bridge.h"

typedef struct ExpressionSpace ExpressionSpace;

/* `problem` is the key-value list built by metaphi_calculus:build_problem/2. *query_count is incremented for
 * each query to Prolog. `bridge` must outlive the result. */
ExpressionSpace *expression_space_new(Bridge *bridge, Term problem, uint64_t *query_count);
void expression_space_free(ExpressionSpace *expressions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExpressionSpace, expression_space_free)

ProcessSpace *expression_space_get_base(ExpressionSpace *expressions);

/* Returns the root process, which `expressions` owns. If that expression is invalid, the space's `error` is
 * set. */
Process *expression_space_get_start(const ExpressionSpace *expressions);

#endif

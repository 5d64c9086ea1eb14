/* Combines clauses into small sets that cover the inputs. Costs are only estimates here, so it returns many
 * different covers, for Prolog to measure. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_CLAUSE_COVER_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_CLAUSE_COVER_H

#include "ilp/strategy/bottom_up/cover_problem.h"

typedef struct {
    int count;
    const GuardedClause *clauses[MAX_COVER_CLAUSES];
    double penalty; /* for size, estimated cost and overlap */
} ClauseCover;

typedef STACK_OF(ClauseCover) CoverList;

/* Returns distinct covers, the lowest penalty first. The caller frees `items`. */
CoverList find_covers(const CoverProblem *problem, const ClauseList *clauses);

/* Copies the clauses of `cover` to `program`, with base cases first. A recursive clause gets a further guard
 * if that keeps it off inputs that another covers, where backtracking would repeat the recursion. */
void arrange_clauses(const ClauseCover *cover, const GuardList *guards, GuardedClause *program);

#endif

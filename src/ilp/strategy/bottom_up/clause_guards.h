/* Completes bodies to clauses: finds guards that exclude the rows on which a body is wrong, keeps the most
 * promising clauses, and checks them on all inputs. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_CLAUSE_GUARDS_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_CLAUSE_GUARDS_H

#include "ilp/strategy/bottom_up/cover_problem.h"

/* Returns the tests of the problem's bank and the conjunctions of two small ones, smallest first. */
GuardList enumerate_guards(const CoverProblem *problem);

/* Returns the conjunction of `first` and `second`, which must have MAX_CLAUSE_GUARDS tests or fewer in all.
 */
Guard join_guards(Guard first, const Guard *second);

/* Returns clauses that are wrong on no input, best first. Adds 1 to refutation_counts[i] for each clause that
 * the rows accepted and input i refuted. */
ClauseList select_clauses(const CoverProblem *problem, const BodyList *bodies, const GuardList *guards,
                          int *refutation_counts);

#endif

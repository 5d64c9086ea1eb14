/* Solves a sparse linear system x = b + A x with non-negative coefficients. Its solution is the expected cost
 * of each call in a cycle. */
#ifndef METAPHI_PLANNING_CALCULUS_LINEAR_SYSTEM_H
#define METAPHI_PLANNING_CALCULUS_LINEAR_SYSTEM_H

#include "support/util/stack.h"

#include <stdint.h>

typedef struct {
    uint32_t unknown;
    double weight;
} SparseCoefficient;

/* One row of the system. Its coefficients run from the previous row's `end` to this row's `end`. */
typedef struct {
    double constant;
    size_t end;
} EquationRow;

/* Row i defines unknown i. A zero-initialised system is empty. */
typedef struct {
    STACK_OF(EquationRow) rows;
    STACK_OF(SparseCoefficient) coefficients;
} LinearSystem;

typedef enum { SYSTEM_SOLVED, SYSTEM_DIVERGES, SYSTEM_TOO_DENSE } SystemStatus;

/* Solves by Gaussian elimination in the order of the unknowns. Each multiplication decrements *tick_budget;
 * the result is SYSTEM_TOO_DENSE if that becomes negative, and SYSTEM_DIVERGES if fixed-point iteration would
 * not converge. */
SystemStatus linear_system_solve(const LinearSystem *system, int64_t *tick_budget, double *solution);

void linear_system_clear(LinearSystem *system);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LinearSystem, linear_system_clear)

#endif

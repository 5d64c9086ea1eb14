/* Evaluates a complete program of a mode space, whose bodies may stand in any order that the directions
 * allow. Each function works on the context's program, and records the orders that beat the bound for its
 * size. */
#ifndef METAPHI_ILP_EVALUATION_LITERAL_ORDER_H
#define METAPHI_ILP_EVALUATION_LITERAL_ORDER_H

#include "ilp/evaluation/consistency.h"

/* Evaluates one order of the literals and of the clauses. */
void evaluate_given_order(ConsistencyChecker *checker);

/* Evaluates every order of the clauses and of each body, as far as the result can depend on it. */
void evaluate_literal_orders(ConsistencyChecker *checker);

/* For a large program: finds the best order of one body at a time, and leaves the program in that order. */
void optimise_each_body(ConsistencyChecker *checker);

#endif

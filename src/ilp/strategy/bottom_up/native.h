/* Runs the simplest body predicates in C: one clause that matches its inputs, does arithmetic on small
 * integers and builds its outputs. Most background calls are of this kind, and a call of Prolog is 100 times
 * slower. metaphi_operators.pl recognises the clauses. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_NATIVE_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_NATIVE_H

#include "ilp/strategy/bottom_up/language.h"

/* `description` is native(InputPatterns, Goals, OutputPatterns), with '$var'(Index) for each variable.
 * Returns nullptr for an atom, and where a goal has a function that is not implemented here. */
const NativeClause *compile_native_clause(Language *language, Term description);

/* Returns false if Prolog must answer instead, because a number is not a small integer or an error is due. */
bool run_native_clause(Language *language, const NativeClause *clause, const Value *inputs, Value *result);

/* Returns true if the clause has one input, and output `output_index` is a proper subterm of it. */
bool is_native_selector(const NativeClause *clause, int output_index);

#endif

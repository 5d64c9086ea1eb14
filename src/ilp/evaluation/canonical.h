/* The canonical form of a complete program, which does not depend on the order of its refinements. */
#ifndef METAPHI_ILP_EVALUATION_CANONICAL_H
#define METAPHI_ILP_EVALUATION_CANONICAL_H

#include "ilp/model/program.h"

/* Sorts each predicate's clauses, non-recursive ones first. Returns a positive tie key that is equal, in
 * every process, for programs that differ only in invented names. Unless `by_content`, the sort is stable
 * apart from recursion, and the key is 0. */
uint64_t make_canonical(Program *program, bool by_content);

#endif

/* Encodes a program as a term that Prolog can turn into clauses. */
#ifndef METAPHI_ILP_BACKEND_PROGRAM_TERM_H
#define METAPHI_ILP_BACKEND_PROGRAM_TERM_H

#include "ilp/model/program.h"
#include "support/swipl/bridge.h"

/* Returns a list of c(Template, Head, Values), with each head's clauses in their current order. A clause of a
 * mode space has template 0, and its values are the name and the variable numbers of each literal in turn. */
Term encode_program(Bridge *bridge, const Program *program);

#endif

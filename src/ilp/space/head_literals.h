/* Body literals that call learned predicates in a mode space, and the declarations of invented predicates. */
#ifndef METAPHI_ILP_SPACE_HEAD_LITERALS_H
#define METAPHI_ILP_SPACE_HEAD_LITERALS_H

#include "ilp/model/program.h"

/* Appends the literals with which `clause` may call its own head, a head that does not call it back, or
 * interpreted background. */
void list_head_literals(const Program *program, const PartialClause *clause, LiteralList *literals);

/* Returns the first invented predicate that has no declaration yet, or NO_SYMBOL. */
int find_unused_head(const Modes *modes);

/* Appends the literals that could introduce `head`/`arity`, with one order of each set of arguments. */
void list_inventions(const Modes *modes, const PartialClause *clause, int head, int arity,
                     LiteralList *literals);

/* Returns the first declaration for the predicate that `literal` introduces. */
ModeDeclaration make_invented_declaration(const Modes *modes, const PartialClause *clause,
                                          PackedLiteral literal, int arity);

/* Advances to the next choice of types for the fresh variables of `literal`. Returns false after the last. */
bool advance_declaration(const Modes *modes, PackedLiteral literal, ModeDeclaration *declaration);

/* Returns true if `one` and `other` differ only in the order of their arguments. */
bool are_declarations_alike(const ModeDeclaration *one, const ModeDeclaration *other);

/* Returns a lower bound on the literals that `program` still needs, base cases aside. */
int count_required_literals(const Program *program);

#endif

/* Interns the calls and actions of a process space by functor and arguments. A key that is instantiated from
 * a clause pattern is not built as a term until Prolog needs it. */
#ifndef METAPHI_PLANNING_CALCULUS_PROCESS_TABLE_H
#define METAPHI_PLANNING_CALCULUS_PROCESS_TABLE_H

#include "planning/calculus/process.h"
#include "support/term/term.h"
#include "support/util/hash_table.h"

/* An atomic term has the functor FUNCTOR_FREE, and itself as its only argument. */
typedef struct {
    Process *process; /* set by the caller; nullptr in a new key */
    uint32_t functor, arity;
    bool nonground; /* some argument contains a variable */
    Term arguments[];
} ProcessKey;

/* Zero-initialise every field except `store` and `arena`. Keys are allocated in `arena`. */
typedef struct {
    TermStore *store;
    Arena *arena;
    STACK_OF(Term) arguments;
    HASH_TABLE_OF(struct ProcessKeyBucket) buckets;
    uint32_t count;
} ProcessTable;

/* Returns the unique key of `pattern` with variable i replaced by values[i]. If `values` is nullptr,
 * `pattern` is used as it is. */
ProcessKey *process_table_intern(ProcessTable *table, Term pattern, const Term *values);

Term process_table_build_term(ProcessTable *table, const ProcessKey *key);

void process_table_clear(ProcessTable *table);

#endif

/* Recursion schemas: the families of programs that the sketch search tries, as plain data. To add a family,
 * add a line to schema.c. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_SCHEMA_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_SCHEMA_H

#include "ilp/strategy/bottom_up/language.h"

typedef enum : unsigned {
    SCHEMA_PREPROCESS = 1 << 0,     /* the helper may get transformed inputs */
    SCHEMA_POSTPROCESS = 1 << 1,    /* the output is computed from the helper's results */
    SCHEMA_CONDITIONAL = 1 << 2,    /* the recursive clause may have a test */
    SCHEMA_SEARCH = 1 << 3,         /* any test may end the recursion, not only a boundary */
    SCHEMA_TAIL = 1 << 4,           /* the results are those of the last call */
    SCHEMA_THREADED = 1 << 5,       /* the second call's accumulator may use the first call's result */
    SCHEMA_DISJUNCTIVE = 1 << 6,    /* each call has a clause of its own */
    SCHEMA_STOP_AT_EQUAL = 1 << 7,  /* the middle one of three branches makes no call */
    SCHEMA_UPDATE_INPUTS = 1 << 8,  /* the inputs that are not traversed may change */
    SCHEMA_BISECTION = 1 << 9,      /* each branch moves one of two accumulators to a pivot between them */
    SCHEMA_SHIFT = 1 << 10,         /* each accumulator but the last takes the value of the next */
    SCHEMA_STOP_AT_FIRST = 1 << 11, /* the first of two branches makes no call */
    SCHEMA_TWO_TESTS = 1 << 12,     /* two tests select one of two calls; if both fail, the recursion ends */
    SCHEMA_SELECT = 1 << 13,        /* a test on the call's results selects one of two outputs */
    SCHEMA_SHARED_ACCUMULATOR = 1 << 14, /* two calls get the same accumulator, as with a depth */
} SchemaFlag;

typedef struct {
    int count, items[MAX_OPERATOR_ARITY];
} TypeList;

typedef struct {
    int weight;              /* its share of the search time is inversely proportional to this */
    unsigned flags;          /* of SchemaFlag */
    unsigned traversed_mask; /* bit i: input i decreases at each call. With none, any parameter may change */
    int call_count;          /* in the recursive clause; 0 for a program without a helper */
    int branch_count;        /* of exclusive recursive clauses */
    TypeList accumulators, results;
    const Operator *auxiliary; /* if set, the second result must be its value on the traversed input */
} Schema;

typedef STACK_OF(Schema) SchemaList;

/* Returns the schemas that fit the target's types. The caller frees `items`. */
SchemaList list_schemas(const Language *language, const bool *is_inductive_type);

#endif

/* Small values of each type, from the task's inputs and what the operators make of them. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_VALUE_POOL_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_VALUE_POOL_H

#include "ilp/strategy/bottom_up/candidate.h"
#include "support/stats/random.h"

typedef STACK_OF(Value) ValueList;

typedef struct {
    int type_count;
    ValueList *values;       /* by type, smallest first */
    bool *is_inductive_type; /* by type: its values differ in size, so a recursion could descend on it */
} ValuePool;

ValuePool create_value_pool(Language *language, const InputList *inputs);
void free_value_pool(ValuePool *pool);

/* Small values are drawn much more often, so that equalities and boundary cases occur. Returns UNDEFINED for
 * a type without values. */
Value draw_value(const ValuePool *pool, int type, Random *random);

#endif

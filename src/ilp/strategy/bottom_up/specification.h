/* Helpers as tasks of their own. A specification gives a helper's answers in terms of the reference program,
 * so that a recursive call can be looked up before the helper has been written. */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_SPECIFICATION_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_SPECIFICATION_H

#include "ilp/strategy/bottom_up/candidate.h"

typedef struct {
    Operator helper;                                       /* of kind OPERATOR_RECURSION */
    const Expression *entry_arguments[MAX_OPERATOR_ARITY]; /* the target calls the helper on these */
    InputList inputs;                                      /* of the helper */
} Specification;

typedef STACK_OF(Specification) SpecificationList;

/* Returns the target itself, followed by the target after each preprocessing step that preserves its answers.
 * The target must have at most one output. */
SpecificationList derive_specifications(Language *language, const InputList *inputs);
void free_specifications(SpecificationList *specifications);

/* Sets *input to the helper's input for the target's input `target_input`. Returns false if it has none. */
bool map_to_helper_input(Language *language, const Specification *specification,
                         const LabelledInput *target_input, LabelledInput *input);

/* Sets input->outputs to the helper's answers. Returns false if they are unknown. */
bool label_helper_input(Language *language, const Specification *specification, LabelledInput *input);

#endif

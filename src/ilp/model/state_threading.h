/* Detects tasks in which every program threads a state from its first argument to its second. A clause's path
 * is the literals that pass the state on; the others only test it. Every proof is then a walk in the state
 * graph, whose edges are the actions. */
#ifndef METAPHI_ILP_MODEL_STATE_THREADING_H
#define METAPHI_ILP_MODEL_STATE_THREADING_H

#include "ilp/model/problem.h"

/* A background predicate, and the ground arguments that follow the two states. */
typedef struct {
    int symbol, arity;
    bool needs_own_clause; /* it occurs only in clauses that have no other action */
    const Term *arguments; /* including the two states, which are ignored */
} Action;

struct ActionSet {
    STACK_OF(Action) actions;
    bool has_empty_path; /* some template returns its input state */
};

/* Sets the path fields of the templates and `problem->max_path_length`, and returns the actions. Returns
 * nullptr if the task does not thread a state. */
ActionSet *find_state_threading(Problem *problem);
void action_set_free(ActionSet *set);

#endif

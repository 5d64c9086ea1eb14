/* The edges of an example's state graph: the answers of each action on a state, from the memo table. */
#ifndef METAPHI_ILP_PROVER_TRANSITION_H
#define METAPHI_ILP_PROVER_TRANSITION_H

#include "ilp/background/memo_table.h"
#include "ilp/model/state_threading.h"
#include "support/term/unify.h"

typedef enum {
    TRANSITION_STATE,   /* to another ground state */
    TRANSITION_GOAL,    /* to the example's output */
    TRANSITION_UNKNOWN, /* to any state: the answer is non-ground, or the call was cut off */
} TransitionKind;

typedef struct {
    TransitionKind kind;
    const Action *action; /* nullptr if the state is the goal already */
    Term next;            /* for TRANSITION_STATE */
    int64_t inference_count;
    double resource_cost;
} Transition;

/* The caller sets bindings.store, and frees bindings.values. */
typedef struct {
    const ActionSet *action_set;
    MemoTable *memo;
    const Example *example;
    Bindings bindings;
} StateGraph;

/* Returns true if `example` has a ground initial state, and a goal that a state can be compared with. */
bool has_state_graph(const Example *example);

typedef void (*TransitionVisitor)(const Transition *transition, void *context);

/* Calls `visitor` for each transition from `state`. Each background call is limited to `limit` inferences. */
void visit_transitions(StateGraph *graph, Term state, int64_t limit, TransitionVisitor visitor,
                       void *context);

#endif

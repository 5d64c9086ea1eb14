/* The state space of one example of a task with resource costs. Each state is a call, whose body is a cost
 * choice among the actions that apply to it, as answered by the learner's memo table. */
#ifndef METAPHI_PLANNING_CALCULUS_STATE_SPACE_H
#define METAPHI_PLANNING_CALCULUS_STATE_SPACE_H

#include "ilp/prover/transition.h"
#include "planning/calculus/process.h"
#include "support/swipl/bridge.h"

typedef struct {
    ProcessSpace space;
    StateGraph graph;
    int64_t inference_limit; /* per action */
    GHashTable *calls;
    Process *start;
    bool incomplete; /* some action led to a state that the search cannot represent */
} StateSpace;

/* The example must have a state graph. All pointer arguments must outlive the result. */
StateSpace *state_space_new(const ActionSet *paths, MemoTable *memo, const Example *example,
                            int64_t inference_limit);
void state_space_free(StateSpace *states);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StateSpace, state_space_free)

/* Returns the successor state of `action`, an action of a plan. */
Term get_successor_state(const Process *action);

/* Returns `term` as Prolog writes it. The caller frees the result. */
char *format_term(Bridge *bridge, Term term);

#endif

/* The prover's state, and the functions that its source files share. Private to ilp/prover. */
#ifndef METAPHI_ILP_PROVER_PROVER_STATE_H
#define METAPHI_ILP_PROVER_PROVER_STATE_H

#include "ilp/prover/activation.h"
#include "ilp/prover/call_table.h"
#include "ilp/prover/prover.h"

constexpr uint32_t NO_CALL_ENTRY = UINT32_MAX;

typedef enum { CHOICE_ANSWERS, CHOICE_CLAUSES, CHOICE_CYCLES } ChoicePointKind;

typedef struct {
    ChoicePointKind kind;
    int symbol;
    uint32_t next, call_entry; /* indexes of the next alternative and of the CallTableEntry */
    const Goal *goal;
    union {
        MemoEntry *entry;
        const FrameCycle *cycle;
    };
    int64_t start_inferences; /* the prover's `inferences` when the choice point was pushed */
    int64_t call_inferences;  /* inferences of the background call that the prover has counted so far */
    int64_t pin_count;
    ArenaMark mark; /* released on backtracking, unless the prover's pin_count has changed */
} ChoicePoint;

struct Prover {
    const Problem *problem;
    const Program *program;
    MemoTable *memo;
    Counters *counters;
    Arena *arena;
    PollResult (*poll)(void *context);
    void *poll_context;

    ProofRequest request;
    ProofResult result;
    int64_t inferences; /* of the whole run, failed branches included */
    Activation activation;
    PathCost path_cost; /* of reaching `activation` */
    CallTable call_table;
    STACK_OF(ChoicePoint) choices;
    STACK_OF(Term) metavariables;           /* of the goal that was last generalised */
    BranchPoint *constants, *last_constant; /* a separate list until the run ends: there may be thousands */
    const Clause *guarded_clause;           /* was just added, so entering it runs its guard */
    int64_t order_epoch; /* counts the branches taken whose position in Prolog's order is unknown */
    int64_t pin_count;   /* counts the allocations that must survive backtracking */
    int64_t first_step, last_step, next_poll;
    Term last_state;                   /* the last argument of find_goal_distance */
    const GoalDistance *last_distance; /* the result for `last_state` */
    bool is_single_path;               /* the run starts from one goal, and any recursion is direct */
    bool has_ended, is_ordered, must_terminate, costs_inferences, costs_resources;
};

static inline void end_run(Prover *prover, ProofStatus status) {
    prover->result.status = status;
    prover->has_ended = true;
}

static inline uint64_t hash_call(const Goal *goal, int callee_key) {
    return hash_step(goal->hash + 4 * (uint64_t)callee_key + goal->path_cost.is_overapproximate +
                         goal->path_cost.has_constraints,
                     goal->frame ? goal->frame->hash : 0);
}

static inline const GoalDistance *find_goal_distance(Prover *prover, Term state) {
    if (state != prover->last_state)
        prover->last_distance = distance_table_find(prover->request.distances, prover->last_state = state);
    return prover->last_distance;
}

/* prover.c */

/* Polls if that is due, and ends the run if it exceeds its step limit. */
void check_step_limit(Prover *prover);

static inline void count_step(Prover *prover) {
    int64_t step = ++prover->counters->steps;
    prover->activation.store->traversed = 0;
    if (step + prover->counters->background_ticks >= prover->next_poll || step > prover->last_step)
        check_step_limit(prover);
}

/* outcomes.c */

/* Handles an error or a loop: refutes the program if the run must terminate and Prolog would get there. */
void handle_divergence(Prover *prover, PathCost path_cost);
void handle_limit_hit(Prover *prover, PathCost path_cost);
void handle_loop(Prover *prover, PathCost path_cost);
void handle_example_answer(Prover *prover, const Term *values, uint32_t fresh_count, PathCost path_cost);

/* Returns true if a branch with `path_cost` may continue. Otherwise records the limit that it hit. */
static inline bool check_path_cost(Prover *prover, PathCost *path_cost) {
    if (prover->costs_inferences && !path_cost->is_overapproximate)
        path_cost->cost = (double)path_cost->inference_count;
    if (path_cost->cost >= prover->request.cost_limit && (prover->costs_inferences || !prover->is_ordered)) {
        prover->counters->cost_bound++;
        if (prover->is_ordered)
            end_run(prover, PROOF_COST_BOUND_EXCEEDED);
        return false;
    }
    if (path_cost->inference_count > prover->request.inference_limit ||
        (prover->must_terminate && prover->inferences > prover->request.inference_limit)) {
        handle_limit_hit(prover, *path_cost);
        return false;
    }
    prover->result.met_overapproximation |= path_cost->is_overapproximate;
    if (path_cost->is_overapproximate && prover->request.mode == PROOF_MODE_FIRST_ANSWER)
        end_run(prover, PROOF_UNKNOWN);
    return !path_cost->is_overapproximate || !prover->is_ordered;
}

/* resolution.c: each function runs until it has pushed a choice point or its branch has ended. */

void call_symbol(Prover *prover, Goal *goal, int symbol);
void call_background(Prover *prover, Goal *goal, int symbol);

/* These three continue from prover->path_cost. */
void enter_clause(Prover *prover, const Goal *goal, const Clause *clause);
void consume_answer(Prover *prover, const Goal *goal, const Answer *answer, const Term *values);
void deliver_answer(Prover *prover, const Continuation *frame, const Term *values, uint32_t fresh_count);

/* suspension.c */

/* Returns true if `path_cost` is below the bounds in `call_entry`, so that the call must be repeated. Then
 * lowers both to their common lower bound. */
bool update_call_bounds(const Prover *prover, CallTableEntry *call_entry, PathCost *path_cost);

/* Suspends `goal` until `metavariable` is bound to a predicate. */
void suspend_on_predicate(Prover *prover, Goal *goal, int metavariable);

/* Suspends `goal` until a clause is added to `head`. */
void add_clause_suspension(Prover *prover, const Goal *goal, int head);

static inline bool records_branch_points(const Prover *prover) {
    return prover->request.mode == PROOF_MODE_EXTEND || prover->request.mode == PROOF_MODE_IMPROVE;
}

static inline void suspend_on_clause(Prover *prover, const Goal *goal, int head) {
    if (prover->program->clause_budget > 0 && records_branch_points(prover))
        add_clause_suspension(prover, goal, head);
}

/* Suspends `goal` until `metavariable` is `value`. It then enters `clause`, or else calls `symbol`. */
void suspend_on_constant(Prover *prover, const Goal *goal, int symbol, const Clause *clause,
                         Term metavariable, Term value);

/* Returns the memo entry for `goal` with its unbound metavariables replaced by further variables. Returns
 * nullptr if `goal` has such a metavariable and the run records no branch points. */
MemoEntry *find_generalised_entry(Prover *prover, const Goal *goal, int symbol);

/* Returns the values of the variables of `goal` if `answer`, of such an entry, binds no metavariable.
 * Otherwise suspends `goal` on the first binding and returns nullptr. */
const Term *resolve_metavariable_answer(Prover *prover, const Goal *goal, const MemoEntry *entry,
                                        const Answer *answer);

/* After an error in such an entry: suspends `goal` on each predicate name for its first metavariable. */
void suspend_on_predicate_names(Prover *prover, const Goal *goal, int symbol);

#endif

/* The state of one kΩ search and the interfaces between its phases. Private to this directory.
 *
 * Equal calls share one ProcessCall, so the search tree is a graph and may have cycles. A call counts as
 * expanded only within the current expansion epoch; an online search starts a new epoch before each round. */
#ifndef METAPHI_PLANNING_CALCULUS_SEARCH_INTERNAL_H
#define METAPHI_PLANNING_CALCULUS_SEARCH_INTERNAL_H

#include "planning/calculus/search.h"
#include "support/stats/random.h"

typedef enum {
    EVALUATE_OPTIMISTIC,  /* an unexpanded call costs its estimate, or 0 */
    EVALUATE_COMPLETE,    /* an unexpanded call costs ∞, so only complete plans count */
    EVALUATE_POLICY,      /* as EVALUATE_COMPLETE, with the `best` of each min fixed */
    EVALUATE_PESSIMISTIC, /* an unexpanded call costs MAX_COST, with `best` fixed */
} EvaluationMode;

typedef struct {
    ProcessSpace *space;
    PlanSettings settings; /* a copy, since `adaptive` changes k and b */
    SearchObserver *observer;
    Plan *plan;
    Process *root;
    Random random;
    EvaluationMode mode;
    uint32_t expansion_epoch, examination_epoch; /* epochs; see new_epoch */
    uint64_t tick_count;                         /* processes evaluated so far */
    uint64_t round_start;                        /* plan->expansion_count when this round began */
    uint64_t next_negligibility_check; /* expansion count at which to repeat are_leaves_negligible */
    uint32_t max_branching;            /* the largest operand count of a min so far */
    bool stopped;
    bool choices_fixed;    /* each min keeps its `best`, in every evaluation mode */
    bool has_chance_nodes; /* a general choice was evaluated */
    bool used_estimate;    /* an unexpanded call was evaluated */
    bool beam_pruned;      /* the beam width b pruned an alternative */
    GArray *queue, *dfs_stack;
    GPtrArray *callees, *component;
} PlanSearch;

typedef struct {
    ProcessCall *call;
    uint32_t depth;
} QueuedCall;

typedef struct {
    ProcessCall *call;
    guint first, next; /* range of its callees in search->callees */
    bool has_back_edge;
} TarjanFrame;

static inline uint32_t new_epoch(PlanSearch *search) {
    return ++search->space->epoch_count;
}

static inline bool is_expanded(const PlanSearch *search, const ProcessCall *call) {
    return call->expanded_epoch == search->expansion_epoch;
}

static inline bool should_stop(const PlanSearch *search) {
    return search->stopped || search->space->error;
}

static inline void notify_observer(PlanSearch *search, SearchEvent event, Process *process) {
    if (search->observer)
        search->observer->on_event(search->observer, event, process);
}

/* search.c */

/* Starts a new expansion epoch, in which every call is unexpanded. */
void reset_expansions(PlanSearch *search);
/* Returns true after Ctrl-C or once the deadline has passed. */
bool is_timed_out(const PlanSearch *search);
/* Sets search->stopped if the budget is exhausted, and returns should_stop(search). */
bool check_budget(PlanSearch *search);
void end_round(PlanSearch *search);
/* Expands the leaves of the best plan of `process`, which must have just been examined. Returns false if that
 * plan has no unexpanded call. */
bool expand_best_plan(PlanSearch *search, Process *process);
/* Returns the cost of the cheapest plan without unexpanded calls, and sets the `best` fields to that plan. */
double find_best_complete_plan(PlanSearch *search);

/* select.c */

/* Expands the calls of `processes` breadth-first to `depth` steps, and then `extra_expansions` more calls. */
void select_calls(PlanSearch *search, Process *const *processes, guint count, uint32_t depth,
                  uint64_t extra_expansions);
/* Appends the unexpanded calls of the best plan of `process` to `leaves`, in plan order. Skips calls that
 * were already visited in `epoch`. */
void collect_leaves(PlanSearch *search, Process *process, uint32_t epoch, bool prune_alternatives,
                    GPtrArray *leaves);

/* examine.c */

typedef struct {
    PlanSearch *search;
    bool estimate_only; /* treat every call as unexpanded */
    bool in_cycle;
    bool may_converge_slowly; /* met an operator under which value iteration may converge slowly */
} CostEvaluation;

/* Evaluates `process` from the current costs of its expanded calls. */
double evaluate_process(CostEvaluation *evaluation, Process *process);
/* Returns true if operand `index` contributes to the cost of `process` in the current evaluation mode. */
bool is_operand_active(const PlanSearch *search, const Process *process, uint32_t index);
/* Updates every cost and `best` below `process`, and returns the cost of `process`. */
double examine_process(PlanSearch *search, Process *process);
void set_evaluation_mode(PlanSearch *search, EvaluationMode mode);
/* Returns the cost that `process` would have if all of its calls were unexpanded. */
double estimate_without_expansion(PlanSearch *search, Process *process);
/* Invalidates the cached costs of the transitive callers of `call`, which has just been expanded. */
void invalidate_callers(PlanSearch *search, ProcessCall *call);
/* Appends the calls in the active operands of `process` to `calls`. */
void collect_calls(const PlanSearch *search, Process *process, GPtrArray *calls);

/* cycles.c: evaluates the calls of one strongly connected component, and reorders `members`. */
void evaluate_cycle(PlanSearch *search, ProcessCall **members, guint count);

/* frontier.c: offline search with strong congruence. Returns the cost of the plan, which is meaningless if
 * the search was stopped. */
double search_best_first(PlanSearch *search);

/* evolutionary.c: the select phase by mutation and crossover. */
void evolve_plans(PlanSearch *search);

/* execute.c: executes search->root. An online search replans during execution. */
void execute_plan(PlanSearch *search);

#endif

/* The kΩ search (Eberbach): select expands the tree, examine evaluates and prunes it, and execute runs its
 * best plan. A Plan points into the space and the start process, which must outlive it. */
#ifndef METAPHI_PLANNING_CALCULUS_SEARCH_H
#define METAPHI_PLANNING_CALCULUS_SEARCH_H

#include "planning/calculus/process.h"

constexpr uint32_t UNBOUNDED = UINT32_MAX;

/* A plan lists at most this many actions; its cost includes the rest too. */
constexpr int MAX_PLAN_ACTIONS = 1000000;

/* The process space implements Ω: an action outside Ω has cost 0 and takes no step. */
typedef struct {
    uint32_t depth;           /* k */
    uint32_t beam_width;      /* b; with `evolve`, the size of the population */
    uint32_t execution_steps; /* n; 0 is offline */
    bool strong_congruence;   /* an unexpanded call costs its estimate; worse alternatives are kept */
    bool evolve;              /* gp */
    bool reinforce;           /* reinf */
    bool adaptive;            /* update: k and b adapt to the budget */
    uint32_t tabu;            /* this many of the most recently executed calls cost ∞ */
    uint32_t generations;     /* with `evolve` */
    uint32_t episodes;        /* how many times the problem is solved and executed */
    double rate;              /* α, with `reinforce` */
    uint64_t budget;          /* of expansions */
    double deadline;          /* in monotonic seconds, or 0 for none */
    uint64_t seed;
} PlanSettings;

typedef enum {
    PLAN_OPTIMAL, /* given admissible estimates */
    PLAN_FOUND,   /* complete, but the settings may have pruned a cheaper plan */
    PLAN_STOPPED, /* the best plan when the budget was exhausted */
    PLAN_BLOCKED, /* every explored path ends in ⊥ */
    PLAN_CYCLING, /* an online search revisited a state and would loop for ever */
} PlanStatus;

typedef struct {
    PlanStatus status;
    bool complete;                  /* terminates; otherwise `cost` includes an estimate of the rest */
    bool is_contingent;             /* has chance or adversary nodes, so `actions` is one possible run */
    bool truncated;                 /* `actions` is only a prefix of the run */
    bool assumes_nonnegative_costs; /* optimal unless an unexplored cost is negative */
    double cost;                    /* $3; the expected value if there are chance nodes */
    double actual_cost;             /* of the executed run */
    uint64_t expansion_count;       /* $2 */
    uint64_t rounds;
    GPtrArray *actions; /* of Process, in execution order */
    GArray *history;    /* of double: the best cost per generation, or the actual cost per episode */
} Plan;

typedef enum {
    SEARCH_EVENT_EXPANDED,
    SEARCH_EVENT_PRUNED,
    SEARCH_EVENT_EXAMINED,
    SEARCH_EVENT_EXECUTED
} SearchEvent;

/* SEARCH_EVENT_EXAMINED ends a round and passes the root of the tree. While `needs_costs` is true, the costs
 * in that tree are updated first, and a call is expanded if its `expanded_epoch` equals `expansion_epoch`. */
typedef struct SearchObserver {
    void (*on_event)(struct SearchObserver *observer, SearchEvent event, Process *process);
    bool needs_costs;
    uint32_t expansion_epoch;
} SearchObserver;

/* Searches from `start` and executes the plan. After an offline search, each min of the plan has its `best`
 * set. `observer` may be nullptr. The caller must clear `plan` even on failure. */
bool search_plan(ProcessSpace *space, Process *start, const PlanSettings *settings, SearchObserver *observer,
                 Plan *plan, GError **error);

void plan_clear(Plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

#endif

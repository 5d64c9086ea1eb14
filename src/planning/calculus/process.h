/* The data structures of $-expressions for the kΩ search, and the ProcessSpace interface, which expands calls
 * on demand. A space owns its processes. */
#ifndef METAPHI_PLANNING_CALCULUS_PROCESS_H
#define METAPHI_PLANNING_CALCULUS_PROCESS_H

#include "support/util/arena.h"
#include "support/util/error.h"

#include <stdint.h>

/* Costs that differ by at most this are equal. */
constexpr double COST_TOLERANCE = 1e-12;
/* An exclusive upper bound on the finite cost of an action. */
constexpr double MAX_COST = 1e20;

/* The operators of one body are traversed recursively, so a space must not nest them deeper than this. */
constexpr int MAX_PROCESS_NESTING = 1000;

/* ε is the empty sequence, and ⊥ the empty cost choice. */
typedef enum {
    PROCESS_ACTION,
    PROCESS_CALL,
    PROCESS_MIN,
    PROCESS_MAX,
    PROCESS_CHOICE,
    PROCESS_SEQUENCE,
    PROCESS_PARALLEL,
} ProcessKind;

typedef struct Process Process;
typedef struct ProcessSpace ProcessSpace;

typedef struct {
    Process *process;
    double weight; /* probability in a general choice, otherwise 1; 0 once pruned */
    double cost;   /* as of the last examination */
} ProcessOperand;

struct Process {
    uint8_t kind;
    bool observable; /* a context-independent action, whose cost can be observed */
    bool has_calls;
    bool on_cycle;  /* on a cycle a tied operand may not terminate, so `best` changes only to improve */
    uint32_t count; /* of operands */
    uint32_t best;  /* index of the operand that a min or max selects */
    uint32_t steps; /* the minimum lookahead depth that it consumes */
    double cost;    /* declared for an action; otherwise when last examined */
    double size;    /* tie-breaker between equal costs, smaller first; summed over a plan */
    union {
        uintptr_t label; /* of an action or call; defined by the space, 0 for a silent action */
        ProcessOperand *operands;
    };
};

typedef struct CallerLink {
    struct ProcessCall *call;
    struct CallerLink *next;
} CallerLink;

/* An epoch field equals the search's current epoch while the fields that it guards are valid. */
typedef struct ProcessCall {
    Process process;
    Process *body; /* nullptr until first expanded */
    double estimate;
    CallerLink *callers;
    uint32_t expanded_epoch, examined_epoch, visited_epoch, queued_epoch, reached_epoch;
    double distance;              /* guarded by reached_epoch: cheapest path cost from the root */
    uint32_t remaining_depth;     /* guarded by queued_epoch: remaining lookahead steps */
    uint32_t dfs_index, low_link; /* Tarjan's algorithm; 0 outside an examination */
    bool closed, stale, tabu;
    bool linked; /* registered in the `callers` of each call in `body` */
} ProcessCall;

/* A callback that fails sets `error`, or `halted` if it was interrupted, and returns nullptr or an arbitrary
 * number. */
struct ProcessSpace {
    Process *(*expand)(ProcessSpace *space, ProcessCall *call);
    /* Returns the text of an action or call, which the caller frees. */
    char *(*format)(ProcessSpace *space, const Process *process);
    /* Optional: returns the observed cost of one execution of `action`. */
    double (*observe)(ProcessSpace *space, const Process *action);
    /* The user's cost function, for the kinds whose bits are set in `custom_cost_rules`. */
    double (*combine)(ProcessSpace *space, ProcessKind kind, const ProcessOperand *operands, uint32_t count);
    /* Optional: frees the label of `call`. A space with this callback shares no processes and is searched
     * once, so the search frees what it prunes. Other spaces allocate from `arena`, which their constructor's
     * module clears. */
    void (*release)(ProcessSpace *space, ProcessCall *call);
    Arena arena;
    unsigned custom_cost_rules;
    bool parallel_sums;
    bool has_estimates;
    bool may_have_negative_costs; /* not ruled out by static analysis */
    bool has_negative_costs;      /* one was met, or appears in the source */
    bool halted;
    GError *error;
    uint32_t epoch_count;
};

static inline void *space_alloc(ProcessSpace *space, size_t size) {
    return space->release ? g_malloc(size) : arena_alloc(&space->arena, size);
}

Process *action_new(ProcessSpace *space, uintptr_t label, double cost, uint32_t steps);
ProcessCall *call_new(ProcessSpace *space, uintptr_t label, double estimate);

/* The caller must set each operand with process_set_operand, in index order. */
static inline Process *process_new(ProcessSpace *space, ProcessKind kind, uint32_t count) {
    Process *process = space_alloc(space, sizeof(Process) + count * sizeof(ProcessOperand));
    *process = (Process){.kind = kind, .count = count, .operands = (ProcessOperand *)(process + 1)};
    return process;
}

static inline void process_set_operand(Process *process, uint32_t index, Process *operand, double weight) {
    process->operands[index] = (ProcessOperand){.process = operand, .weight = weight};
    process->has_calls |= operand->has_calls;
    if (process->kind == PROCESS_SEQUENCE)
        process->steps += operand->steps;
    else if (index == 0 || operand->steps < process->steps)
        process->steps = operand->steps;
}

/* Returns the sequence of `first` and `second`. */
Process *process_new_sequence(ProcessSpace *space, Process *first, Process *second);

/* Adds `caller`, which must have a body, to the `callers` of each call in that body. Only examination needs
 * these links. */
void link_callees(ProcessSpace *space, ProcessCall *caller);

/* Frees `process` and its descendants. `space` must have a `release` callback. */
void process_free(ProcessSpace *space, Process *process);

/* Returns the cost of a general choice, sequence or parallel composition of `operands`. */
double combine_costs(ProcessSpace *space, ProcessKind kind, const ProcessOperand *operands, uint32_t count);

static inline ProcessCall *as_call(Process *process) {
    return process->kind == PROCESS_CALL ? (ProcessCall *)process : nullptr;
}

static inline bool has_custom_cost_rule(const ProcessSpace *space, ProcessKind kind) {
    return space->custom_cost_rules >> kind & 1;
}

#endif

/* Goals and continuations. They are immutable, so a proof can be suspended at a branch point and resumed
 * under each refinement.
 *
 * A goal's variables are local to it and numbered in order of first occurrence, and an answer has a value for
 * each. So a ground goal is a few integers, and calls that are variants are equal. */
#ifndef METAPHI_ILP_PROVER_GOAL_H
#define METAPHI_ILP_PROVER_GOAL_H

#include "ilp/model/program.h"

/* The `length` frames from `top` towards the root, which left recursion can repeat any number of times. */
typedef struct FrameCycle {
    const struct FrameCycle *next;
    const struct Continuation *top;
    int length;
    uint64_t hash;
} FrameCycle;

/* A frame: a clause that waits for an answer. A folded frame has `cycles` and no `clause`, and represents any
 * sequence of those cycles. */
typedef struct Continuation {
    const struct Continuation *parent; /* nullptr: the example itself */
    const Clause *clause;
    const Literal *literal; /* the literal being called */
    const FrameCycle *cycles;
    uint64_t own_hash, hash; /* without and with the parents */
    uint64_t call_hash;      /* of the goal of `literal`; set when it is called, to detect left recursion */
    uint32_t result_count, output_count, next_variable;
    uint32_t pending; /* path literals still to run in this frame and its ancestors */
    bool on_path;
    /* The current values of the caller's `result_count` variables; the values of the clause's variables; and
     * the `output_count` variables in those that the answer binds. */
    Term terms[];
} Continuation;

/* Lower bounds on the inferences and the cost with which Prolog reaches a goal. */
typedef struct {
    int64_t inference_count;
    double cost;
    bool is_overapproximate; /* Prolog may not reach the goal: no cost is added, and nothing refutes */
    bool has_constraints; /* a variable may have attributes, which terms omit; implies is_overapproximate */
} PathCost;

typedef struct {
    const Continuation *frame; /* receives the answers */
    uint64_t hash;             /* of the arguments */
    PathCost path_cost;
    uint32_t variables;
    uint16_t arity;
    bool on_path, owns_frame; /* see state_threading.h; `frame` was allocated for this call */
    Term arguments[];
} Goal;

#endif

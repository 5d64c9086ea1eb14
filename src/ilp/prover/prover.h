/* A resolution prover for partial programs. It runs one example, takes the answers of background calls from
 * the memo table, and keeps lower bounds on the inferences and the cost that plain Prolog would need. */
#ifndef METAPHI_ILP_PROVER_PROVER_H
#define METAPHI_ILP_PROVER_PROVER_H

#include "ilp/background/memo_table.h"
#include "ilp/model/program.h"
#include "ilp/prover/goal.h"
#include "ilp/prover/goal_distance.h"

typedef enum {
    PROOF_MODE_PROVE,        /* searches for a proof below `cost_limit`, in any clause order */
    PROOF_MODE_EXTEND,       /* as PROOF_MODE_PROVE, and records the branch points */
    PROOF_MODE_IMPROVE,      /* records the branch points; finding a proof does not end the run */
    PROOF_MODE_EXHAUST,      /* finds every answer, and counts the inferences that any clause order needs */
    PROOF_MODE_FIRST_ANSWER, /* finds the first answer, in the current clause order */
} ProofMode;

typedef enum {
    PROOF_EXHAUSTED,
    PROOF_PROVED,
    PROOF_REFUTED, /* no extension is consistent (PROOF_MODE_FIRST_ANSWER: in this order, with this proof) */
    PROOF_COST_BOUND_EXCEEDED, /* the cost reached `cost_limit` */
    PROOF_UNKNOWN,             /* step limit, POLL_STOP, overapproximation, or `unordered_head` is set */
} ProofStatus;

/* A goal that is blocked until a refinement is applied. */
typedef struct SuspendedGoal {
    struct SuspendedGoal *next;
    const Goal *goal;
    const Clause *clause; /* whose head needs the constant; nullptr if the call of `symbol` needs it */
    int symbol;
    bool with_guard;       /* the guard of `clause` has yet to run */
    bool follows_previous; /* Prolog reaches this goal only after exhausting the previous one */
} SuspendedGoal;

/* An unapplied refinement and the goals blocked on it. `refinement.choice` is set only for a constant. */
typedef struct BranchPoint {
    struct BranchPoint *next;
    Refinement refinement;
    SuspendedGoal *first, *last;
    int64_t order_epoch; /* the prover's order_epoch when `last` was added */
} BranchPoint;

typedef struct {
    const Example *example;
    ProofMode mode;
    double cost_limit; /* exclusive */
    int64_t inference_limit;
    int64_t step_limit;       /* 0: derived from `inference_limit` */
    DistanceTable *distances; /* or nullptr */
    bool is_tabled;           /* the program would run with tabling, so loops terminate */
    bool has_reduced_step_limit;
    /* If not nullptr, `refinement` has been applied, and the run resumes the goals of `branch_point`. */
    const BranchPoint *branch_point;
    Refinement refinement;
} ProofRequest;

typedef struct {
    ProofStatus status;
    int unordered_head;         /* the head whose next clause has no fixed position, or NO_SYMBOL */
    BranchPoint *branch_points; /* in an order that does not depend on the cost limit */
    double cost;                /* of the proof, or a lower bound */
    bool has_answer;
    bool limit_hit;    /* a higher inference limit might have found more */
    bool is_abandoned; /* the run was too large to finish under any inference limit */
    bool met_overapproximation;
    bool saw_loop;
} ProofResult;

typedef enum { POLL_CONTINUE, POLL_MEMORY_LOW, POLL_STOP } PollResult;

typedef struct Prover Prover;

/* Results and suspended goals are allocated in `arena`, which the caller releases. `poll` is called with
 * `poll_context` about every POLL_INTERVAL_TICKS ticks. */
Prover *prover_new(const Program *program, MemoTable *memo, Arena *arena, PollResult (*poll)(void *),
                   void *poll_context);
void prover_free(Prover *prover);

/* Returns the memory that the current run and the suspended goals hold. */
size_t prover_count_bytes(const Prover *prover);

ProofResult prove(Prover *prover, const ProofRequest *request);

#endif

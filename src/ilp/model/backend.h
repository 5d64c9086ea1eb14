/* What the search needs from a Prolog system: answers to background calls, and the verification of programs.
 * The product uses SWI-Prolog, and the unit tests a table of facts. */
#ifndef METAPHI_ILP_MODEL_BACKEND_H
#define METAPHI_ILP_MODEL_BACKEND_H

#include "support/term/call.h"

typedef struct Program Program;
typedef struct Backend Backend;

typedef enum { VERIFIED_CONSISTENT, VERIFIED_INCONSISTENT, VERIFIED_LIMIT_HIT } VerificationStatus;

typedef struct {
    VerificationStatus status;
    int description_length; /* 0 without noise */
    double cost;
    int64_t max_inferences; /* of one example */
    uint64_t behaviour;     /* equal for programs that answer alike */
} Verification;

struct Backend {
    /* Runs `call`, and sets *inference_count to the inferences spent in all. */
    CallStatus (*solve)(Backend *backend, const BackgroundCall *call, int64_t *inference_count);
    /* Runs `calls`, which share their first argument, up to the first that is not exhausted within its limit.
     * Returns the number of exhausted calls. */
    size_t (*solve_batch)(Backend *backend, const BackgroundCall *calls, size_t count, CallCost *costs);
    /* Returns the number of term cells received so far. */
    int64_t (*count_received_cells)(Backend *backend);
    /* Returns the deepest recursion of a call up to its answer number `answer_count`. */
    int (*measure_depth)(Backend *backend, int stub, Term arguments, int answer_count);
    /* Keeps a call that was cut off as an example for the warning. `arguments` is a list. */
    void (*report_cut_off)(Backend *backend, int stub, Term arguments);

    /* Runs `program` on all examples, and fills `positive_costs` if it is consistent and there is no noise.
     */
    Verification (*verify)(Backend *backend, const Program *program, bool is_tabled, int64_t inference_limit,
                           double *positive_costs);
    /* Returns true if validation rejects `solutions`, so that the search will be repeated. */
    bool (*rejects_solutions)(Backend *backend, const GArray *solutions, const GArray *history,
                              int64_t inference_limit);

    /* Programs and ground terms as bytes that another process can read. The caller frees the bytes. */
    GBytes *(*pack_program)(Backend *backend, const Program *program);
    GBytes *(*pack_term)(Backend *backend, Term term);
    Term (*unpack_term)(Backend *backend, GBytes *bytes);

    /* Returns true if an exception waits to be passed to the caller of the search. */
    bool (*is_halted)(Backend *backend);
    void (*set_deadline)(Backend *backend, double monotonic_seconds);
    /* Called after terms have been collected. */
    void (*forget_terms)(Backend *backend);
};

#endif

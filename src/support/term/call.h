/* A call of a background predicate on hash-consed terms, and its answers. */
#ifndef METAPHI_SUPPORT_TERM_CALL_H
#define METAPHI_SUPPORT_TERM_CALL_H

#include "support/term/term.h"

typedef struct {
    int64_t inference_count; /* from the call to this answer, plus the work of instrumented built-ins */
    double resource_cost;
    uint32_t fresh;       /* variables in the values, numbered from 0 */
    bool has_constraints; /* some of those variables had attributes, which are lost */
} AnswerHeader;

typedef enum {
    CALL_EXHAUSTED,
    CALL_LIMIT_REACHED, /* a higher limit might give more answers */
    CALL_DIVERGED,      /* an answer was cyclic or too large, or the stack overflowed */
    CALL_ERROR,
    CALL_STOPPED, /* by Ctrl-C, the deadline or a pending exception */
} CallStatus;

typedef struct {
    int stub; /* the first argument of call_stub/N */
    size_t arity;
    const Term *arguments; /* over the variables 0 .. variables - 1 */
    size_t variables;
    int64_t limit; /* at least this many inferences are tried */
    size_t max_answer_cells;
    void (*answer)(const AnswerHeader *header, const Term *values, void *context);
    void *context;
    bool reports_error;
    size_t max_variables; /* in an answer */
} BackgroundCall;

constexpr int MAX_BATCH_SIZE = 32;

typedef struct {
    int64_t inference_count;
    double seconds;
} CallCost;

#endif

/* Evaluates a rule's labels and condition at a match, and enforces the run's limits. */
#ifndef METAPHI_GRAPH_REWRITING_EVALUATE_H
#define METAPHI_GRAPH_REWRITING_EVALUATE_H

#include "graph/rewriting/program.h"
#include "support/stats/random.h"

/* Valid until the host graph changes. */
typedef struct {
    int32_t *items[2]; /* by ItemKind: the host item for each left-hand item */
    ByteSlice *values; /* by variable: the characters of a char or string, else the atoms */
} RuleMatch;

typedef enum { HALT_NONE, HALT_RUNTIME_ERROR, HALT_STEPS, HALT_MEMORY, HALT_INTERRUPT } HaltReason;

/* `halt` is sticky: once it is set, results are meaningless and every loop must end. */
typedef struct {
    Host *host;
    Random *random;
    GString *atoms;
    uint64_t ticks, tick_limit, next_poll; /* a tick is about one candidate examined */
    double deadline;
    HaltReason halt;
    const char *error_message; /* set with HALT_RUNTIME_ERROR */
    SourceOffset error_offset;
} RuleEvaluator;

void poll_limits(RuleEvaluator *evaluator);

/* Adds `tick_count` to the run's total. Returns false if the run must halt. */
static inline bool consume_ticks(RuleEvaluator *evaluator, uint64_t tick_count) {
    if ((evaluator->ticks += tick_count) > evaluator->next_poll)
        poll_limits(evaluator);
    return evaluator->halt == HALT_NONE;
}

/* Appends the value of `list` to evaluator->atoms. */
void evaluate_list(RuleEvaluator *evaluator, const RuleMatch *match, const Gp2Formula *list);

bool condition_holds(RuleEvaluator *evaluator, const RuleMatch *match, const Gp2Formula *condition);

#endif

/* The P-GP 2 interpreter. It can be reused for any number of runs, each of which depends only on its host
 * graph and its random stream. The program must outlive the interpreter. */
#ifndef METAPHI_GRAPH_REWRITING_INTERPRETER_H
#define METAPHI_GRAPH_REWRITING_INTERPRETER_H

#include "graph/rewriting/evaluate.h"

/* A step is a rule call, a loop iteration without one, or this many ticks of searching and copying. */
constexpr int TICKS_PER_STEP = 100;

#define DEFAULT_MAX_STEPS 100000000
#define DEFAULT_MAX_GIB 1

typedef struct {
    uint64_t steps;
    size_t bytes;    /* the maximum growth of the host graph and the undo log */
    double deadline; /* on get_monotonic_seconds(), or 0; acts like SIGINT */
} RewriteLimits;

typedef struct {
    bool succeeded;
    HaltReason halt;
    uint64_t applications, steps;
    SourceOffset offset;       /* of the failed command or the runtime error */
    const char *error_message; /* static */
} RewriteResult;

typedef struct Gp2Interpreter Gp2Interpreter;

Gp2Interpreter *interpreter_new(const GraphProgram *program, RewriteLimits limits);
void interpreter_free(Gp2Interpreter *interpreter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gp2Interpreter, interpreter_free)

/* Rewrites `host` in place. After a failure or a halt, `host` is left in its last state. */
RewriteResult interpreter_run(Gp2Interpreter *interpreter, Host *host, Random *random);

/* Returns the reason why `result` has no output graph, with its source location. The caller frees it. */
char *format_failure_reason(const GraphProgram *program, RewriteLimits limits, const RewriteResult *result);

#endif

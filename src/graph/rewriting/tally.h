/* Runs a program repeatedly and counts its outputs up to isomorphism. Run i uses the i-th random stream of
 * the seed, so the result is independent of the number of workers. */
#ifndef METAPHI_GRAPH_REWRITING_TALLY_H
#define METAPHI_GRAPH_REWRITING_TALLY_H

#include "graph/rewriting/interpreter.h"

typedef struct {
    const GraphProgram *program;
    const Host *host;
    RewriteLimits limits; /* `bytes` also limits the size of the tally */
    uint64_t runs, seed;
    int workers;
} TallyOptions;

typedef struct {
    uint64_t count;
    char *text; /* the first output of this class, in GP 2's syntax */
} OutputClass;

typedef struct {
    GPtrArray *classes; /* of OutputClass, the most frequent first */
    uint64_t runs;      /* fewer than requested after SIGINT or a halted run */
    uint64_t failures;
    RewriteResult first_failure; /* the run that halted, if any; otherwise the first that failed */
} OutputTally;

void tally_free(OutputTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutputTally, tally_free)

OutputTally *tally_runs(const TallyOptions *options, GError **error);

/* The caller frees the result. */
Host *output_class_parse_host(const OutputClass *class);

#endif

/* `metaphi rewrite`: runs a program on a host graph, once or repeatedly, and reports the outputs. */
#ifndef METAPHI_GRAPH_COMMANDS_REWRITE_H
#define METAPHI_GRAPH_COMMANDS_REWRITE_H

#include "graph/rewriting/host_file.h"
#include "graph/rewriting/interpreter.h"
#include "support/report/report.h"

typedef struct {
    const GraphProgram *program;
    NamedHost *input; /* a single run rewrites the graph in place */
    RewriteLimits limits;
    uint64_t runs; /* 0 for a single run without a tally */
    uint64_t seed;
    int workers;
    /* The output formats requested. Formatting a large graph is expensive, so the others are skipped. */
    bool as_json, as_rows;
    const char *host_path, *dot_path; /* optional files for the output, or the most frequent output */
} RewriteJob;

/* Sets *succeeded if the program produced a graph. A runtime error, such as division by zero, sets
 * `error`. */
bool rewrite_and_report(const RewriteJob *job, Report *report, bool *succeeded, GError **error);

#endif

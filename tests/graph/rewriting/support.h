/* Creates programs and host graphs from text, for the graph-program tests. The caller owns each result. */
#ifndef METAPHI_TESTS_REWRITE_SUPPORT_H
#define METAPHI_TESTS_REWRITE_SUPPORT_H

#include "graph/rewriting/host_file.h"
#include "graph/rewriting/tally.h"

/* Program text without a space names a file in tasks/graph-programs; host text without a bracket is a
 * generator. */
GraphProgram *load_test_program(const char *text);
Host *load_test_host(const char *text);

OutputTally *run_test_tally(const char *program, const Host *host, uint64_t runs);

bool is_isomorphic_to(const Host *host, const Host *other);

#endif

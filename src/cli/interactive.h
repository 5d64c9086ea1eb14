/* Implements --ask: asks the user about inputs on which the programs of the Pareto front disagree, and learns
 * again with each answer. */
#ifndef METAPHI_CLI_INTERACTIVE_H
#define METAPHI_CLI_INTERACTIVE_H

#include "analysis/compare/post_analysis.h"
#include "cli/arguments.h"

/* Replaces `*result`, which has been through run_post_analysis(), until its programs agree or the user stops.
 * Its `added` lists the user's examples. `request` is the request that produced `*result`; the caller keeps
 * its reference. */
bool ask_until_agreed(const Arguments *arguments, const json_t *request, PostAnalysisOptions options,
                      json_t **result, GError **error);

#endif

/* The options and progress output shared by the commands that run the learner. */
#ifndef METAPHI_CLI_LEARNING_H
#define METAPHI_CLI_LEARNING_H

#include "cli/arguments.h"

// clang-format off
#define SEARCH_OPTIONS                                                                                        \
    {"aggregate", OPTION_CHOICE, "sum|max",                                                                   \
     .help = "the cost over the examples (default: sum; max for metaopt/2 and metagolo/2)"},                  \
    {"max-clauses", OPTION_COUNT, "N", .max = 64,                                                            \
     .help = "largest program (default: the task's; else 10, then two more than the first program)"},         \
    {"max-inferences", OPTION_COUNT, "N", .min = 1, .max = 1e15,                                           \
     .help = "inferences after which an example counts as looping (default: from the examples' size)"},             \
    {"timeout", OPTION_REAL, "SECONDS",                                                                       \
     .help = "stop and print the best so far (default: 60 after the first program)"},                         \
    ENCODING_OPTION,                                                                                          \
    {"goal", OPTION_TEXT, "GOAL", .help = "the goal to run in a script"},                                         \
    {"memory", OPTION_BYTES, "SIZE", .min = 1 << 20,                                                        \
     .help = "memory limit of the tables (default: a quarter of RAM, at most 4G)"}
// clang-format on

/* Returns a new request with the operands as `files`, the seed, and the SEARCH_OPTIONS that were given. */
json_t *build_learning_request(const Arguments *arguments, GError **error);

/* If the option `name` was given, adds it to `request` with hyphens replaced by underscores. */
void add_option(json_t *request, const Arguments *arguments, const char *name);

/* Prints the `notes` of `result` as warnings. */
void print_notes(const json_t *result);

/* As send_learner_request(); also shows progress and prints the result's notes as warnings. */
json_t *request_learning(const Arguments *arguments, const char *module, const char *name, json_t *request,
                         GError **error);

/* As request_learning(), on all ranks if the process belongs to an MPI job. Only rank 0 returns. Call it at
 * most once. */
json_t *request_learning_on_ranks(const Arguments *arguments, const char *module, const char *name,
                                  json_t *request, GError **error);

#endif

/* Resolves a heuristic's name to a built-in, a composition, a file or a command, and runs it. Each kind has
 * one HeuristicLoader, listed in heuristic.c. */
#ifndef METAPHI_GRAPH_HEURISTICS_HEURISTIC_H
#define METAPHI_GRAPH_HEURISTICS_HEURISTIC_H

#include "graph/heuristics/problem.h"

typedef struct {
    char *name;
    const GraphProblem *problem;
    /* Fills run->chosen and counts evaluations. May be called in a forked worker. */
    bool (*run)(const void *data, HeuristicRun *run, GError **error);
    void *data;
    GDestroyNotify free_data;
} Heuristic;

/* Initialises `heuristic` from its `name` and `problem`. If the name is of another kind, returns true and
 * leaves heuristic->run null. */
typedef bool HeuristicLoader(Heuristic *heuristic, GError **error);

/* "greedy+leaf+prune": cover rules or one built-in, followed by searches that accept an initial solution. */
HeuristicLoader open_composition;
/* "exec:COMMAND", or the path of an executable file. */
HeuristicLoader open_external_heuristic;
/* "FILE.pl", or "prolog(CLAUSES)". */
HeuristicLoader open_prolog_heuristic;

/* Makes `heuristic` call a loaded Prolog predicate. Takes ownership of `entry_point`, which is {module,
 * entry}. */
void set_prolog_entry_point(Heuristic *heuristic, json_t *entry_point);

/* A null `name` selects the strongest built-in. The caller owns the result. */
Heuristic *heuristic_open(const GraphProblem *problem, const char *name, GError **error);
void heuristic_free(Heuristic *heuristic);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Heuristic, heuristic_free)

/* Splits `list` at the commas outside parentheses and quotes. The caller frees the result. */
char **split_heuristic_names(const char *list);

/* Opens each heuristic in the comma-separated `list`. The returned array owns them. */
GPtrArray *heuristics_open(const GraphProblem *problem, const char *list, GError **error);

/* Runs `heuristic`, validates its solution and sets run->value to the validated value. */
bool heuristic_run(const Heuristic *heuristic, HeuristicRun *run, GError **error);

#endif

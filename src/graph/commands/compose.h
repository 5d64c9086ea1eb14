/* Synthesises a vertex-cover heuristic with the learner. The learner enumerates programs over the graph
 * primitives with the metarules of metaphi_compose.pl; a program's cost Φ is 1 - P_suc against the
 * incumbent. */
#ifndef METAPHI_GRAPH_COMMANDS_COMPOSE_H
#define METAPHI_GRAPH_COMMANDS_COMPOSE_H

#include "graph/heuristics/tournament.h"

typedef struct {
    char *program;  /* the clauses; nullptr if no program beats the incumbent */
    double *scores; /* by trial */
    long evaluated_count, eliminated_count;
} ComposedHeuristic;

/* The comment that precedes the clauses in a heuristic file. */
extern const char composed_file_header[];

/* `incumbent` holds the score to beat on each trial of `benchmark`. The caller frees composed->program and
 * composed->scores. */
bool compose_heuristic(const BenchmarkSet *benchmark, const double *incumbent, int max_clauses,
                       ComposedHeuristic *composed, GError **error);

#endif

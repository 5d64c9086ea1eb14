/* `metaphi solve`: runs one heuristic on one graph and reports the solution. */
#ifndef METAPHI_GRAPH_COMMANDS_SOLVE_H
#define METAPHI_GRAPH_COMMANDS_SOLVE_H

#include "graph/commands/solution_report.h"
#include "graph/heuristics/heuristic.h"
#include "graph/io/read.h"

typedef struct {
    const char *source; /* a file or a generator */
    GraphReadOptions read_options;
    bool complement;
    bool drop_loops; /* a vertex cover need not contain the vertices that have loops */
    HeuristicLimits limits;
    double confidence; /* for min-cut; 0 for the default */
    uint64_t seed;
    SolutionFormats formats;
} SolveRequest;

/* Sets *found to false if there is no solution or the target was missed. */
bool solve_graph_problem(const Heuristic *heuristic, const SolveRequest *request, Report *report, bool *found,
                         GError **error);

#endif

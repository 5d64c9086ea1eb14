/* Reports a finished run: the solution with the input's vertex names, the progress curve and any Pareto
 * front. */
#ifndef METAPHI_GRAPH_COMMANDS_SOLUTION_REPORT_H
#define METAPHI_GRAPH_COMMANDS_SOLUTION_REPORT_H

#include "graph/heuristics/problem.h"
#include "support/report/report.h"

/* The output formats requested. Formatting a solution can take longer than finding it, so the others are
 * skipped. */
typedef struct {
    bool as_json, as_rows;
} SolutionFormats;

void report_solution(Report *report, const char *heuristic, const HeuristicRun *run, double seconds,
                     SolutionFormats formats);

#endif

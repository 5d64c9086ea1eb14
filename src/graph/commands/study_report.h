/* The measurements of `metaphi study`, and their report: a table, a plot and a fitted growth rate. */
#ifndef METAPHI_GRAPH_COMMANDS_STUDY_REPORT_H
#define METAPHI_GRAPH_COMMANDS_STUDY_REPORT_H

#include "graph/commands/study.h"
#include "graph/heuristics/problem.h"

/* A graph family has a parameter k, which determines the optimum, and a size n. A study varies one of
 * them. */
typedef struct {
    const char *name, *title, *parameter;
    const GraphProblem *problem;
    bool varies_size;
    const char *values;
    int fixed;
    const char *candidates;
} StudyDefinition;

typedef struct {
    double evaluations, kernel_evaluation; /* the second is NaN if no kernel was found */
    bool finished, solved;
} StudyRunResult;

/* A cell is one heuristic on one graph. */
typedef struct {
    const StudyDefinition *study;
    const StudyOptions *options;
    int fixed;
    GArray *values;
    GPtrArray *graphs, *heuristics;
    StudyRunResult *results; /* by cell and run */
    GError **error;
    bool failed;
} StudyState;

void report_running_times(Report *report, const StudyState *state);

#endif

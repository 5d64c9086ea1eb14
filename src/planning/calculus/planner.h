/* The entry point of `metaphi plan`: loads a file, searches it and fills a report. An OS process can plan
 * only one file, because its clauses stay loaded. */
#ifndef METAPHI_PLANNING_CALCULUS_PLANNER_H
#define METAPHI_PLANNING_CALCULUS_PLANNER_H

#include "planning/calculus/grid_search.h"
#include "support/report/report.h"

typedef struct {
    const char *path;
    GHashTable *settings;    /* setting name to value; overrides the file's search/1 */
    const char *omega, *par; /* overrides too, or nullptr */
    double timeout;          /* in seconds, or 0 */
    uint64_t seed;
    bool traced, print_trace;
} PlanRequest;

/* Sets *found to true if a complete plan was found. */
bool plan_file(const PlanRequest *request, Report *report, bool *found, GError **error);

#endif

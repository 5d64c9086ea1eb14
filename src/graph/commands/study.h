/* `metaphi study`: measures the running time of the evolutionary algorithms on graph families for which their
 * theory predicts it. */
#ifndef METAPHI_GRAPH_COMMANDS_STUDY_H
#define METAPHI_GRAPH_COMMANDS_STUDY_H

#include "support/report/report.h"
#include "support/util/error.h"

typedef struct {
    const char *name;
    const char *values;     /* values of the varied parameter, or nullptr for the default */
    int fixed;              /* value of the fixed parameter, or 0 for the default */
    const char *candidates; /* nullptr for the default */
    int runs;
    int64_t evaluations; /* the limit for each run */
    uint64_t seed;
    int workers;
} StudyOptions;

bool run_study(const StudyOptions *options, Report *report, GError **error);

#endif

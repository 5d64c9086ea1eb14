/* Runs Metagol_D, Metaopt and Metagol_O on a task or a directory of tasks, each run in a separate process. */
#ifndef METAPHI_ANALYSIS_COMPARE_COMPARISON_H
#define METAPHI_ANALYSIS_COMPARE_COMPARISON_H

#include "analysis/compare/learner_run.h"

typedef struct {
    const json_t *request; /* a learning request; its first file may be a directory of tasks */
    int64_t trials;
    const GArray *examples; /* of int64_t: the numbers of examples to try; empty for the task's own number */
    MeasurementOptions measurement;
    int jobs;
    void (*progress)(size_t done, size_t total, const void *context);
    void *context;
} ComparisonOptions;

/* For a task, returns {task, measure, notes, learners, runs} and the keys that win_analysis.h and trials.h
 * add. For a directory, returns {tasks, skipped, learners}; a task with an error is skipped, unless all tasks
 * have one. After Ctrl-C, some runs are missing. */
json_t *compare_learners(const ComparisonOptions *options, GError **error);

#endif

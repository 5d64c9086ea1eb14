/* Tables and plots of the measures that trials.h computes. */
#ifndef METAPHI_ANALYSIS_COMPARE_TRIALS_REPORT_H
#define METAPHI_ANALYSIS_COMPARE_TRIALS_REPORT_H

#include "support/report/report.h"

/* Adds the table and plots of the trials of `task`, if it has any. */
void report_learning_trials(Report *report, const json_t *task);

/* Adds a table of `groups`, which each have `measures`, with a column for each of `learner_results`. */
void report_measures(Report *report, const char *title, const json_t *groups, const json_t *learner_results);

/* Adds one table of all trials of `tasks` to the HTML report; --csv writes the same rows. */
void report_runs(Report *report, const json_t *tasks);

/* Adds one box plot of `measure` over `runs` for each of `learner_results`. */
void report_box_plots(Report *report, const json_t *learner_results, const json_t *runs,
                      const json_t *measure);

#endif

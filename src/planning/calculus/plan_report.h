/* Builds the report of `metaphi plan`. The process space must still exist, because it formats the actions. */
#ifndef METAPHI_PLANNING_CALCULUS_PLAN_REPORT_H
#define METAPHI_PLANNING_CALCULUS_PLAN_REPORT_H

#include "planning/calculus/grid_search.h"
#include "support/report/report.h"

/* Returns a new object with the keys "status", "complete", "cost", "plan" and "expanded". */
json_t *plan_to_json(ProcessSpace *space, const Plan *plan);

/* `deadlock` is the message for a deadlock that the search met, or nullptr. */
void report_plan(Report *report, ProcessSpace *space, const Plan *plan, const PlanSettings *settings,
                 const char *deadlock);

/* Draws the policy (the contingent plan) of an offline search that has just finished. */
void report_policy(Report *report, ProcessSpace *space, Process *start);

void report_trials(Report *report, const GArray *trials, const PlannerConfig *config);

#endif

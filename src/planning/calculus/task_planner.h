/* `metaphi plan` on a learning task with resource costs. The task is loaded as for learning, and each
 * positive example is then planned instead. */
#ifndef METAPHI_PLANNING_CALCULUS_TASK_PLANNER_H
#define METAPHI_PLANNING_CALCULUS_TASK_PLANNER_H

#include "planning/calculus/planner.h"

/* If a script calls the learner several times, only its first problem is planned. */
bool plan_task(const PlanRequest *request, const PlanSettings *settings, Report *report, bool *found,
               GError **error);

#endif

/* Parses and formats the settings of a kΩ search, as given in a file's search/1 or on the command line. */
#ifndef METAPHI_PLANNING_CALCULUS_SETTINGS_H
#define METAPHI_PLANNING_CALCULUS_SETTINGS_H

#include "planning/calculus/search.h"

#include <jansson.h>

#define METHOD_NAMES "astar|hill-climbing|minimax|expectimax|dynamic-programming|tabu|evolutionary"
#define PLAN_OBJECTIVE_NAMES "solution|search|total|pareto"

/* What is minimised: $3, $2, $3 + w·$2, or the pair ($2, $3). */
typedef enum {
    PLAN_OBJECTIVE_SOLUTION,
    PLAN_OBJECTIVE_SEARCH,
    PLAN_OBJECTIVE_TOTAL,
    PLAN_OBJECTIVE_PARETO
} PlanObjective;

typedef struct {
    PlanSettings search;
    PlanObjective objective;
    double weight; /* w */
} PlannerConfig;

/* Returns the settings of A*, with a budget that fits the memory of a typical machine. */
PlannerConfig get_default_planner_config(void);

/* The nullptr-terminated names that planner_config_set accepts, "method" first. */
extern const char *const plan_setting_names[];

/* Sets one setting from its text. "method" overwrites k, b, n and the flags, so set it first. On failure,
 * *error describes the expected values. */
bool planner_config_set(PlannerConfig *config, const char *name, const char *value, GError **error);

/* Returns text such as "k=1 b=inf n=0 strongcong=1", followed by the enabled flags. The caller frees it. */
char *format_plan_settings(const PlanSettings *settings);

/* Returns the settings as a new JSON object, with null for ∞. */
json_t *plan_settings_to_json(const PlanSettings *settings);

#endif

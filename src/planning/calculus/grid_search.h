/* Grid search over k, b, n and congruence, for the objectives that count the cost of searching ($2, the
 * number of expansions) as well as the cost of the plan ($3). */
#ifndef METAPHI_PLANNING_CALCULUS_GRID_SEARCH_H
#define METAPHI_PLANNING_CALCULUS_GRID_SEARCH_H

#include "planning/calculus/settings.h"

typedef struct {
    PlanSettings settings;
    Plan plan;
    double cost; /* ∞ unless the search finished with a complete plan */
    bool pareto; /* not dominated in ($2, $3), and not equal to an earlier trial */
} SettingsTrial;

/* The settings that the user fixed, which the grid does not vary. */
typedef struct {
    bool depth, beam_width, execution_steps, strong_congruence;
} FixedSettings;

/* Runs the settings of `config`, then every grid point. Returns an array of SettingsTrial, which the caller
 * frees. */
GArray *run_grid_search(ProcessSpace *space, Process *start, const PlannerConfig *config, FixedSettings fixed,
                        GError **error);

/* Returns the best trial under config->objective; for a Pareto set, the trial with the cheapest plan. */
const SettingsTrial *find_best_trial(const GArray *trials, const PlannerConfig *config);

#endif

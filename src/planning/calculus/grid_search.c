#include "planning/calculus/grid_search.h"

#include "support/process/interrupt.h"

#include <math.h>

/* A trial that needs more expansions than a proof of optimality is dominated, so the budget is lowered to
 * that count. This minimum lets small trials finish for the comparison table. */
constexpr int MIN_TRIAL_EXPANSIONS = 20000;

static const uint32_t depths[] = {1, 2, 4, 8, UNBOUNDED}, widths[] = {1, 2, 4, UNBOUNDED};

static bool was_tried(const GArray *trials, const PlanSettings *settings) {
    for (guint index = 0; index < trials->len; index++) {
        const PlanSettings *tried = &g_array_index(trials, SettingsTrial, index).settings;
        if (tried->depth == settings->depth && tried->beam_width == settings->beam_width &&
            tried->execution_steps == settings->execution_steps &&
            tried->strong_congruence == settings->strong_congruence)
            return true;
    }
    return false;
}

static PlanSettings get_grid_point(PlanSettings settings, FixedSettings fixed, size_t point) {
    settings.strong_congruence = fixed.strong_congruence ? settings.strong_congruence : point % 2 == 0;
    settings.execution_steps = fixed.execution_steps ? settings.execution_steps : point / 2 % 2;
    settings.beam_width = fixed.beam_width ? settings.beam_width : widths[point / 4 % G_N_ELEMENTS(widths)];
    settings.depth = fixed.depth ? settings.depth : depths[point / 4 / G_N_ELEMENTS(widths)];
    return settings;
}

static void mark_pareto_set(GArray *trials) {
    SettingsTrial *all = (SettingsTrial *)trials->data;
    for (SettingsTrial *trial = all; trial < all + trials->len; trial++) {
        trial->pareto = trial->cost < INFINITY;
        for (const SettingsTrial *other = all; trial->pareto && other < all + trials->len; other++) {
            bool no_worse = other->cost <= trial->cost + COST_TOLERANCE &&
                            other->plan.expansion_count <= trial->plan.expansion_count;
            bool better = other->cost < trial->cost - COST_TOLERANCE ||
                          other->plan.expansion_count < trial->plan.expansion_count;
            trial->pareto = !(no_worse && (better || other < trial));
        }
    }
}

static void clear_trial(void *trial) {
    plan_clear(&((SettingsTrial *)trial)->plan);
}

GArray *run_grid_search(ProcessSpace *space, Process *start, const PlannerConfig *config, FixedSettings fixed,
                        GError **error) {
    g_autoptr(GArray) trials = g_array_new(false, false, sizeof(SettingsTrial));
    g_array_set_clear_func(trials, clear_trial);
    PlanSettings base = config->search;
    if (base.reinforce) {
        fail(error, "reinf changes the costs that this objective compares; turn one of them off");
        return nullptr;
    }
    for (size_t point = 0; point <= 4 * G_N_ELEMENTS(depths) * G_N_ELEMENTS(widths); point++) {
        PlanSettings settings = point ? get_grid_point(base, fixed, point - 1) : base;
        if (was_tried(trials, &settings))
            continue;
        Plan plan;
        bool searched = search_plan(space, start, &settings, nullptr, &plan, error);
        bool finished = plan.complete && plan.status != PLAN_STOPPED;
        g_array_append_val(trials, ((SettingsTrial){settings, plan, finished ? plan.cost : INFINITY, false}));
        if (!searched)
            return nullptr;
        if (plan.status == PLAN_OPTIMAL)
            base.budget = MIN(base.budget, MAX(plan.expansion_count, MIN_TRIAL_EXPANSIONS));
        if (is_interrupt_pending() || space->halted ||
            (base.deadline > 0 && get_monotonic_seconds() > base.deadline))
            break;
    }
    mark_pareto_set(trials);
    return g_steal_pointer(&trials);
}

static double compute_objective(const SettingsTrial *trial, const PlannerConfig *config) {
    if (config->objective == PLAN_OBJECTIVE_SEARCH)
        return (double)trial->plan.expansion_count;
    return trial->cost + (config->objective == PLAN_OBJECTIVE_TOTAL
                              ? config->weight * (double)trial->plan.expansion_count
                              : 0);
}

const SettingsTrial *find_best_trial(const GArray *trials, const PlannerConfig *config) {
    const SettingsTrial *all = (SettingsTrial *)trials->data, *best = all;
    for (const SettingsTrial *trial = all; trial < all + trials->len; trial++)
        if (trial->pareto &&
            (!best->pareto || compute_objective(trial, config) < compute_objective(best, config)))
            best = trial;
    return best;
}

/* Checks the kΩ search against brute force on random systems of definitions. The oracle unfolds the
 * definitions directly, and shares only the data types with the search. */
#include "harness/suite.h"
#include "planning/calculus/grid_search.h"
#include "support/stats/random.h"

#include <math.h>

constexpr int MAX_CALLS = 9;
constexpr int SYSTEM_COUNT = 400;

typedef struct {
    bool cycles, negative_costs, branching, chance, zero_cost_cycles;
} SystemFeatures;

typedef struct {
    ProcessSpace space;
    SystemFeatures features;
    Random random;
    uint32_t count;
    ProcessCall *calls[MAX_CALLS];
    Process *bodies[MAX_CALLS];
    double values[MAX_CALLS];
} RandomSystem;

static Process *expand_call(ProcessSpace *space, ProcessCall *call) {
    return ((RandomSystem *)space)->bodies[call->process.label - 1];
}

static char *format_process(ProcessSpace *space G_GNUC_UNUSED, const Process *process) {
    return g_strdup_printf("p%d", (int)process->label);
}

static Process *make_random_action(RandomSystem *system, int minimum) {
    return action_new(&system->space, 1, minimum + (int)random_below(&system->random, 9), 1);
}

static Process *make_random_process(RandomSystem *system, uint32_t owner, int depth) {
    Random *random = &system->random;
    uint32_t first = system->features.cycles ? 0 : owner + 1;
    if (depth == 0 || random_bernoulli(random, 0.2)) {
        if (first == system->count || random_bernoulli(random, 0.3))
            return random_bernoulli(random, 0.1)
                       ? process_new(&system->space, PROCESS_MIN, 0)
                       : make_random_action(system, system->features.negative_costs ? -4 : 0);
        Process *call = &system->calls[first + random_below(random, system->count - first)]->process;
        if (system->features.zero_cost_cycles && random_bernoulli(random, 0.5))
            return call;
        return process_new_sequence(
            &system->space, make_random_action(system, system->features.negative_costs ? -4 : 1), call);
    }
    ProcessKind kinds[] = {PROCESS_MIN,      PROCESS_MIN,      PROCESS_MAX,
                           PROCESS_SEQUENCE, PROCESS_PARALLEL, PROCESS_CHOICE};
    ProcessKind kind =
        kinds[system->features.branching ? random_below(random, 5 + system->features.chance) : 0];
    uint32_t count = kind == PROCESS_MIN ? 1 + random_below(random, 3) : 2;
    Process *process = process_new(&system->space, kind, count);
    for (uint32_t index = 0; index < count; index++)
        process_set_operand(process, index, make_random_process(system, owner, depth - 1),
                            kind == PROCESS_CHOICE ? 0.25 + 0.5 * index : 1);
    return process;
}

static double evaluate_directly(const RandomSystem *system, const Process *process) {
    if (process->kind == PROCESS_ACTION)
        return process->cost;
    if (process->kind == PROCESS_CALL)
        return system->values[process->label - 1];
    double minimum = INFINITY, maximum = -INFINITY, sum = 0;
    for (uint32_t index = 0; index < process->count; index++) {
        double value = evaluate_directly(system, process->operands[index].process);
        minimum = fmin(minimum, value);
        maximum = fmax(maximum, value);
        sum += process->operands[index].weight * value;
    }
    return process->kind == PROCESS_MIN                                        ? minimum
           : process->kind == PROCESS_MAX || process->kind == PROCESS_PARALLEL ? maximum
                                                                               : sum;
}

/* An optimal plan never visits a call twice, except through a chance node. In that case every cycle has a
 * positive cost, so value iteration from 0 converges upwards; values[0] is NaN if it has not converged. */
static void solve_by_unfolding(RandomSystem *system) {
    bool retries = system->features.cycles && system->features.chance;
    for (uint32_t call = 0; call < system->count; call++)
        system->values[call] = retries ? 0 : INFINITY;
    double change = 0;
    for (int level = 0; level < (retries ? 1500 : MAX_CALLS + 1); level++) {
        double before = system->values[0];
        for (uint32_t call = 0; call < system->count; call++)
            system->values[call] = evaluate_directly(system, system->bodies[call]);
        change = before == system->values[0] ? 0 : system->values[0] - before;
    }
    if (retries && change > 1e-10)
        system->values[0] = NAN;
}

static RandomSystem *system_new(uint64_t seed, SystemFeatures features, bool has_estimates) {
    RandomSystem *system = g_new(RandomSystem, 1);
    *system = (RandomSystem){{expand_call, format_process, .has_estimates = has_estimates,
                              .may_have_negative_costs = features.negative_costs,
                              .has_negative_costs = features.negative_costs},
                             features,
                             .random = random_stream(seed, 0)};
    system->count = 2 + random_below(&system->random, MAX_CALLS - 1);
    for (uint32_t call = 0; call < system->count; call++)
        system->calls[call] = call_new(&system->space, call + 1, 0);
    for (uint32_t call = 0; call < system->count; call++)
        system->bodies[call] = make_random_process(system, call, 3);
    solve_by_unfolding(system);
    /* Admissible but inconsistent estimates. */
    for (uint32_t call = 1; has_estimates && call < system->count; call++)
        system->calls[call]->estimate =
            fmax(features.cycles && features.branching ? 0 : -INFINITY,
                 fmin(system->values[call], 50) - (double)random_below(&system->random, 6));
    return system;
}

static void system_free(RandomSystem *system) {
    arena_clear(&system->space.arena);
    g_free(system);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RandomSystem, system_free)

static PlanSettings make_settings(uint32_t depth, uint32_t beam_width, uint32_t execution_steps,
                                  bool strong_congruence) {
    return (PlanSettings){depth,          beam_width, execution_steps, strong_congruence, .generations = 5,
                          .budget = 2000, .seed = 1};
}

static Plan solve_system(RandomSystem *system, PlanSettings settings) {
    Plan plan;
    g_autoptr(GError) error = nullptr;
    ck_assert_msg(search_plan(&system->space, &system->calls[0]->process, &settings, nullptr, &plan, &error),
                  "%s", error->message);
    return plan;
}

static bool is_close(double one, double other) {
    return one == other || fabs(one - other) < 1e-6;
}

static double sum_action_costs(const Plan *plan) {
    double sum = 0;
    for (guint index = 0; index < plan->actions->len; index++)
        sum += ((Process *)plan->actions->pdata[index])->cost;
    return sum;
}

static void expect_optimum(SystemFeatures features, bool has_estimates, PlanSettings settings) {
    int solvable = 0;
    for (uint64_t seed = 0; seed < SYSTEM_COUNT; seed++) {
        g_autoptr(RandomSystem) system = system_new(seed, features, has_estimates);
        double optimum = system->values[0];
        g_auto(Plan) plan = solve_system(system, settings);
        bool correct = isnan(optimum)
                           ? plan.cost > 20
                           : is_close(plan.cost, optimum) && plan.complete == (optimum < INFINITY) &&
                                 plan.status == (plan.complete ? PLAN_OPTIMAL : PLAN_BLOCKED);
        correct &=
            !plan.complete || plan.is_contingent || (!plan.truncated && is_close(plan.actual_cost, optimum));
        correct &= !plan.complete || features.branching || is_close(sum_action_costs(&plan), optimum);
        if (!correct)
            ck_abort_msg("system %d: cost %g, actual cost %g, status %d, but the optimum is %g", (int)seed,
                         plan.cost, plan.actual_cost, plan.status, optimum);
        solvable += plan.complete;
    }
    ck_assert_int_gt(solvable, SYSTEM_COUNT / 4);
}

static const SystemFeatures feature_sets[] = {
    {0},
    {.negative_costs = true},
    {.branching = true, .chance = true},
    {.branching = true, .chance = true, .negative_costs = true},
    {.cycles = true, .zero_cost_cycles = true},
    {.cycles = true, .zero_cost_cycles = true, .branching = true},
    {.cycles = true, .branching = true, .chance = true},
};

START_TEST(unbounded_depth_finds_the_optimum) {
    for (size_t features = 0; features < G_N_ELEMENTS(feature_sets); features++)
        expect_optimum(feature_sets[features], false, make_settings(UNBOUNDED, UNBOUNDED, 0, features % 2));
}
END_TEST

START_TEST(strong_offline_search_finds_the_optimum_at_any_depth) {
    for (size_t features = 0; features < G_N_ELEMENTS(feature_sets); features++)
        for (int variant = 0; variant < 4; variant++)
            expect_optimum(feature_sets[features], variant % 2,
                           make_settings(1 + variant / 2 * 2, UNBOUNDED, 0, true));
}
END_TEST

START_TEST(online_search_with_unbounded_lookahead_reports_the_expected_optimum) {
    for (size_t features = 0; !feature_sets[features].cycles; features++)
        expect_optimum(feature_sets[features], false,
                       make_settings(UNBOUNDED, UNBOUNDED, 1 + features % 2, true));
}
END_TEST

START_TEST(bounded_searches_never_undercut_or_falsely_claim_the_optimum) {
    int losses[4] = {0};
    PlanSettings variants[] = {make_settings(2, 1, 0, true), make_settings(1, UNBOUNDED, 1, true),
                               make_settings(1, UNBOUNDED, 0, false), make_settings(1, 2, 0, true)};
    variants[3].evolve = true;
    variants[3].generations = 1;
    for (uint64_t seed = 0; seed < SYSTEM_COUNT; seed++) {
        g_autoptr(RandomSystem) system =
            system_new(seed, (SystemFeatures){.cycles = seed % 2, .zero_cost_cycles = true}, true);
        for (int variant = 0; variant < 4; variant++) {
            g_auto(Plan) plan = solve_system(system, variants[variant]);
            bool lost = plan.complete && plan.cost > system->values[0];
            if (plan.complete && (plan.cost < system->values[0] || plan.cost != sum_action_costs(&plan) ||
                                  (lost && plan.status == PLAN_OPTIMAL)))
                ck_abort_msg("system %d, variant %d: cost %g", (int)seed, variant, plan.cost);
            losses[variant] += lost;
        }
    }
    for (int variant = 0; variant < 4; variant++)
        ck_assert_int_gt(losses[variant], 0);
}
END_TEST

START_TEST(a_larger_budget_never_worsens_the_best_complete_plan) {
    int improvements = 0;
    for (uint64_t seed = 0; seed < SYSTEM_COUNT; seed++) {
        g_autoptr(RandomSystem) system = system_new(seed, feature_sets[seed % 6], seed / 6 % 2);
        PlanSettings settings = make_settings(seed / 12 % 2 ? UNBOUNDED : 1, UNBOUNDED, 0, true);
        double best = INFINITY;
        for (settings.budget = 1; settings.budget <= MAX_CALLS; settings.budget++) {
            g_auto(Plan) plan = solve_system(system, settings);
            double cost = plan.complete ? plan.cost : INFINITY;
            if (cost > best + 1e-9 || plan.expansion_count > settings.budget)
                ck_abort_msg("system %d, budget %d: %g after %g", (int)seed, (int)settings.budget, cost,
                             best);
            improvements += best < INFINITY && cost < best;
            best = cost;
        }
        ck_assert(is_close(best, system->values[0]));
    }
    ck_assert_int_gt(improvements, 0);
}
END_TEST

START_TEST(a_search_is_independent_of_earlier_searches) {
    for (uint64_t seed = 0; seed < SYSTEM_COUNT; seed++) {
        SystemFeatures features = {.cycles = true, .zero_cost_cycles = true};
        g_autoptr(RandomSystem) used = system_new(seed, features, false);
        g_autoptr(RandomSystem) fresh = system_new(seed, features, false);
        g_auto(Plan) first = solve_system(used, make_settings(1, UNBOUNDED, 0, true));
        g_auto(Plan) second = solve_system(used, make_settings(1, UNBOUNDED, seed % 2, false));
        g_auto(Plan) only = solve_system(fresh, make_settings(1, UNBOUNDED, seed % 2, false));
        if (second.cost != only.cost || second.expansion_count != only.expansion_count)
            ck_abort_msg("system %d: cost %g, but %g on its own", (int)seed, second.cost, only.cost);
    }
}
END_TEST

START_TEST(total_optimisation_finds_the_minimum_over_the_grid) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        g_autoptr(RandomSystem) system = system_new(seed, (SystemFeatures){0}, true);
        PlannerConfig config = {make_settings(1, UNBOUNDED, 0, true), PLAN_OBJECTIVE_TOTAL, 1.5};
        g_autoptr(GArray) trials =
            run_grid_search(&system->space, &system->calls[0]->process, &config, (FixedSettings){0}, nullptr);
        ck_assert_uint_eq(trials->len, 80);
        double minimum = INFINITY;
        for (guint index = 0; index < trials->len; index++) {
            g_auto(Plan) plan = solve_system(system, g_array_index(trials, SettingsTrial, index).settings);
            minimum = plan.complete ? fmin(minimum, plan.cost + 1.5 * (double)plan.expansion_count) : minimum;
        }
        const SettingsTrial *best = find_best_trial(trials, &config);
        ck_assert(is_close(best->cost + 1.5 * (double)best->plan.expansion_count, minimum));
        config.objective = PLAN_OBJECTIVE_PARETO;
        ck_assert(is_close(find_best_trial(trials, &config)->cost, system->values[0]));
    }
}
END_TEST

SUITE(komega, a_search_is_independent_of_earlier_searches, unbounded_depth_finds_the_optimum,
      strong_offline_search_finds_the_optimum_at_any_depth,
      online_search_with_unbounded_lookahead_reports_the_expected_optimum,
      bounded_searches_never_undercut_or_falsely_claim_the_optimum,
      a_larger_budget_never_worsens_the_best_complete_plan,
      total_optimisation_finds_the_minimum_over_the_grid)

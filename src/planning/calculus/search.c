#include "planning/calculus/search_internal.h"

#include "support/process/interrupt.h"

#include <math.h>

/* Once examination takes this many ticks per expansion, select expands extra calls to amortise it. */
constexpr int TICKS_PER_EXPANSION = 32;
constexpr int MIN_AMORTISED_TICKS = 2000;

/* With `adaptive`, a round's quota is this fraction of the budget, up to MAX_ROUND_QUOTA expansions. */
constexpr int ROUND_QUOTAS_PER_BUDGET = 20;
constexpr int MAX_ROUND_QUOTA = 1000;

/* If a negative cost may follow an expensive prefix, this many extra expansions search for one. */
constexpr int NEGATIVE_COST_EXPANSIONS = 20000;

/* Well below the wrap-around of uint32_t. A search uses a few epochs per expansion. */
constexpr int MAX_EPOCHS = INT32_MAX;

void reset_expansions(PlanSearch *search) {
    search->expansion_epoch = new_epoch(search);
    set_evaluation_mode(search, EVALUATE_OPTIMISTIC);
}

bool is_timed_out(const PlanSearch *search) {
    return is_interrupt_pending() ||
           (search->settings.deadline > 0 && get_monotonic_seconds() > search->settings.deadline);
}

bool check_budget(PlanSearch *search) {
    search->stopped |= search->plan->expansion_count >= search->settings.budget || search->space->halted ||
                       search->space->epoch_count > MAX_EPOCHS || is_timed_out(search);
    return should_stop(search);
}

static void update_limits(PlanSearch *search) {
    PlanSettings *settings = &search->settings;
    uint64_t quota = CLAMP(settings->budget / ROUND_QUOTAS_PER_BUDGET, 1, MAX_ROUND_QUOTA);
    if (search->plan->expansion_count - search->round_start > quota) {
        settings->depth = MAX(1, MIN(settings->depth, quota) / 2);
        settings->beam_width = MAX(2, MIN(settings->beam_width, search->max_branching)) - 1;
    } else {
        settings->depth += settings->depth < UNBOUNDED - 1;
        settings->beam_width += settings->beam_width < search->max_branching;
    }
}

void end_round(PlanSearch *search) {
    search->plan->rounds++;
    if (search->observer && search->observer->needs_costs) {
        bool used_estimate = search->used_estimate;
        uint64_t tick_count = search->tick_count;
        examine_process(search, search->root);
        search->used_estimate = used_estimate;
        search->tick_count = tick_count;
        search->observer->expansion_epoch = search->expansion_epoch;
    }
    notify_observer(search, SEARCH_EVENT_EXAMINED, search->root);
    if (search->settings.adaptive && !search->settings.evolve)
        update_limits(search);
    search->round_start = search->plan->expansion_count;
}

/* With shared calls, one expansion can change the cost of the whole graph. The extra expansions keep the
 * examination time proportional to the expansion count. They are used only where they cannot change the
 * result. */
bool expand_best_plan(PlanSearch *search, Process *process) {
    g_autoptr(GPtrArray) leaves = g_ptr_array_new();
    collect_leaves(search, process, new_epoch(search), false, leaves);
    if (!leaves->len)
        return false;
    bool should_amortise =
        search->tick_count > MIN_AMORTISED_TICKS && search->settings.beam_width == UNBOUNDED;
    select_calls(search, (Process **)leaves->pdata, leaves->len, search->settings.depth,
                 should_amortise ? search->tick_count / TICKS_PER_EXPANSION : 0);
    search->tick_count = 0;
    return true;
}

/* Once the worse alternatives are pruned the leaves no longer compete, so each gets its own rounds, in plan
 * order. */
static void search_and_commit(PlanSearch *search) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_autoptr(GPtrArray) leaves = g_ptr_array_new();
    uint32_t committed = new_epoch(search);
    g_ptr_array_add(pending, search->root);
    while (pending->len && !should_stop(search)) {
        Process *leaf = g_ptr_array_steal_index(pending, pending->len - 1);
        if (as_call(leaf) && as_call(leaf)->visited_epoch == committed)
            continue;
        select_calls(search, &leaf, 1, search->settings.depth, 0);
        if (should_stop(search) || examine_process(search, leaf) == INFINITY)
            break;
        end_round(search);
        collect_leaves(search, leaf, committed, true, leaves);
        while (leaves->len)
            g_ptr_array_add(pending, g_ptr_array_steal_index(leaves, leaves->len - 1));
    }
}

double find_best_complete_plan(PlanSearch *search) {
    set_evaluation_mode(search, EVALUATE_COMPLETE);
    return examine_process(search, search->root);
}

/* Without estimates an unexpanded call counts as 0, which is inadmissible if costs can be negative. So the
 * search continues past its answer: briefly, or exhaustively once a negative cost is known. Returns false if
 * an unexplored cost may still be negative. */
static bool search_for_negative_costs(PlanSearch *search) {
    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    collect_calls(search, search->root, calls);
    SearchObserver *observer = g_steal_pointer(&search->observer);
    uint64_t budget = search->settings.budget, expansion_count = search->plan->expansion_count;
    search->settings.budget = MIN(budget, expansion_count + NEGATIVE_COST_EXPANSIONS);
    select_calls(search, (Process **)calls->pdata, calls->len, UNBOUNDED, 0);
    search->settings.budget = budget;
    bool exhausted = !search->stopped;
    search->stopped = false;
    if (search->space->has_negative_costs) {
        select_calls(search, (Process **)calls->pdata, calls->len, UNBOUNDED, 0);
        search->plan->cost = find_best_complete_plan(search);
    } else {
        search->plan->expansion_count = expansion_count;
    }
    search->observer = observer;
    return exhausted || search->space->has_negative_costs;
}

static void search_offline(PlanSearch *search) {
    const PlanSettings *settings = &search->settings;
    ProcessSpace *space = search->space;
    Plan *plan = search->plan;
    bool exact = false;
    if (settings->evolve) {
        evolve_plans(search);
        plan->cost = find_best_complete_plan(search);
    } else if (settings->strong_congruence && settings->depth != UNBOUNDED) {
        plan->cost = search_best_first(search);
        if (space->may_have_negative_costs && !space->has_estimates && plan->cost < INFINITY &&
            !should_stop(search))
            plan->assumes_nonnegative_costs = !search_for_negative_costs(search);
        exact = !plan->assumes_nonnegative_costs;
    } else {
        search_and_commit(search);
        exact = !search->used_estimate;
        plan->cost = find_best_complete_plan(search);
    }
    if (search->stopped)
        plan->cost = find_best_complete_plan(search);
    plan->complete = plan->cost < INFINITY;
    if (search->stopped && !plan->complete) {
        set_evaluation_mode(search, EVALUATE_OPTIMISTIC);
        plan->cost = examine_process(search, search->root);
    }
    plan->status = search->stopped                 ? PLAN_STOPPED
                   : !plan->complete               ? PLAN_BLOCKED
                   : exact && !search->beam_pruned ? PLAN_OPTIMAL
                                                   : PLAN_FOUND;
}

static void run_episode(PlanSearch *search, Process *start) {
    Plan *plan = search->plan;
    search->root = start;
    search->used_estimate = search->beam_pruned = false;
    plan->is_contingent = plan->truncated = plan->assumes_nonnegative_costs = false;
    g_ptr_array_set_size(plan->actions, 0);
    reset_expansions(search);
    if (!search->settings.execution_steps)
        search_offline(search);
    if (search->settings.execution_steps || plan->cost < INFINITY)
        execute_plan(search);
    if (search->settings.episodes > 1 && plan->complete)
        g_array_append_val(plan->history, plan->actual_cost);
}

bool search_plan(ProcessSpace *space, Process *start, const PlanSettings *settings, SearchObserver *observer,
                 Plan *plan, GError **error) {
    *plan = (Plan){.actions = g_ptr_array_new(), .history = g_array_new(false, false, sizeof(double))};
    PlanSearch search = {.space = space,
                         .settings = *settings,
                         .observer = observer,
                         .plan = plan,
                         .random = random_stream(settings->seed, 0),
                         .queue = g_array_new(false, false, sizeof(QueuedCall)),
                         .dfs_stack = g_array_new(false, false, sizeof(TarjanFrame)),
                         .callees = g_ptr_array_new(),
                         .component = g_ptr_array_new()};
    uint32_t episodes = 0;
    do
        run_episode(&search, start);
    while (++episodes < settings->episodes && !check_budget(&search));
    g_array_unref(search.queue);
    g_array_unref(search.dfs_stack);
    g_ptr_array_unref(search.callees);
    g_ptr_array_unref(search.component);
    if (!space->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&space->error));
    return false;
}

void plan_clear(Plan *plan) {
    g_clear_pointer(&plan->actions, g_ptr_array_unref);
    g_clear_pointer(&plan->history, g_array_unref);
}

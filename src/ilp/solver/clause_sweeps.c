#include "ilp/solver/clause_sweeps.h"

#include "ilp/solver/scheduler.h"
#include "ilp/strategy/set_cover/set_cover.h"

void clause_sweeps_init(ClauseSweeps *sweeps, Solver *solver) {
    *sweeps = (ClauseSweeps){solver, {.clause_size = 1}, {.clause_size = 1}, 0, INT_MAX, INT_MAX, INT_MAX};
}

/* Takes `sweep` one clause size further, unless the iteration is cut short or must be repeated. */
static void advance_sweep(ClauseSweeps *sweeps, Sweep *sweep, Iteration iteration) {
    SearchContext *context = sweeps->solver->context;
    bool is_light = sweep == &sweeps->light;
    int64_t start = context_get_ticks(context);
    iteration.clause_size = sweep->clause_size + 1;
    iteration.variant = !is_light                                ? SET_COVER_FULL
                        : sweep->tick_count > STRICT_SWEEP_TICKS ? SET_COVER_STRICT
                                                                 : SET_COVER_LIGHT;
    memo_update_assumptions(&context->memo);
    SearchStatus status = run_iteration(sweeps->solver, STRATEGY_SET_COVER, iteration);
    bool is_complete = !context->is_over && !memo_update_assumptions(&context->memo);
    iteration.tick_limit = 0;
    context_begin_iteration(context, iteration);
    CoverageGaps gaps = set_cover_finish_iteration(sweeps->solver->strategies[STRATEGY_SET_COVER]);
    sweep->tick_count += context_get_ticks(context) - start;
    sweeps->min_undecided_size = MIN(sweeps->min_undecided_size, gaps.min_undecided_size);
    sweeps->min_cut_off_size =
        MIN(sweeps->min_cut_off_size,
            MIN(gaps.min_cut_off_size, status.limit_hit ? iteration.clause_size : INT_MAX));
    if (!is_complete)
        return;
    bool has_skipped = gaps.has_skipped || status.has_abandoned_run || iteration.variant == SET_COVER_STRICT;
    bool was_level = sweeps->full.clause_size == sweep->clause_size;
    sweep->is_finished = ++sweep->clause_size > context->problem->modes->max_body || !gaps.can_grow;
    if (is_light && was_level && !has_skipped)
        sweeps->full = (Sweep){sweep->clause_size, sweep->is_finished, sweeps->full.tick_count};
    if (!is_light && has_skipped)
        sweeps->min_skipped_size = MIN(sweeps->min_skipped_size, sweep->clause_size);
}

/* Every clause terminates unless its background does not, so the inference limit is never lowered. */
static void raise_inference_limit(ClauseSweeps *sweeps, int64_t limit) {
    if (limit > sweeps->inference_limit && sweeps->min_cut_off_size < INT_MAX) {
        sweeps->full = (Sweep){MIN(sweeps->full.clause_size, sweeps->min_cut_off_size - 1),
                               .tick_count = sweeps->full.tick_count};
        sweeps->min_cut_off_size = INT_MAX;
    }
    sweeps->inference_limit = MAX(sweeps->inference_limit, limit);
}

void clause_sweeps_advance(ClauseSweeps *sweeps, Iteration iteration, int clause_size) {
    SearchContext *context = sweeps->solver->context;
    Sweep *full = &sweeps->full, *light = &sweeps->light;
    int64_t tick_limit = iteration.tick_limit;
    raise_inference_limit(sweeps,
                          MAX(context->limit.maximum, MAX(iteration.inference_limit, iteration.retry_limit)));
    iteration.inference_limit = sweeps->inference_limit;
    iteration.is_limit_fixed = true;
    iteration.has_reduced_step_limit = false;
    context_begin_iteration(context, iteration);
    while (!full->is_finished && full->clause_size < clause_size && context_get_ticks(context) < tick_limit &&
           !context->is_over) {
        light->clause_size = MAX(light->clause_size, full->clause_size);
        bool is_light = !light->is_finished &&
                        (light->clause_size == full->clause_size || light->tick_count <= full->tick_count);
        iteration.tick_limit = is_light || light->is_finished
                                   ? tick_limit
                                   : MIN(tick_limit, context_get_ticks(context) + light->tick_count);
        advance_sweep(sweeps, is_light ? light : full, iteration);
    }
}

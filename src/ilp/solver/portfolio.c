#include "ilp/solver/portfolio.h"

#include "ilp/solver/scheduler.h"
#include "ilp/solver/size_range.h"
#include "ilp/strategy/set_cover/set_cover.h"

constexpr int64_t NO_TICK_LIMIT = INT64_MAX / 2;

void portfolio_init(Portfolio *portfolio, Solver *solver) {
    *portfolio = (Portfolio){.solver = solver};
    clause_sweeps_init(&portfolio->sweeps, solver);
}

/* Returns the observations whose absence the pruning rules of the problem's space rely on. */
static uint8_t get_relevant_observations(const Problem *problem, int size) {
    return problem->modes                                                 ? UINT8_MAX
           : problem->objective.measure == MEASURE_INFERENCES && size > 1 ? OBSERVED_MULTIPLE_ANSWERS
                                                                          : 0;
}

/* Repeats the iteration while the background does something that the pruning had assumed it would not. */
static SearchStatus run_top_down(Solver *solver, Iteration iteration) {
    SearchContext *context = solver->context;
    SearchStatus status = {0};
    memo_update_assumptions(&context->memo);
    do {
        status = merge_statuses(status, run_iteration(solver, STRATEGY_TOP_DOWN, iteration));
        iteration.inference_limit = status.inference_limit;
    } while (!context->is_over && memo_update_assumptions(&context->memo) &
                                      get_relevant_observations(context->problem, iteration.size));
    return status;
}

/* Searches a restricted mode space at the iteration's size, and then at larger sizes for as long as the
 * unrestricted iteration is likely to take. Returns the inference limit, which it may have lowered. */
static int64_t run_ahead(Portfolio *portfolio, int variant, Iteration iteration) {
    const SearchContext *context = portfolio->solver->context;
    int *searched_size = &portfolio->searched_sizes[variant], size = iteration.size;
    int64_t tick_limit =
        context_get_ticks(context) + TICK_GROWTH_PER_LITERAL * portfolio->last_tick_count + 1;
    iteration.variant = variant;
    for (*searched_size = MAX(*searched_size, size - 1); is_size_open(context, *searched_size + 1);
         ++*searched_size) {
        iteration.size = *searched_size + 1;
        iteration.tick_limit = iteration.size > size ? tick_limit : 0;
        SearchStatus status = run_top_down(portfolio->solver, iteration);
        iteration.inference_limit = status.inference_limit;
        if (status.is_incomplete)
            break;
    }
    return iteration.inference_limit;
}

/* Under an objective other than size, a cover that is not the shortest may be the cheapest. */
static bool does_cover_decide(const Portfolio *portfolio, int size) {
    const SearchContext *context = portfolio->solver->context;
    CoverBounds bounds = set_cover_get_bounds(portfolio->solver->strategies[STRATEGY_SET_COVER]);
    return size < portfolio->sweeps.min_undecided_size &&
           ((!context->problem->is_noisy && size < bounds.lower_bound) ||
            (context->problem->objective.is_size && context->settings.solution_count <= 1 &&
             bounds.lower_bound == bounds.length));
}

/* Returns true, and sets *status, if the set cover has decided the iteration. Where recursion or invention is
 * allowed it cannot, and gets only a share of the ticks. */
static bool run_set_cover(Portfolio *portfolio, Iteration iteration, SearchStatus *status) {
    const SearchContext *context = portfolio->solver->context;
    const Modes *modes = context->problem->modes;
    ClauseSweeps *sweeps = &portfolio->sweeps;
    bool spans_space = !modes->recursion && !modes->max_inventions;
    int64_t now = context_get_ticks(context);
    int64_t share = SET_COVER_FIRST_TICKS + now / SET_COVER_SHARE_DIVISOR - sweeps->full.tick_count -
                    sweeps->light.tick_count;
    int clause_size = spans_space && context->problem->is_noisy ? INT_MAX : iteration.size;
    iteration.tick_limit = MIN(iteration.tick_limit ? iteration.tick_limit : NO_TICK_LIMIT,
                               spans_space ? NO_TICK_LIMIT : now + MAX(share, 0));
    clause_sweeps_advance(sweeps, iteration, clause_size);
    bool is_swept = sweeps->full.is_finished || sweeps->full.clause_size >= clause_size;
    *status = (SearchStatus){!is_swept && !context->is_solved, iteration.size >= sweeps->min_cut_off_size,
                             iteration.size >= sweeps->min_skipped_size,
                             .inference_limit = iteration.inference_limit};
    return spans_space && (!is_swept || does_cover_decide(portfolio, iteration.size));
}

SearchStatus portfolio_search(Portfolio *portfolio, Iteration iteration) {
    Solver *solver = portfolio->solver;
    const Modes *modes = solver->context->problem->modes;
    SearchStatus status = {.inference_limit = iteration.inference_limit};
    if (modes && iteration.is_tabled && !modes->tabling)
        return status;
    if (!modes || iteration.is_tabled || !iteration.size)
        return run_top_down(solver, iteration);
    if (solver->strategies[STRATEGY_SET_COVER] && run_set_cover(portfolio, iteration, &status))
        return status;
    for (int variant = MODES_UNRESTRICTED + 1;
         modes->max_inventions && !iteration.tick_limit && variant < MODES_VARIANT_COUNT; variant++)
        iteration.inference_limit = run_ahead(portfolio, variant, iteration);
    int64_t start = context_get_ticks(solver->context);
    status = run_top_down(solver, iteration);
    portfolio->last_tick_count = context_get_ticks(solver->context) - start;
    return status;
}

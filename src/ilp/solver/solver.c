#include "ilp/solver/solver.h"

#include "ilp/space/metarule_space.h"
#include "ilp/space/mode_space.h"
#include "ilp/strategy/set_cover/set_cover.h"

Solver *solver_new(const Problem *problem, Settings settings) {
    Solver *solver = g_new0(Solver, 1);
    SearchContext *context = solver->context = context_new(problem, settings);
    checker_init(&solver->checker, context);
    cursor_init(&solver->cursor, context);
    solver->levels = problem->modes ? level_stack_new(context) : nullptr;
    HypothesisSpace *space =
        problem->modes ? mode_space_new(context, solver->levels) : metarule_space_new(context);
    solver->strategies[STRATEGY_TOP_DOWN] = top_down_new(space, &solver->checker, &solver->cursor);
    if (problem->modes && problem->modes->is_separable && is_rule_enabled(problem, RULE_SET_COVER))
        solver->strategies[STRATEGY_SET_COVER] =
            set_cover_new(solver->levels, &solver->checker, &solver->cursor);
    solver->subproblem_times = g_array_new(false, false, sizeof(SubproblemTime));
    return solver;
}

void solver_free(Solver *solver) {
    for (int index = 0; index < STRATEGY_COUNT; index++)
        if (solver->strategies[index])
            solver->strategies[index]->free(solver->strategies[index]);
    g_clear_pointer(&solver->levels, level_stack_free);
    g_clear_pointer(&solver->partial.program, g_bytes_unref);
    g_array_unref(solver->subproblem_times);
    g_free(solver->state_positions);
    cursor_clear(&solver->cursor);
    checker_clear(&solver->checker);
    context_free(solver->context);
    g_free(solver);
}

void solver_set_workers(Solver *solver, WorkerPool *workers) {
    solver->workers = workers;
    solver->state_positions = g_new0(size_t, workers->size);
}

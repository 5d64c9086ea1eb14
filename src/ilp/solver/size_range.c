#include "ilp/solver/size_range.h"

int get_max_size(const SearchContext *context) {
    const Modes *modes = context->problem->modes;
    if (context->settings.max_size >= 0)
        return context->settings.max_size;
    if (!pareto_front_get_best(&context->front) || context->problem->is_noisy)
        return modes ? modes->max_literals : DEFAULT_FIRST_SIZE;
    return MIN(pareto_front_get_min_size(&context->front) +
                   (modes ? DEFAULT_EXTRA_LITERALS : DEFAULT_EXTRA_CLAUSES),
               MAX_CLAUSES);
}

bool could_improve(const SearchContext *context, int size) {
    const Objective *objective = &context->problem->objective;
    if (context->problem->is_noisy)
        return context_get_max_errors(context, size) >= 0;
    Score bound = pareto_front_get_bound(&context->front, size);
    if (objective->is_size)
        return size < bound.cost;
    return objective_is_opaque(objective) || bound.cost > get_program_lower_bound(&context->bounds) ||
           bound.tie_key;
}

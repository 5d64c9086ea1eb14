#include "ilp/space/pruning_rule.h"

const PruningRule *const PRUNING_RULES[] = {
#define PRUNING_RULE(name) &name##_rule,
#include "ilp/space/pruning_rules.def"
#undef PRUNING_RULE
    nullptr};

const PruningRule **select_pruning_rules(const SearchContext *context, bool is_structural) {
    const PruningRule **selected = g_new0(const PruningRule *, G_N_ELEMENTS(PRUNING_RULES)),
                      **next = selected;
    for (const PruningRule *const *rule = PRUNING_RULES; *rule; rule++)
        if ((*rule)->is_structural == is_structural && !is_rule_disabled(context->problem, (*rule)->name) &&
            (!(*rule)->is_applicable || (*rule)->is_applicable(context)))
            *next++ = *rule;
    return selected;
}

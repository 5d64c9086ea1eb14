/* A test that rejects a partial program together with all its refinements. To add a rule, define
 * `const PruningRule NAME_rule` in pruning_rules/NAME.c and list that file under PRUNING_RULES in
 * src/ilp/local.mk; `--disable NAME` then switches it off.
 *
 * A rule may reject a program only if each of its completions is inconsistent, cannot beat the bound, or is
 * matched in size and cost by a program that no rule rejects. */
#ifndef METAPHI_ILP_SPACE_PRUNING_RULE_H
#define METAPHI_ILP_SPACE_PRUNING_RULE_H

#include "ilp/evaluation/search_context.h"

typedef struct {
    const char *name;
    /* Called once for a search. nullptr means that the rule applies to every search. */
    bool (*is_applicable)(const SearchContext *context);
    /* Called after each refinement of `context->program`; `changed` is the added or refined clause. */
    bool (*rejects)(const SearchContext *context, const Clause *changed);
    /* `rejects` reads only the program's skeleton (see model/skeleton.h), so its result can be cached. */
    bool is_structural;
} PruningRule;

#define PRUNING_RULE(name) extern const PruningRule name##_rule;
#include "ilp/space/pruning_rules.def"
#undef PRUNING_RULE

/* Ends with nullptr. */
extern const PruningRule *const PRUNING_RULES[];

/* Returns the enabled, applicable rules whose `is_structural` equals the argument. The caller frees the
 * array, which ends with nullptr. */
const PruningRule **select_pruning_rules(const SearchContext *context, bool is_structural);

static inline bool is_rejected(const PruningRule *const *rules, const SearchContext *context,
                               const Clause *changed) {
    while (*rules && !(*rules)->rejects(context, changed))
        rules++;
    return *rules;
}

#endif

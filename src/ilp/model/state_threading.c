#include "ilp/model/state_threading.h"

static bool add_action(ActionSet *set, const Problem *problem, int symbol, const Literal *literal,
                       bool needs_own_clause) {
    if (!problem->symbols[symbol].is_memoised || problem->symbols[symbol].clause_count)
        return false;
    for (size_t index = 0; index < set->actions.count; index++) {
        Action *existing = &set->actions.items[index];
        if (existing->symbol == symbol &&
            !memcmp(existing->arguments + 2, literal->arguments + 2, (literal->arity - 2) * sizeof(Term))) {
            existing->needs_own_clause &= needs_own_clause;
            return true;
        }
    }
    stack_push(set->actions, (Action){symbol, literal->arity, needs_own_clause, literal->arguments});
    return true;
}

static bool add_actions(ActionSet *set, const Problem *problem, const Template *template,
                        const Literal *literal) {
    bool needs_own_clause = template->path_length == 1;
    if (literal->kind == CALLEE_SYMBOL)
        return literal->callee < problem->head_count ||
               add_action(set, problem, literal->callee, literal, needs_own_clause);
    if (template->metavariables[literal->callee].kind != METAVARIABLE_PREDICATE)
        return true;
    for (int symbol = problem->head_count; symbol < problem->symbol_count; symbol++)
        if (problem->symbols[symbol].candidate && problem->symbols[symbol].arity == literal->arity &&
            !add_action(set, problem, symbol, literal, needs_own_clause))
            return false;
    return true;
}

static uint64_t get_variable_bit(Term variable) {
    return term_get_tag(variable) == TAG_VARIABLE && term_get_index(variable) < 64
               ? UINT64_C(1) << term_get_index(variable)
               : 0;
}

/* Returns true if `literal` maps `state` to a variable outside `seen`. That next state must be unbound at the
 * call, as it is when the state graph is explored. */
static bool is_transition(const Problem *problem, const Literal *literal, Term state, uint64_t seen) {
    return literal->arity >= 2 && literal->kind != CALLEE_VARIABLE && literal->arguments[0] == state &&
           get_variable_bit(literal->arguments[1]) & ~seen &&
           (literal->kind == CALLEE_METAVARIABLE || problem->symbols[literal->callee].min_inferences > 0) &&
           !collect_variables(problem->store, literal->arity - 2, literal->arguments + 2);
}

/* Marks a chain of transitions from `state` to the head's output, among the literals from `first` on. It
 * backtracks over a transition whose output is only tested. */
static bool mark_path(const Problem *problem, const Template *template, int first, Term state,
                      uint64_t seen) {
    if (state == template->arguments[1])
        return true;
    for (int index = first; index < template->literal_count; index++) {
        Literal *literal = &template->literals[index];
        uint64_t seen_after = seen | collect_variables(problem->store, literal->arity, literal->arguments);
        if (is_transition(problem, literal, state, seen) &&
            mark_path(problem, template, index + 1, literal->arguments[1], seen_after))
            return literal->on_path = true;
        seen = seen_after;
    }
    return false;
}

static bool analyse_path(ActionSet *set, Problem *problem, Template *template) {
    if (template->arity < 2)
        return true;
    Term start = template->arguments[0];
    if (template->arity > 2 || template->variables > 64 || !get_variable_bit(start) ||
        !get_variable_bit(template->arguments[1]) ||
        !mark_path(problem, template, 0, start, get_variable_bit(start)))
        return false;
    for (int index = template->literal_count - 1; index >= 0; index--) {
        template->literals[index].path_after = template->path_length;
        template->path_length += template->literals[index].on_path;
    }
    problem->max_path_length = MAX(problem->max_path_length, template->path_length);
    set->has_empty_path |= start == template->arguments[1];
    for (int index = 0; index < template->literal_count; index++)
        if (template->literals[index].on_path &&
            !add_actions(set, problem, template, &template->literals[index]))
            return false;
    return true;
}

ActionSet *find_state_threading(Problem *problem) {
    bool is_threaded = !problem->has_constants && !problem->is_overapproximate &&
                       is_rule_enabled(problem, RULE_GOAL_DISTANCE);
    for (int target = 0; target < problem->target_count; target++)
        is_threaded &= problem->symbols[target].arity == 2 && problem->symbols[target].stub < 0 &&
                       !problem->symbols[target].clause_count;
    ActionSet *set = g_new0(ActionSet, 1);
    for (int number = 0; is_threaded && number < problem->template_count; number++)
        is_threaded = analyse_path(set, problem, &problem->templates[number]);
    if (!is_threaded)
        g_clear_pointer(&set, action_set_free);
    return set;
}

void action_set_free(ActionSet *set) {
    g_free(set->actions.items);
    g_free(set);
}

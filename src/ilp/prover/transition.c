#include "ilp/prover/transition.h"

#include <string.h>

typedef struct {
    StateGraph *graph;
    Term state;
    int64_t limit;
    TransitionVisitor visit;
    void *context;
} Expansion;

static bool is_output_query(const Example *example) {
    return example->kind == EXAMPLE_POSITIVE_QUERY && example->arguments[1] == term_make_variable(0);
}

bool has_state_graph(const Example *example) {
    return !term_is_nonground(example->arguments[0]) &&
           (!is_output_query(example) || (example->expected && example->expected[0]));
}

/* Returns the expected output of a query, whose last action is called with its output unbound. Returns
 * NO_TERM for any other example, whose last action is called with the example's output. */
static Term get_expected_state(const Example *example) {
    return is_output_query(example) ? example->expected[0] : NO_TERM;
}

/* Returns the entry for `action` with an unbound output, or with the example's output if `is_final`. */
static MemoEntry *find_action_entry(const Expansion *expansion, const Action *action, bool is_final) {
    const Example *example = expansion->graph->example;
    Term arguments[action->arity];
    memcpy(arguments, action->arguments, sizeof arguments);
    arguments[0] = expansion->state;
    arguments[1] = is_final ? example->arguments[1] : term_make_variable(0);
    return memo_find(expansion->graph->memo, action->symbol, hash_arguments(action->arity, arguments),
                     action->arity, arguments, is_final ? example->variables : 1);
}

static void prefetch_actions(const Expansion *expansion, const Action *actions, size_t count) {
    MemoEntry *entries[MAX_BATCH_SIZE];
    size_t size = 0;
    for (const Action *action = actions; action < actions + count; action++) {
        entries[size++] = find_action_entry(expansion, action, false);
        if (!get_expected_state(expansion->graph->example))
            entries[size++] = find_action_entry(expansion, action, true);
    }
    memo_prefetch(expansion->graph->memo, entries, size, expansion->limit);
}

static const MemoEntry *run_action(const Expansion *expansion, const Action *action, bool is_final) {
    MemoTable *memo = expansion->graph->memo;
    MemoEntry *entry = find_action_entry(expansion, action, is_final);
    memo_complete(memo, entry, expansion->limit);
    if (entry->status == CALL_STOPPED)
        entry->status = CALL_LIMIT_REACHED;
    /* Report it here: pruning by distance may keep the prover from making this call. */
    if (entry->status == CALL_DIVERGED)
        memo_report_cut_off(memo, entry);
    Transition unknown = {TRANSITION_UNKNOWN, action, .inference_count = entry->inference_count};
    if (entry->status == CALL_LIMIT_REACHED)
        expansion->visit(&unknown, expansion->context);
    return entry;
}

static void report_answer(const Expansion *expansion, TransitionKind kind, const Action *action,
                          const Answer *answer) {
    Term next = kind == TRANSITION_STATE ? answer->values[0] : NO_TERM;
    expansion->visit(
        &(Transition){kind, action, next, answer->header.inference_count, answer->header.resource_cost},
        expansion->context);
}

static void visit_action(const Expansion *expansion, const Action *action) {
    const Example *example = expansion->graph->example;
    const MemoEntry *entry = run_action(expansion, action, false);
    for (uint32_t index = 0; index < entry->count; index++) {
        const Answer *answer = memo_entry_get_answer(entry, index);
        Term next = answer->values[0];
        if (next == get_expected_state(example))
            report_answer(expansion, TRANSITION_GOAL, action, answer);
        if (next != expansion->state)
            report_answer(expansion, term_is_nonground(next) ? TRANSITION_UNKNOWN : TRANSITION_STATE, action,
                          answer);
    }
    if (get_expected_state(example))
        return;
    entry = run_action(expansion, action, true);
    for (uint32_t index = 0; index < entry->count; index++)
        report_answer(expansion, TRANSITION_GOAL, action, memo_entry_get_answer(entry, index));
}

void visit_transitions(StateGraph *graph, Term state, int64_t limit, TransitionVisitor visitor,
                       void *context) {
    const Example *example = graph->example;
    Expansion expansion = {graph, state, limit, visitor, context};
    bindings_reset(&graph->bindings, example->variables);
    Term goal = get_expected_state(example) ? get_expected_state(example) : example->arguments[1];
    if (graph->action_set->has_empty_path && unify_terms(&graph->bindings, state, goal) == UNIFY_SUCCEEDS)
        visitor(&(Transition){.kind = TRANSITION_GOAL}, context);
    const Action *actions = graph->action_set->actions.items;
    size_t count = graph->action_set->actions.count,
           batch_size = get_expected_state(example) ? MAX_BATCH_SIZE : MAX_BATCH_SIZE / 2;
    for (size_t index = 0; index < count; index++) {
        if (index % batch_size == 0)
            prefetch_actions(&expansion, actions + index, MIN(count - index, batch_size));
        visit_action(&expansion, actions + index);
    }
}

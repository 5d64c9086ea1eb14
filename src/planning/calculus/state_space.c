#include "planning/calculus/state_space.h"

#include "ilp/backend/prolog_backend.h"
typedef struct {
    StateSpace *states;
    GPtrArray *alternatives;
} StateExpansion;

char *format_term(Bridge *bridge, Term term) {
    Term text = bridge_call(bridge, "metaphi_calculus", "format_process", term);
    return text ? bridge_get_atom_text(bridge, text) : g_strdup("?");
}

static Process *intern_state(StateSpace *states, Term state) {
    Process *call = g_hash_table_lookup(states->calls, GUINT_TO_POINTER(state));
    if (!call) {
        call = &call_new(&states->space, state, 0)->process;
        g_hash_table_insert(states->calls, GUINT_TO_POINTER(state), call);
    }
    return call;
}

/* An action's label has the action index in its upper 32 bits and the successor state in its lower 32. Size 1
 * makes the shortest of equally cheap plans win, and stops zero-cost actions from being followed for ever. */
static Process *make_alternative(StateSpace *states, const Transition *passage) {
    if (!passage->action)
        return process_new(&states->space, PROCESS_SEQUENCE, 0);
    uint64_t action_index = passage->action - states->graph.action_set->actions.items;
    Term next = passage->kind == TRANSITION_GOAL ? states->graph.example->arguments[1] : passage->next;
    Process *action = action_new(&states->space, action_index << 32 | next, passage->resource_cost, 1);
    action->size = 1;
    states->space.has_negative_costs |= passage->resource_cost < 0;
    states->space.may_have_negative_costs = states->space.has_negative_costs;
    return passage->kind == TRANSITION_GOAL
               ? action
               : process_new_sequence(&states->space, action, intern_state(states, next));
}

static void add_alternative(const Transition *passage, void *context) {
    StateExpansion *expansion = context;
    if (passage->kind == TRANSITION_UNKNOWN)
        expansion->states->incomplete = true;
    else
        g_ptr_array_add(expansion->alternatives, make_alternative(expansion->states, passage));
}

static Process *expand_state(ProcessSpace *space, ProcessCall *call) {
    StateSpace *states = (StateSpace *)space;
    g_autoptr(GPtrArray) alternatives = g_ptr_array_new();
    visit_transitions(&states->graph, call->process.label, states->inference_limit, add_alternative,
                      &(StateExpansion){states, alternatives});
    space->halted |= bridge_has_exception(get_bridge(states->graph.memo->problem));
    Process *choice = process_new(&states->space, PROCESS_MIN, alternatives->len);
    for (guint index = 0; index < alternatives->len; index++)
        process_set_operand(choice, index, alternatives->pdata[index], 1);
    return choice;
}

/* An action is printed without its two state arguments. */
static char *format_process(ProcessSpace *space, const Process *process) {
    const StateGraph *graph = &((StateSpace *)space)->graph;
    const Problem *problem = graph->memo->problem;
    if (process->kind == PROCESS_CALL)
        return format_term(get_bridge(problem), process->label);
    const Action *action = &graph->action_set->actions.items[(uint64_t)process->label >> 32];
    g_autofree char *predicate = format_term(get_bridge(problem), problem->symbols[action->symbol].name);
    GString *text = g_string_new(predicate);
    for (int position = 2; position < action->arity; position++) {
        g_autofree char *argument = format_term(get_bridge(problem), action->arguments[position]);
        g_string_append_printf(text, "%c%s", position == 2 ? '(' : ',', argument);
    }
    return g_string_free(g_string_append(text, action->arity > 2 ? ")" : ""), false);
}

Term get_successor_state(const Process *action) {
    return (Term)action->label;
}

StateSpace *state_space_new(const ActionSet *paths, MemoTable *memo, const Example *example,
                            int64_t inference_limit) {
    StateSpace *states = g_new(StateSpace, 1);
    *states = (StateSpace){{.expand = expand_state, .format = format_process},
                           {paths, memo, example, {.store = memo->problem->store}},
                           inference_limit,
                           .calls = g_hash_table_new(nullptr, nullptr)};
    states->start = intern_state(states, example->arguments[0]);
    return states;
}

void state_space_free(StateSpace *states) {
    g_hash_table_unref(states->calls);
    arena_clear(&states->space.arena);
    g_free(states->graph.bindings.values.items);
    g_free(states);
}

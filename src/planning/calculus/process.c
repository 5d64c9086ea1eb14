#include "planning/calculus/process.h"

#include <math.h>

Process *action_new(ProcessSpace *space, uintptr_t label, double cost, uint32_t steps) {
    Process *action = space_alloc(space, sizeof(Process));
    *action = (Process){.kind = PROCESS_ACTION, .label = label, .cost = cost, .steps = steps};
    return action;
}

ProcessCall *call_new(ProcessSpace *space, uintptr_t label, double estimate) {
    ProcessCall *call = space_alloc(space, sizeof(ProcessCall));
    *call = (ProcessCall){.process = {.kind = PROCESS_CALL, .has_calls = true, .steps = 1, .label = label},
                          .estimate = estimate};
    return call;
}

Process *process_new_sequence(ProcessSpace *space, Process *first, Process *second) {
    Process *sequence = process_new(space, PROCESS_SEQUENCE, 2);
    process_set_operand(sequence, 0, first, 1);
    process_set_operand(sequence, 1, second, 1);
    return sequence;
}

static void add_caller(ProcessSpace *space, Process *process, ProcessCall *caller) {
    ProcessCall *call = as_call(process);
    if (call && !(call->callers && call->callers->call == caller)) {
        CallerLink *link = space_alloc(space, sizeof(CallerLink));
        *link = (CallerLink){caller, call->callers};
        call->callers = link;
    }
    for (uint32_t index = 0; process->has_calls && index < process->count; index++)
        if (process->operands[index].process)
            add_caller(space, process->operands[index].process, caller);
}

void link_callees(ProcessSpace *space, ProcessCall *caller) {
    if (!caller->linked)
        add_caller(space, caller->body, caller);
    caller->linked = true;
}

/* Call bodies are deferred to the `bodies` worklist, because calls can nest deeper than the C stack
 * allows. */
static void free_except_bodies(ProcessSpace *space, Process *process, GSList **bodies) {
    for (uint32_t index = 0; index < process->count; index++) {
        Process *operand = process->operands[index].process;
        if (operand)
            free_except_bodies(space, operand, bodies);
    }
    ProcessCall *call = as_call(process);
    if (call) {
        if (call->body)
            *bodies = g_slist_prepend(*bodies, call->body);
        space->release(space, call);
        g_free(call->callers); /* without sharing there is at most one link */
    }
    g_free(process);
}

void process_free(ProcessSpace *space, Process *process) {
    GSList *bodies = nullptr;
    free_except_bodies(space, process, &bodies);
    while (bodies) {
        Process *body = bodies->data;
        bodies = g_slist_delete_link(bodies, bodies);
        free_except_bodies(space, body, &bodies);
    }
}

double combine_costs(ProcessSpace *space, ProcessKind kind, const ProcessOperand *operands, uint32_t count) {
    double sum = 0, max_cost = count ? -INFINITY : 0;
    for (uint32_t index = 0; index < count; index++) {
        sum += operands[index].weight * operands[index].cost;
        max_cost = MAX(max_cost, operands[index].cost);
    }
    if (count && max_cost < INFINITY && has_custom_cost_rule(space, kind))
        return space->combine(space, kind, operands, count);
    return kind == PROCESS_PARALLEL && !space->parallel_sums ? max_cost : sum;
}

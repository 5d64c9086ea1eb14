/* The examine phase: evaluates the graph bottom-up. Only calls with a changed descendant are re-evaluated,
 * callees first, using an iterative version of Tarjan's strongly connected components algorithm. */
#include "planning/calculus/search_internal.h"

#include <math.h>

bool is_operand_active(const PlanSearch *search, const Process *process, uint32_t index) {
    if (process->kind == PROCESS_MIN && (search->mode >= EVALUATE_POLICY || search->choices_fixed))
        return index == process->best;
    return process->operands[index].weight > 0;
}

static double evaluate_call(CostEvaluation *evaluation, ProcessCall *call) {
    PlanSearch *search = evaluation->search;
    if (is_expanded(search, call) && !evaluation->estimate_only)
        return call->process.cost;
    search->used_estimate |= !evaluation->estimate_only;
    if (search->mode == EVALUATE_PESSIMISTIC && !evaluation->estimate_only)
        return MAX_COST;
    bool optimistic = evaluation->estimate_only || search->mode == EVALUATE_OPTIMISTIC;
    return call->tabu || !optimistic ? INFINITY : search->settings.strong_congruence ? call->estimate : 0;
}

static bool is_better_operand(const Process *process, const ProcessOperand *operand,
                              const ProcessOperand *best) {
    double margin = process->kind == PROCESS_MIN ? best->cost - operand->cost : operand->cost - best->cost;
    return margin > COST_TOLERANCE ||
           (margin >= -COST_TOLERANCE && operand->process->size < best->process->size);
}

static double select_best_operand(const CostEvaluation *evaluation, Process *process) {
    const PlanSearch *search = evaluation->search;
    process->on_cycle |= evaluation->in_cycle;
    bool keep_best = process->on_cycle && process->count && is_operand_active(search, process, process->best);
    const ProcessOperand *best = keep_best ? &process->operands[process->best] : nullptr;
    for (uint32_t index = 0; index < process->count; index++)
        if (is_operand_active(search, process, index) &&
            (!best || is_better_operand(process, &process->operands[index], best)))
            best = &process->operands[index];
    if (!best)
        return INFINITY;
    process->best = best - process->operands;
    process->size = best->process->size;
    return best->cost;
}

double evaluate_process(CostEvaluation *evaluation, Process *process) {
    PlanSearch *search = evaluation->search;
    search->tick_count++;
    if (process->kind == PROCESS_ACTION)
        return process->cost;
    if (process->kind == PROCESS_CALL)
        return evaluate_call(evaluation, as_call(process));
    process->size = 0;
    for (uint32_t index = 0; index < process->count; index++) {
        ProcessOperand *operand = &process->operands[index];
        if (is_operand_active(search, process, index)) {
            operand->cost = evaluate_process(evaluation, operand->process);
            process->size += operand->process->size;
        }
    }
    evaluation->may_converge_slowly |=
        process->kind != PROCESS_MIN &&
        (process->kind != PROCESS_SEQUENCE || has_custom_cost_rule(search->space, PROCESS_SEQUENCE));
    search->has_chance_nodes |= process->kind == PROCESS_CHOICE;
    bool is_min_or_max = process->kind == PROCESS_MIN || process->kind == PROCESS_MAX;
    return process->cost =
               is_min_or_max ? select_best_operand(evaluation, process)
                             : combine_costs(search->space, process->kind, process->operands, process->count);
}

double estimate_without_expansion(PlanSearch *search, Process *process) {
    return evaluate_process(&(CostEvaluation){search, .estimate_only = true}, process);
}

void collect_calls(const PlanSearch *search, Process *process, GPtrArray *calls) {
    if (process->kind == PROCESS_CALL)
        g_ptr_array_add(calls, process);
    for (uint32_t index = 0; process->has_calls && index < process->count; index++)
        if (is_operand_active(search, process, index))
            collect_calls(search, process->operands[index].process, calls);
}

static void evaluate_component(PlanSearch *search, ProcessCall *head, bool has_back_edge) {
    ProcessCall **members = (ProcessCall **)search->component->pdata + head->dfs_index - 1;
    guint count = search->component->len - (head->dfs_index - 1);
    if (count > 1 || has_back_edge) {
        evaluate_cycle(search, members, count);
    } else {
        head->process.cost = evaluate_process(&(CostEvaluation){.search = search}, head->body);
        head->process.size = head->body->size;
    }
    for (guint index = 0; index < count; index++) {
        members[index]->dfs_index = 0;
        members[index]->examined_epoch = search->examination_epoch;
    }
    g_ptr_array_set_size(search->component, (gint)(search->component->len - count));
}

static void push_dfs_frame(PlanSearch *search, ProcessCall *call, Process *body) {
    g_array_append_val(search->dfs_stack,
                       ((TarjanFrame){call, search->callees->len, search->callees->len, false}));
    collect_calls(search, body, search->callees);
    if (call) {
        link_callees(search->space, call);
        g_ptr_array_add(search->component, call);
        call->dfs_index = call->low_link = search->component->len;
    }
}

static TarjanFrame *get_top_frame(PlanSearch *search) {
    return &g_array_index(search->dfs_stack, TarjanFrame, search->dfs_stack->len - 1);
}

static void pop_dfs_frame(PlanSearch *search) {
    TarjanFrame frame = *get_top_frame(search);
    g_array_set_size(search->dfs_stack, search->dfs_stack->len - 1);
    g_ptr_array_set_size(search->callees, (gint)frame.first);
    if (!frame.call)
        return;
    if (frame.call->low_link == frame.call->dfs_index)
        evaluate_component(search, frame.call, frame.has_back_edge);
    else
        get_top_frame(search)->call->low_link =
            MIN(get_top_frame(search)->call->low_link, frame.call->low_link);
}

double examine_process(PlanSearch *search, Process *process) {
    if (process->has_calls)
        push_dfs_frame(search, nullptr, process);
    while (search->dfs_stack->len) {
        TarjanFrame *frame = get_top_frame(search);
        if (frame->next == search->callees->len) {
            pop_dfs_frame(search);
            continue;
        }
        ProcessCall *callee = search->callees->pdata[frame->next++];
        if (callee->dfs_index) {
            frame->call->low_link = MIN(frame->call->low_link, callee->dfs_index);
            frame->has_back_edge = true;
        } else if (is_expanded(search, callee) && callee->examined_epoch != search->examination_epoch) {
            push_dfs_frame(search, callee, callee->body);
        }
    }
    return evaluate_process(&(CostEvaluation){.search = search}, process);
}

void set_evaluation_mode(PlanSearch *search, EvaluationMode mode) {
    search->mode = mode;
    search->examination_epoch = new_epoch(search);
}

void invalidate_callers(PlanSearch *search, ProcessCall *call) {
    GPtrArray *pending = search->callees;
    for (; call; call = pending->len ? g_ptr_array_steal_index(pending, pending->len - 1) : nullptr)
        for (CallerLink *link = call->callers; link; link = link->next) {
            ProcessCall *caller = link->call;
            if (caller->examined_epoch == search->examination_epoch) {
                caller->examined_epoch = 0;
                g_ptr_array_add(pending, caller);
            }
        }
}

/* The select phase: expands the tree k steps deep and b alternatives wide, and finds the unexpanded leaves of
 * the best plan. */
#include "planning/calculus/search_internal.h"

#include <stdlib.h>

static void prune_operand(PlanSearch *search, ProcessOperand *operand) {
    notify_observer(search, SEARCH_EVENT_PRUNED, operand->process);
    operand->weight = 0;
    if (search->space->release)
        process_free(search->space, g_steal_pointer(&operand->process));
}

static int compare_by_cost_then_index(const void *one, const void *other) {
    const ProcessOperand *first = *(ProcessOperand *const *)one, *second = *(ProcessOperand *const *)other;
    if (first->cost > second->cost + COST_TOLERANCE)
        return 1;
    return first->cost < second->cost - COST_TOLERANCE || first < second ? -1 : 1;
}

static void keep_cheapest(PlanSearch *search, Process *process) {
    g_autofree ProcessOperand **ranked = g_new(ProcessOperand *, process->count);
    estimate_without_expansion(search, process);
    for (uint32_t index = 0; index < process->count; index++)
        ranked[index] = &process->operands[index];
    qsort(ranked, process->count, sizeof *ranked, compare_by_cost_then_index);
    for (uint32_t rank = search->settings.beam_width; rank < process->count; rank++)
        prune_operand(search, ranked[rank]);
    search->beam_pruned = true;
}

/* Resets the choices and pruning of earlier rounds, and keeps the b cheapest operands of each min. */
static void apply_beam_width(PlanSearch *search, Process *process) {
    for (uint32_t index = 0; index < process->count; index++) {
        apply_beam_width(search, process->operands[index].process);
        if (process->kind == PROCESS_MIN)
            process->operands[index].weight = 1;
    }
    if (process->kind != PROCESS_MIN)
        return;
    process->on_cycle = false;
    process->best = 0;
    search->max_branching = MAX(search->max_branching, process->count);
    if (process->count > search->settings.beam_width && !search->settings.evolve)
        keep_cheapest(search, process);
}

static bool expand_call(PlanSearch *search, ProcessCall *call) {
    if (is_expanded(search, call))
        return true;
    if (check_budget(search))
        return false;
    bool is_new = !call->body;
    if (is_new) {
        call->body = search->space->expand(search->space, call);
        if (!call->body)
            return !check_budget(search);
    }
    call->expanded_epoch = search->expansion_epoch;
    search->plan->expansion_count++;
    notify_observer(search, SEARCH_EVENT_EXPANDED, &call->process);
    if (!is_new || search->settings.beam_width != UNBOUNDED || search->settings.adaptive)
        apply_beam_width(search, call->body);
    invalidate_callers(search, call);
    return true;
}

static uint32_t subtract_steps(uint32_t depth, uint32_t steps) {
    return depth == UNBOUNDED ? depth : depth - MIN(depth, steps);
}

/* Queues each call of `process` with the lookahead depth that remains on reaching it, capped at
 * `max_depth`. */
static void queue_calls(PlanSearch *search, Process *process, uint32_t depth, uint32_t max_depth,
                        uint32_t epoch) {
    ProcessCall *call = as_call(process);
    if (call && !call->tabu &&
        (call->queued_epoch != epoch || call->remaining_depth < MIN(depth, max_depth))) {
        call->queued_epoch = epoch;
        call->remaining_depth = MIN(depth, max_depth);
        g_array_append_val(search->queue, ((QueuedCall){call, call->remaining_depth}));
    }
    for (uint32_t index = 0; process->has_calls && index < process->count; index++) {
        const ProcessOperand *operand = &process->operands[index];
        if (operand->weight > 0)
            queue_calls(search, operand->process, depth, max_depth, epoch);
        if (process->kind == PROCESS_SEQUENCE)
            depth = subtract_steps(depth, operand->process->steps);
    }
}

void select_calls(PlanSearch *search, Process *const *processes, guint count, uint32_t depth,
                  uint64_t extra_expansions) {
    uint32_t epoch = new_epoch(search);
    for (guint index = 0; index < count; index++) {
        apply_beam_width(search, processes[index]);
        queue_calls(search, processes[index], depth, depth, epoch);
    }
    for (guint next = 0; next < search->queue->len; next++) {
        QueuedCall queued = g_array_index(search->queue, QueuedCall, next);
        if (queued.depth < queued.call->remaining_depth || (!queued.depth && !extra_expansions))
            continue;
        extra_expansions -= !queued.depth && !is_expanded(search, queued.call);
        if (!expand_call(search, queued.call))
            break;
        /* A call that yields no action counts as a step too. */
        if (queued.depth > 1 || extra_expansions)
            queue_calls(search, queued.call->body, queued.depth, subtract_steps(queued.depth, 1), epoch);
    }
    g_array_set_size(search->queue, 0);
}

static void prune_all_but_best(PlanSearch *search, Process *process) {
    for (uint32_t index = 0; index < process->count; index++)
        if (index != process->best && process->operands[index].weight > 0)
            prune_operand(search, &process->operands[index]);
}

void collect_leaves(PlanSearch *search, Process *process, uint32_t epoch, bool prune_alternatives,
                    GPtrArray *leaves) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, process);
    while (pending->len) {
        process = g_ptr_array_steal_index(pending, pending->len - 1);
        search->tick_count++;
        ProcessCall *call = as_call(process);
        if (call && !is_expanded(search, call)) {
            g_ptr_array_add(leaves, call);
        } else if (call && call->visited_epoch != epoch) {
            call->visited_epoch = epoch;
            g_ptr_array_add(pending, call->body);
        } else if (process->kind == PROCESS_MIN && process->count) {
            if (prune_alternatives)
                prune_all_but_best(search, process);
            g_ptr_array_add(pending, process->operands[process->best].process);
        } else {
            for (uint32_t index = process->count; index-- > 0;)
                g_ptr_array_add(pending, process->operands[index].process);
        }
    }
}

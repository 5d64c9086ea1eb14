/* The execute phase. A min or max takes its best operand, and a general choice samples one. An online search
 * replans after every n steps, from the current process only: its continuation in a sequence adds the same
 * cost to every alternative. */
#include "planning/calculus/search_internal.h"

#include <math.h>

/* An offline run only samples a plan whose cost is already known, so a very long run is truncated. */
constexpr int MAX_TRANSITIONS = 20 * MAX_PLAN_ACTIONS;

/* A process being executed. The costs of its finished operands are on the two cost stacks from `cost_base`
 * on. */
typedef struct {
    Process *process;
    uint32_t next;
    guint cost_base;
    double deviation; /* of a general choice: the sampled operand's cost minus the expected cost */
    bool planned;
} ExecutionFrame;

typedef struct {
    PlanSearch *search;
    GArray *frames;
    GArray *expected, *actual; /* of ProcessOperand */
    GHashTable *planned;       /* root of each unfinished round to `sample_count` at its start */
    GQueue tabu;
    uint32_t steps; /* since the last round */
    guint sample_count;
    bool idle; /* no action since the last call */
    bool ended;
} PlanExecution;

static void record_costs(PlanExecution *execution, double expected, double actual) {
    g_array_append_val(execution->expected, ((ProcessOperand){.weight = 1, .cost = expected}));
    g_array_append_val(execution->actual, ((ProcessOperand){.weight = 1, .cost = actual}));
}

static void execute_action(PlanExecution *execution, Process *action) {
    PlanSearch *search = execution->search;
    Plan *plan = search->plan;
    double actual = search->space->observe ? search->space->observe(search->space, action) : action->cost;
    record_costs(execution, action->cost, actual);
    if (search->settings.reinforce)
        action->cost += search->settings.rate * (actual - action->cost);
    execution->steps += action->steps;
    execution->idle &= !action->steps;
    if (!action->label)
        return;
    plan->truncated |= plan->actions->len == MAX_PLAN_ACTIONS;
    if (!plan->truncated) {
        g_ptr_array_add(plan->actions, action);
        notify_observer(search, SEARCH_EVENT_EXECUTED, action);
    }
}

static void abort_execution(PlanExecution *execution, PlanStatus status, double remaining_cost) {
    execution->search->plan->status = status;
    execution->ended = true;
    record_costs(execution, remaining_cost, 0);
}

/* Without learning, tabu moves or random samples in between, a round from the same root repeats its
 * result. */
static bool is_cycling(PlanExecution *execution, Process *root) {
    const PlanSettings *settings = &execution->search->settings;
    gpointer sample_count = GUINT_TO_POINTER(execution->sample_count + 1);
    bool repeats = g_hash_table_lookup(execution->planned, root) == sample_count;
    g_hash_table_insert(execution->planned, root, sample_count);
    return repeats && !settings->reinforce && !settings->tabu && !settings->adaptive;
}

static void replan(PlanExecution *execution, Process *root) {
    PlanSearch *search = execution->search;
    if (is_cycling(execution, root)) {
        abort_execution(execution, PLAN_CYCLING, INFINITY);
        return;
    }
    reset_expansions(search);
    search->root = root;
    select_calls(search, &root, 1, search->settings.depth, 0);
    double cost = examine_process(search, root);
    end_round(search);
    execution->steps = 0;
    execution->idle = false;
    ProcessCall *call = as_call(root);
    if (call && search->settings.reinforce && cost < INFINITY && call->estimate < INFINITY)
        call->estimate += search->settings.rate * (cost - call->estimate);
    if (should_stop(search) || cost == INFINITY)
        abort_execution(execution, search->stopped ? PLAN_STOPPED : PLAN_BLOCKED, cost);
}

static void make_tabu(PlanExecution *execution, ProcessCall *call) {
    call->tabu = true;
    g_queue_push_tail(&execution->tabu, call);
    if (execution->tabu.length > execution->search->settings.tabu)
        ((ProcessCall *)g_queue_pop_head(&execution->tabu))->tabu = false;
}

static uint32_t sample_operand(PlanExecution *execution, const Process *choice) {
    double total = 0;
    for (uint32_t index = 0; index < choice->count; index++)
        total += choice->operands[index].weight;
    double remaining_weight = random_uniform(&execution->search->random) * total;
    uint32_t index = 0;
    while (index + 1 < choice->count && (remaining_weight -= choice->operands[index].weight) >= 0)
        index++;
    execution->sample_count += choice->count > 1;
    return index;
}

/* Replanning is useful only before a cost choice or a call. */
static bool needs_replanning(PlanExecution *execution, Process *process) {
    PlanSearch *search = execution->search;
    ProcessCall *call = as_call(process);
    if (!search->settings.execution_steps || (execution->frames->len && !process->has_calls))
        return false;
    if (call && execution->idle)
        execution->steps++;
    bool due = execution->steps >= search->settings.execution_steps && (call || process->kind == PROCESS_MIN);
    return !execution->frames->len || due || (call && !is_expanded(search, call));
}

static void enter_process(PlanExecution *execution, Process *process) {
    PlanSearch *search = execution->search;
    ExecutionFrame frame = {.process = process,
                            .cost_base = execution->expected->len,
                            .planned = needs_replanning(execution, process)};
    if (frame.planned)
        replan(execution, process);
    ProcessCall *call = as_call(process);
    if (execution->ended)
        return;
    if (process->kind == PROCESS_ACTION) {
        execute_action(execution, process);
    } else if (call && !is_expanded(search, call)) {
        abort_execution(execution, PLAN_STOPPED, call->estimate);
    } else {
        execution->idle |= call != nullptr;
        if (call && search->settings.execution_steps && search->settings.tabu)
            make_tabu(execution, call);
        g_array_append_val(execution->frames, frame);
    }
}

static Process *get_next_operand(PlanExecution *execution, ExecutionFrame *frame) {
    Process *process = frame->process;
    uint32_t index = frame->next++;
    if (process->kind == PROCESS_SEQUENCE || process->kind == PROCESS_PARALLEL)
        return index < process->count ? process->operands[index].process : nullptr;
    if (index > 0)
        return nullptr;
    if (process->kind == PROCESS_CALL)
        return as_call(process)->body;
    execution->search->plan->is_contingent |= process->kind != PROCESS_MIN && process->count > 1;
    const ProcessOperand *operand =
        &process
             ->operands[process->kind == PROCESS_CHOICE ? sample_operand(execution, process) : process->best];
    frame->deviation = process->kind == PROCESS_CHOICE ? operand->cost - process->cost : 0;
    return operand->process;
}

/* Subtracting each sample's deviation gives the expected cost, exactly if the lookahead reached the end. */
static void leave_process(PlanExecution *execution) {
    ExecutionFrame frame = g_array_index(execution->frames, ExecutionFrame, execution->frames->len - 1);
    g_array_set_size(execution->frames, execution->frames->len - 1);
    if (frame.planned)
        g_hash_table_remove(execution->planned, frame.process);
    ProcessKind kind = frame.process->kind;
    guint count = execution->expected->len - frame.cost_base;
    ProcessOperand *expected =
        count ? &g_array_index(execution->expected, ProcessOperand, frame.cost_base) : nullptr;
    ProcessOperand *actual =
        count ? &g_array_index(execution->actual, ProcessOperand, frame.cost_base) : nullptr;
    if (kind == PROCESS_SEQUENCE || kind == PROCESS_PARALLEL) {
        double total_expected = combine_costs(execution->search->space, kind, expected, count);
        double total_actual = combine_costs(execution->search->space, kind, actual, count);
        g_array_set_size(execution->expected, frame.cost_base);
        g_array_set_size(execution->actual, frame.cost_base);
        record_costs(execution, total_expected, total_actual);
    } else if (expected) {
        expected->cost -= frame.deviation;
    }
}

void execute_plan(PlanSearch *search) {
    Plan *plan = search->plan;
    bool online = search->settings.execution_steps;
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(ExecutionFrame));
    g_autoptr(GArray) expected = g_array_new(false, false, sizeof(ProcessOperand));
    g_autoptr(GArray) actual = g_array_new(false, false, sizeof(ProcessOperand));
    g_autoptr(GHashTable) planned = g_hash_table_new(nullptr, nullptr);
    PlanExecution execution = {
        .search = search, .frames = frames, .expected = expected, .actual = actual, .planned = planned};
    enter_process(&execution, search->root);
    for (uint64_t transitions = 0; frames->len; transitions++) {
        plan->truncated |= !online && transitions == MAX_TRANSITIONS;
        bool running = !execution.ended && (online || !plan->truncated);
        Process *operand =
            running ? get_next_operand(&execution, &g_array_index(frames, ExecutionFrame, frames->len - 1))
                    : nullptr;
        if (operand)
            enter_process(&execution, operand);
        else
            leave_process(&execution);
    }
    while (execution.tabu.length)
        ((ProcessCall *)g_queue_pop_head(&execution.tabu))->tabu = false;
    plan->actual_cost = g_array_index(actual, ProcessOperand, 0).cost;
    if (!online)
        return;
    plan->cost = g_array_index(expected, ProcessOperand, 0).cost;
    plan->complete = !execution.ended;
    if (plan->complete)
        plan->status = search->used_estimate || search->beam_pruned ? PLAN_FOUND : PLAN_OPTIMAL;
}

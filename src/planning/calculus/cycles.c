/* Evaluates the calls of a cycle by value iteration, downwards from INITIAL_COST. A non-terminating path
 * therefore costs ∞ even if its steps are free, and a retried chance node costs its expectation. Where the
 * sweeps converge slowly, the current policy is evaluated as a linear system (policy iteration). */
#include "planning/calculus/search_internal.h"

#include "planning/calculus/linear_system.h"
#include "support/util/heap.h"

#include <math.h>

constexpr double INITIAL_COST = 1e60;
/* A cost above this still contains a fraction of INITIAL_COST, so some run does not terminate. */
constexpr double DIVERGENT_COST = 1e30;
constexpr double SWEEP_TOLERANCE = 1e-15;
constexpr double POLICY_TOLERANCE = 1e-11;
constexpr double MAX_CONVERGENCE_TICKS = 2e8;
/* After a timeout, the best plan so far is still evaluated if that takes fewer ticks than this. */
constexpr double MAX_TICKS_AFTER_TIMEOUT = 1e6;

constexpr int SWEEPS_PER_POLICY_EVALUATION = 8;
constexpr int MULTIPLICATIONS_PER_TICK = 16;
constexpr int MAX_BEST_RESPONSES = 100;

/* Re-evaluates `call` (a Bellman update). Returns true if its cost decreased. */
static bool relax_call(CostEvaluation *evaluation, ProcessCall *call) {
    call->stale = false;
    double cost = evaluate_process(evaluation, call->body);
    if (cost >= call->process.cost - SWEEP_TOLERANCE * fabs(call->process.cost))
        return false;
    call->process.cost = cost;
    for (CallerLink *link = call->callers; link; link = link->next)
        link->call->stale = true;
    return true;
}

static bool run_sweep(CostEvaluation *evaluation, ProcessCall **members, guint count) {
    bool changed = false;
    for (guint index = 0; index < count; index++)
        changed |= members[index]->stale && relax_call(evaluation, members[index]);
    return changed;
}

typedef struct {
    double cost;
    ProcessCall *call;
} CallCost;

static inline bool is_cheaper(const CallCost *one, const CallCost *other) {
    return one->cost < other->cost;
}
DEFINE_HEAP(CallCostHeap, cost_heap, CallCost, is_cheaper)

/* Propagates costs from the exits of the cycle in Dijkstra's order, which is exact without chance nodes and
 * negative costs. Leaves `members` in that order for the later sweeps. A member with a non-zero `low_link`
 * has not been finalised yet. */
static void propagate_costs(CostEvaluation *evaluation, ProcessCall **members, guint count) {
    CallCostHeap cost_heap = {0};
    guint first_index = members[0]->dfs_index;
    for (guint index = 0; index < count; index++) {
        relax_call(evaluation, members[index]);
        cost_heap_push(&cost_heap, (CallCost){members[index]->process.cost, members[index]});
    }
    for (guint finalised_count = 0; cost_heap.count;) {
        ProcessCall *call = cost_heap_pop(&cost_heap).call;
        if (!call->low_link)
            continue;
        call->low_link = 0;
        members[finalised_count++] = call;
        for (CallerLink *link = call->callers; link; link = link->next) {
            ProcessCall *caller = link->call;
            if (caller->dfs_index >= first_index && caller->low_link && relax_call(evaluation, caller))
                cost_heap_push(&cost_heap, (CallCost){caller->process.cost, caller});
        }
    }
    g_free(cost_heap.items);
}

/* Returns the index of the operand that determines the cost of `process`, or process->count if that cost is a
 * weighted sum. */
static uint32_t find_deciding_operand(const ProcessSpace *space, const Process *process) {
    if (process->kind == PROCESS_MIN || process->kind == PROCESS_MAX)
        return process->best;
    if (process->kind != PROCESS_PARALLEL || space->parallel_sums)
        return process->count;
    uint32_t costliest = 0;
    for (uint32_t index = 1; index < process->count; index++)
        costliest = process->operands[index].cost > process->operands[costliest].cost ? index : costliest;
    return costliest;
}

/* Adds `weight` times the cost of `operand` to the last row of `system`. Returns false on meeting a custom
 * cost rule, which may be non-linear. */
static bool add_coefficients(const PlanSearch *search, LinearSystem *system, const ProcessOperand *operand,
                             double weight) {
    Process *process = operand->process;
    const ProcessCall *call = as_call(process);
    if (call && call->dfs_index)
        stack_push(system->coefficients, (SparseCoefficient){call->low_link - 1, weight});
    else if (call || !process->has_calls)
        stack_top(system->rows).constant += weight * operand->cost;
    else if (has_custom_cost_rule(search->space, process->kind))
        return false;
    uint32_t deciding = find_deciding_operand(search->space, process);
    for (uint32_t index = 0; process->has_calls && index < process->count; index++) {
        const ProcessOperand *inner = &process->operands[index];
        if (deciding == process->count ? inner->weight > 0 : index == deciding)
            if (!add_coefficients(search, system, inner, weight * inner->weight))
                return false;
    }
    return true;
}

/* Builds the linear system of the current policy, with the adversary's best response to the current costs.
 * Sets *cost_increased if some call would cost more than it does now. */
static bool build_policy_system(CostEvaluation *evaluation, ProcessCall **members, guint count,
                                LinearSystem *system, bool *cost_increased) {
    PlanSearch *search = evaluation->search;
    bool linear = true;
    search->choices_fixed = true;
    for (guint index = 0; index < count && linear; index++) {
        const Process *call = &members[index]->process;
        stack_push(system->rows, (EquationRow){call->cost < INITIAL_COST ? 0 : INITIAL_COST, 0});
        if (call->cost < INITIAL_COST) {
            ProcessOperand body = {members[index]->body, 1,
                                   evaluate_process(evaluation, members[index]->body)};
            *cost_increased |= body.cost > call->cost + POLICY_TOLERANCE * fabs(call->cost) + COST_TOLERANCE;
            linear = add_coefficients(search, system, &body, 1);
        }
        stack_top(system->rows).end = system->coefficients.count;
    }
    search->choices_fixed = false;
    return linear;
}

/* Policy evaluation: sets the cost of each member to its cost under the current policy, which is never
 * higher. On failure, leaves all costs unchanged. */
static SystemStatus evaluate_policy(CostEvaluation *evaluation, ProcessCall **members, guint count,
                                    int64_t tick_budget) {
    g_autofree double *previous_costs = g_new(double, count), *costs = g_new(double, count);
    for (guint index = 0; index < count; index++) {
        members[index]->low_link = index + 1;
        previous_costs[index] = members[index]->process.cost;
    }
    SystemStatus status = SYSTEM_DIVERGES;
    for (int response_count = 0; response_count < MAX_BEST_RESPONSES; response_count++) {
        g_auto(LinearSystem) system = {0};
        bool cost_increased = false;
        if (!build_policy_system(evaluation, members, count, &system, &cost_increased))
            break;
        if (response_count && !cost_increased)
            return SYSTEM_SOLVED;
        if ((status = linear_system_solve(&system, &tick_budget, costs)) != SYSTEM_SOLVED)
            break;
        for (guint index = 0; index < count; index++) {
            members[index]->process.cost = MIN(costs[index], previous_costs[index]);
            members[index]->stale = true;
        }
    }
    for (guint index = 0; index < count; index++)
        members[index]->process.cost = previous_costs[index];
    return status == SYSTEM_TOO_DENSE ? status : SYSTEM_DIVERGES;
}

/* Each policy evaluation gets a tick budget proportional to the preceding sweeps. If the costs do not
 * converge, the result tells why policy evaluation failed. */
static SystemStatus sweep_until_converged(CostEvaluation *evaluation, ProcessCall **members, guint count) {
    PlanSearch *search = evaluation->search;
    uint64_t start_ticks = search->tick_count, interval = SWEEPS_PER_POLICY_EVALUATION,
             next_evaluation = interval;
    SystemStatus last_status = SYSTEM_DIVERGES;
    for (uint64_t sweeps = 1; run_sweep(evaluation, members, count); sweeps++) {
        uint64_t ticks = search->tick_count - start_ticks;
        if (ticks > MAX_TICKS_AFTER_TIMEOUT && is_timed_out(search))
            return SYSTEM_TOO_DENSE;
        if (sweeps > count + 1 && (!evaluation->may_converge_slowly || ticks > MAX_CONVERGENCE_TICKS))
            return last_status == SYSTEM_DIVERGES ? last_status : SYSTEM_TOO_DENSE;
        if (evaluation->may_converge_slowly && sweeps == next_evaluation) {
            last_status =
                evaluate_policy(evaluation, members, count, (int64_t)ticks * MULTIPLICATIONS_PER_TICK);
            interval *= last_status == SYSTEM_SOLVED ? 1 : 2;
            next_evaluation += interval;
        }
    }
    return SYSTEM_SOLVED;
}

static void set_convergence_error(PlanSearch *search, ProcessCall *call, SystemStatus status) {
    ProcessSpace *space = search->space;
    bool negative_cycle = status == SYSTEM_DIVERGES &&
                          (space->has_negative_costs || space->custom_cost_rules || space->has_estimates);
    /* In optimistic mode a negative cycle may be an artefact of the estimates, which further expansion will
     * reveal. */
    if (space->error || (negative_cycle && search->mode == EVALUATE_OPTIMISTIC))
        return;
    g_autofree char *name = space->format(space, &call->process);
    if (negative_cycle)
        fail(&space->error,
             "%s is on a cycle of negative cost, so no plan is cheapest; make the cost of the cycle "
             "non-negative, or count its iterations in an argument",
             name);
    else
        fail(&space->error,
             "the expected cost of %s did not converge within the iteration limit; use fewer states, or "
             "raise the probability of leaving the cycle",
             name);
}

void evaluate_cycle(PlanSearch *search, ProcessCall **members, guint count) {
    CostEvaluation evaluation = {search, .in_cycle = true};
    for (guint index = 0; index < count; index++)
        members[index]->process.cost = INITIAL_COST;
    propagate_costs(&evaluation, members, count);
    SystemStatus status = sweep_until_converged(&evaluation, members, count);
    bool aborted = status != SYSTEM_SOLVED && is_timed_out(search);
    search->stopped |= aborted;
    if (status != SYSTEM_SOLVED && !aborted)
        set_convergence_error(search, members[0], status);
    for (guint index = 0; index < count; index++)
        if (aborted || members[index]->process.cost > DIVERGENT_COST)
            members[index]->process.cost = INFINITY;
}

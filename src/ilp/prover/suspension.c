/* Suspends goals at branch points, until a refinement is applied. */
#include "ilp/prover/prover_state.h"

#include <math.h>

/* Offsets that keep the call table keys of suspensions distinct from those of calls, which use the symbol. */
enum { METAVARIABLE_KEYS = 1 << 20, CONSTANT_KEYS = 1 << 21 };

bool update_call_bounds(const Prover *prover, CallTableEntry *call_entry, PathCost *path_cost) {
    if (path_cost->inference_count >= call_entry->inference_count && path_cost->cost >= call_entry->cost)
        return false;
    /* Every small improvement would repeat the whole subtree. Any lower value is a lower bound too, so after
     * MAX_EXACT_IMPROVEMENTS the bounds are at least halved. */
    bool should_halve = call_entry->improvement_count++ >= MAX_EXACT_IMPROVEMENTS;
    if ((should_halve || !prover->costs_inferences) &&
        path_cost->inference_count < call_entry->inference_count)
        path_cost->inference_count = MIN(path_cost->inference_count, call_entry->inference_count / 2);
    if (should_halve && path_cost->cost < call_entry->cost)
        path_cost->cost = MIN(path_cost->cost, floor(call_entry->cost / 2));
    call_entry->inference_count = path_cost->inference_count =
        MIN(path_cost->inference_count, call_entry->inference_count);
    call_entry->cost = path_cost->cost = MIN(path_cost->cost, call_entry->cost);
    return true;
}

static BranchPoint *add_branch_point(Prover *prover, BranchPoint **link, Refinement refinement) {
    BranchPoint *branch_point = arena_alloc(prover->arena, sizeof *branch_point);
    *branch_point = (BranchPoint){*link, refinement, .order_epoch = -1};
    return *link = branch_point;
}

static int compare_targets(Refinement one, Refinement other) {
    return one.kind != other.kind                   ? (int)one.kind - (int)other.kind
           : one.target_index != other.target_index ? one.target_index - other.target_index
                                                    : one.arity - other.arity;
}

static BranchPoint *find_branch_point(Prover *prover, Refinement refinement) {
    BranchPoint **link = &prover->result.branch_points;
    while (*link && compare_targets((*link)->refinement, refinement) < 0)
        link = &(*link)->next;
    bool exists = *link && !compare_targets((*link)->refinement, refinement);
    return exists ? *link : add_branch_point(prover, link, refinement);
}

static SuspendedGoal *add_suspended_goal(Prover *prover, BranchPoint *branch_point, const Goal *goal) {
    SuspendedGoal *suspended = arena_alloc(prover->arena, sizeof *suspended);
    *suspended = (SuspendedGoal){.goal = goal,
                                 .follows_previous = branch_point->order_epoch == prover->order_epoch &&
                                                     !prover->request.is_tabled};
    *(branch_point->last ? &branch_point->last->next : &branch_point->first) = suspended;
    branch_point->last = suspended;
    branch_point->order_epoch = prover->order_epoch;
    prover->pin_count++;
    return suspended;
}

void suspend_on_predicate(Prover *prover, Goal *goal, int metavariable) {
    /* Any predicate bound here takes at least min_call_inferences before Prolog tries another branch. */
    if (!goal->path_cost.is_overapproximate && !prover->request.is_tabled)
        prover->inferences += prover->problem->min_call_inferences;
    if (!records_branch_points(prover))
        return;
    bool is_new;
    CallTableEntry *call_entry =
        call_table_find(&prover->call_table, hash_call(goal, METAVARIABLE_KEYS + metavariable), &is_new);
    if (!is_new) {
        SuspendedGoal *suspended = call_entry->record;
        if (update_call_bounds(prover, call_entry, &goal->path_cost)) {
            suspended->goal = goal;
            prover->pin_count++;
        }
        /* The goal now represents two derivations, and its order is known for only one of them. */
        suspended->follows_previous = false;
        if (suspended->next)
            suspended->next->follows_previous = false;
        prover->order_epoch++;
        return;
    }
    call_entry->inference_count = goal->path_cost.inference_count;
    call_entry->cost = goal->path_cost.cost;
    Refinement refinement = {REFINE_BIND_PREDICATE, metavariable, .arity = goal->arity};
    call_entry->record = add_suspended_goal(prover, find_branch_point(prover, refinement), goal);
}

void add_clause_suspension(Prover *prover, const Goal *goal, int head) {
    Refinement refinement = {REFINE_ADD_CLAUSE, head, .arity = goal->arity};
    add_suspended_goal(prover, find_branch_point(prover, refinement), goal);
}

void suspend_on_constant(Prover *prover, const Goal *goal, int symbol, const Clause *clause,
                         Term metavariable, Term value) {
    if (!records_branch_points(prover) ||
        (term_is_nonground(value) && term_get_tag(value) != TAG_METAVARIABLE))
        return;
    bool is_new;
    CallTableEntry *call_entry = call_table_find(
        &prover->call_table, hash_step(hash_step(CONSTANT_KEYS, metavariable), value), &is_new);
    if (is_new) {
        BranchPoint **link = prover->last_constant ? &prover->last_constant->next : &prover->constants;
        call_entry->record = prover->last_constant = add_branch_point(
            prover, link, (Refinement){REFINE_BIND_CONSTANT, term_get_index(metavariable), .choice = value});
    }
    BranchPoint *branch_point = call_entry->record;
    if (branch_point->last && branch_point->last->goal == goal && branch_point->last->clause == clause)
        return;
    SuspendedGoal *suspended = add_suspended_goal(prover, branch_point, goal);
    *suspended = (SuspendedGoal){nullptr, goal, clause, symbol,
                                 .with_guard = clause && clause == prover->guarded_clause};
}

/* Background calls with unbound metavariables */

typedef struct {
    Prover *prover;
    uint32_t first_variable;
} MetavariableNumbering;

static Term generalise_leaf(Term leaf, void *context) {
    if (term_get_tag(leaf) != TAG_METAVARIABLE)
        return leaf;
    const MetavariableNumbering *numbering = context;
    Prover *prover = numbering->prover;
    size_t index = 0;
    while (index < prover->metavariables.count && prover->metavariables.items[index] != leaf)
        index++;
    if (index == prover->metavariables.count)
        stack_push(prover->metavariables, leaf);
    return term_make_variable(numbering->first_variable + index);
}

/* Returns the arguments of `goal` with variables for its metavariables, listed in prover->metavariables. */
static const Term *generalise_arguments(Prover *prover, const Goal *goal) {
    Term *arguments = arena_alloc(prover->arena, (goal->arity + 1) * sizeof(Term));
    MetavariableNumbering numbering = {prover, goal->variables};
    prover->metavariables.count = 0;
    for (int position = 0; position < goal->arity; position++)
        arguments[position] =
            term_map(prover->problem->store, goal->arguments[position], generalise_leaf, &numbering);
    return arguments;
}

MemoEntry *find_generalised_entry(Prover *prover, const Goal *goal, int symbol) {
    const Term *arguments = generalise_arguments(prover, goal);
    if (prover->metavariables.count && !records_branch_points(prover))
        return nullptr;
    return memo_find(prover->memo, symbol, hash_arguments(goal->arity, arguments), goal->arity, arguments,
                     goal->variables + prover->metavariables.count);
}

typedef struct {
    const Prover *prover;
    const Term *metavariable_values;
} MetavariableAnswer;

static Term restore_metavariable(Term leaf, void *context) {
    const MetavariableAnswer *answer = context;
    for (size_t index = 0; index < answer->prover->metavariables.count; index++)
        if (answer->metavariable_values[index] == leaf)
            return answer->prover->metavariables.items[index];
    return leaf;
}

const Term *resolve_metavariable_answer(Prover *prover, const Goal *goal, const MemoEntry *entry,
                                        const Answer *answer) {
    generalise_arguments(prover, goal);
    MetavariableAnswer metavariables = {prover, answer->values + goal->variables};
    for (size_t index = 0; index < prover->metavariables.count; index++) {
        Term metavariable = prover->metavariables.items[index];
        Term value = term_map(prover->problem->store, metavariables.metavariable_values[index],
                              restore_metavariable, &metavariables);
        if (value != metavariable) {
            suspend_on_constant(prover, goal, entry->symbol, nullptr, metavariable, value);
            return nullptr;
        }
    }
    Term *values = arena_alloc(prover->arena, (goal->variables + 1) * sizeof(Term));
    for (uint32_t index = 0; index < goal->variables; index++)
        values[index] =
            term_map(prover->problem->store, answer->values[index], restore_metavariable, &metavariables);
    return values;
}

void suspend_on_predicate_names(Prover *prover, const Goal *goal, int symbol) {
    const Problem *problem = prover->problem;
    generalise_arguments(prover, goal);
    for (int other = problem->head_count; other < problem->symbol_count; other++)
        if (problem->symbols[other].candidate)
            suspend_on_constant(prover, goal, symbol, nullptr, prover->metavariables.items[0],
                                problem->symbols[other].name);
}

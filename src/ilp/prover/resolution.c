/* Forward execution: calls, clause bodies, and the return of answers to their continuations.
 *
 * Unless stated otherwise, a function returns true if the activation is ready to continue from
 * prover->path_cost, and false if it has pushed a choice point or the branch has ended. */
#include "ilp/prover/left_recursion.h"
#include "ilp/prover/plan_length.h"
#include "ilp/prover/prover_state.h"

#include <math.h>

/* A non-ground term is copied at each step, so a growing one would take quadratic time to reach the inference
 * limit. Returns true, as a limit hit, if one step copied far more cells than an example has. */
static bool check_copied_cells(Prover *prover) {
    int64_t cells = prover->activation.store->traversed;
    prover->activation.store->traversed = 0;
    prover->counters->background_ticks += cells / 2;
    if (cells <= prover->problem->max_example_cells * NON_GROUND_CELL_FACTOR +
                     (int64_t)sqrt((double)prover->request.inference_limit))
        return false;
    handle_limit_hit(prover, prover->path_cost);
    return true;
}

static inline bool exceeds_cell_limit(Prover *prover) {
    return prover->activation.store->traversed && check_copied_cells(prover);
}

static inline ChoicePoint *push_choice(Prover *prover, ChoicePointKind kind, const Goal *goal, int symbol,
                                       uint32_t call_entry) {
    if (prover->choices.count >= MAX_CHOICE_POINTS) {
        prover->memo->usage[prover->request.example->symbol].cut_off_count++;
        handle_limit_hit(prover, goal->path_cost);
        return nullptr;
    }
    stack_reserve(prover->choices, 1);
    ChoicePoint *choice = &prover->choices.items[prover->choices.count++];
    *choice = (ChoicePoint){kind,
                            symbol,
                            .call_entry = call_entry,
                            .goal = goal,
                            .start_inferences = prover->inferences,
                            .pin_count = prover->pin_count,
                            .mark = arena_mark(prover->arena)};
    return choice;
}

/* Adds `goal` to the call table. Returns false if it is a loop, or was explored at no higher cost. */
static inline bool register_call(Prover *prover, Goal *goal, int symbol, uint32_t *entry_index) {
    if (prover->call_table.entries.count >= MAX_CALL_TABLE_ENTRIES)
        return true;
    bool is_new;
    CallTableEntry *call_entry = call_table_find(&prover->call_table, hash_call(goal, symbol), &is_new);
    *entry_index = call_entry - prover->call_table.entries.items;
    if (is_new) {
        *call_entry = (CallTableEntry){call_entry->hash, goal->path_cost.inference_count,
                                       goal->path_cost.cost, .subtree_inferences = -1};
        return true;
    }
    prover->counters->call_hits++;
    if (call_entry->subtree_inferences < 0) {
        handle_loop(prover, goal->path_cost);
        return false;
    }
    if (prover->is_ordered || !update_call_bounds(prover, call_entry, &goal->path_cost)) {
        if (!prover->request.is_tabled)
            prover->inferences = MIN(prover->inferences + call_entry->subtree_inferences, INT64_MAX / 4);
        return false;
    }
    call_entry->subtree_inferences = -1;
    return true;
}

/* Answers */

static void push_cycles(Prover *prover, const Continuation *frame, const Term *values, uint32_t fresh_count) {
    Goal *answer = goal_new(prover->arena, frame->output_count, values, fresh_count);
    answer->frame = frame;
    answer->path_cost = prover->path_cost;
    uint32_t call_entry = NO_CALL_ENTRY;
    if (!register_call(prover, answer, NO_SYMBOL, &call_entry))
        return;
    ChoicePoint *choice = push_choice(prover, CHOICE_CYCLES, answer, NO_SYMBOL, call_entry);
    if (choice)
        choice->cycle = frame->cycles;
}

static bool resume_frame(Prover *prover, const Continuation *frame, const Term *values,
                         uint32_t fresh_count) {
    if (!frame)
        handle_example_answer(prover, values, fresh_count, prover->path_cost);
    else if (frame->cycles)
        push_cycles(prover, frame, values, fresh_count);
    else
        return activation_resume(&prover->activation, frame, values, fresh_count), true;
    return false;
}

static inline bool add_answer_cost(Prover *prover, const Answer *answer) {
    PathCost *path_cost = &prover->path_cost;
    path_cost->is_overapproximate |= answer->header.has_constraints;
    path_cost->has_constraints |= answer->header.has_constraints;
    if (prover->costs_resources && !path_cost->is_overapproximate)
        path_cost->cost += answer->header.resource_cost;
    return check_path_cost(prover, path_cost);
}

/* Background */

/* Most calls fail, or have one answer and no inferences after it. Those need no choice point, and no frame
 * either if `from_activation`, which means that `goal` is the running clause's current literal. */
static inline bool query_background(Prover *prover, Goal *goal, int symbol, bool from_activation) {
    Activation *activation = &prover->activation;
    MemoEntry *entry =
        prover->problem->has_constants
            ? find_generalised_entry(prover, goal, symbol)
            : memo_find(prover->memo, symbol, goal->hash, goal->arity, goal->arguments, goal->variables);
    if (!entry)
        return false;
    const Symbol *callee = &prover->problem->symbols[symbol];
    bool is_complete = entry->status == CALL_EXHAUSTED && entry->variables == goal->variables &&
                       !prover->path_cost.has_constraints;
    if (is_complete && !entry->count) {
        if (!prover->path_cost.is_overapproximate)
            prover->inferences += callee->is_counted ? entry->inference_count : callee->min_inferences;
        return false;
    }
    const Answer *answer = (const Answer *)entry->answers;
    if (is_complete && entry->count == 1 && callee->is_counted &&
        answer->header.inference_count == entry->inference_count && !prover->path_cost.is_overapproximate &&
        !prover->request.is_tabled) {
        prover->path_cost.inference_count += entry->inference_count;
        prover->inferences += entry->inference_count;
        prover->counters->steps++;
        if (!add_answer_cost(prover, answer))
            return false;
        if (!from_activation || is_last_call(activation))
            return resume_frame(prover, goal->frame, answer->values, answer->header.fresh);
        activation_apply_answer(activation, answer->values, answer->header.fresh);
        return true;
    }
    if (from_activation)
        activation_suspend(activation, goal);
    goal->path_cost = prover->path_cost;
    ChoicePoint *choice = push_choice(prover, CHOICE_ANSWERS, goal, symbol, NO_CALL_ENTRY);
    if (choice)
        choice->entry = entry;
    return false;
}

static bool query_goal(Prover *prover, Goal *goal, int symbol) {
    prover->path_cost = goal->path_cost;
    return query_background(prover, goal, symbol, false);
}

/* Clauses */

static inline bool unify_clause_head(Prover *prover, const Goal *goal, const Clause *clause) {
    Activation *activation = &prover->activation;
    Unification unified = activation_enter(activation, clause, goal);
    if (unified == UNIFY_NEEDS_METAVARIABLE)
        suspend_on_constant(prover, goal, clause->head, clause, activation->bindings.metavariable,
                            apply_bindings(&activation->bindings, activation->bindings.metavariable_value));
    prover->path_cost.is_overapproximate |= clause->template->is_overapproximate;
    if (clause == prover->guarded_clause)
        activation->literal = clause->template->literals;
    prover->guarded_clause = nullptr;
    return unified == UNIFY_SUCCEEDS && check_path_cost(prover, &prover->path_cost);
}

/* Returns false if the run has ended, or `goal` repeats an ancestor by a cycle that is already folded. */
static bool fold_left_recursion(Prover *prover, Goal *goal) {
    const Continuation *ancestor = find_repeated_ancestor(goal->frame);
    if (!ancestor)
        return true;
    handle_loop(prover, goal->path_cost);
    return !prover->has_ended && (goal->frame = fold_frame_cycle(prover->arena, goal->frame, ancestor));
}

/* Without choice points only a loop can repeat a call, so a non-recursive one needs no call table entry. */
static inline bool is_deterministic_call(const Prover *prover, const Definition *definition) {
    return !prover->choices.count && prover->is_single_path &&
           (!definition->count ||
            (definition->count == 1 && !definition->clauses[0]->template->is_recursive));
}

static bool call_clauses(Prover *prover, Goal *goal, int symbol) {
    const Problem *problem = prover->problem;
    bool is_learned = symbol < problem->head_count, has_task_clauses = problem->symbols[symbol].stub >= 0;
    bool may_repeat =
        problem->may_recurse && goal->owns_frame && prover->request.mode != PROOF_MODE_FIRST_ANSWER;
    if (may_repeat)
        ((Continuation *)goal->frame)->call_hash = hash_step(goal->hash, symbol);
    const Definition *definition = is_learned ? &prover->program->definitions[symbol] : nullptr;
    if (is_learned && !has_task_clauses && is_deterministic_call(prover, definition)) {
        suspend_on_clause(prover, goal, symbol);
        prover->inferences += !goal->path_cost.is_overapproximate;
        if (!definition->count || (count_step(prover), prover->has_ended))
            return false;
        prover->path_cost = goal->path_cost;
        prover->path_cost.inference_count++;
        prover->order_epoch++;
        return unify_clause_head(prover, goal, definition->clauses[0]);
    }
    uint32_t call_entry = NO_CALL_ENTRY;
    if ((may_repeat && !fold_left_recursion(prover, goal)) ||
        !register_call(prover, goal, symbol, &call_entry))
        return false;
    if (is_learned)
        suspend_on_clause(prover, goal, symbol);
    if (!push_choice(prover, CHOICE_CLAUSES, goal, symbol, call_entry))
        return false;
    /* A target's clauses in the task precede the learned ones, and their inferences include the call. */
    prover->order_epoch += has_task_clauses;
    prover->inferences += !has_task_clauses && !goal->path_cost.is_overapproximate;
    return has_task_clauses && query_goal(prover, goal, symbol);
}

static inline bool has_clauses(const Problem *problem, int symbol) {
    return symbol < problem->head_count || problem->symbols[symbol].clause_count;
}

static inline bool dispatch_call(Prover *prover, Goal *goal, int symbol) {
    return has_clauses(prover->problem, symbol) ? call_clauses(prover, goal, symbol)
                                                : query_goal(prover, goal, symbol);
}

/* Calls the predicate that the term `name` denotes, as call/N does in interpreted background. */
static bool call_by_name(Prover *prover, Goal *goal, Term name) {
    const Problem *problem = prover->problem;
    name = program_resolve(prover->program, name);
    if (term_get_tag(name) == TAG_METAVARIABLE) {
        suspend_on_predicate(prover, goal, term_get_index(name));
        return false;
    }
    int symbol = program_find_symbol(prover->program, name, goal->arity);
    if (symbol != NO_SYMBOL)
        return dispatch_call(prover, goal, symbol);
    symbol = program_find_symbol(prover->program, problem->call_name, goal->arity + 1);
    if (term_is_nonground(name) || symbol == NO_SYMBOL) {
        handle_divergence(prover, goal->path_cost);
        return false;
    }
    Goal *meta_call = arena_alloc(prover->arena, sizeof *goal + (goal->arity + 1) * sizeof(Term));
    *meta_call = *goal;
    meta_call->arguments[0] = name;
    for (int position = 0; position < goal->arity; position++)
        meta_call->arguments[position + 1] = goal->arguments[position];
    meta_call->hash = hash_arguments(++meta_call->arity, meta_call->arguments);
    return query_goal(prover, meta_call, symbol);
}

/* Literals */

/* Returns true if no plan from `state`, the input of the current literal, stays below the cost limit. */
static inline bool is_too_far(Prover *prover, Term state) {
    const Activation *activation = &prover->activation;
    const GoalDistance *distance = find_goal_distance(prover, state);
    if (!distance)
        return false;
    const Literal *literal = activation->literal;
    const Clause *clause = activation->clause;
    uint32_t pending = literal->path_after + 1 + (activation->parent ? activation->parent->pending : 0);
    double cost_budget =
        prover->request.cost_limit - prover->path_cost.cost +
        get_heuristic_correction(prover->request.distances, pending, clause->template->path_length == 1);
    if (distance->min_cost >= cost_budget)
        return ++prover->counters->goal_distance;
    if (!has_max_plan_length(prover->program) || literal->kind != CALLEE_METAVARIABLE ||
        clause->symbols[literal->callee] != NO_SYMBOL)
        return false;
    int max_actions = get_max_plan_length(prover->program, clause, literal, activation->parent);
    return max_actions < MAX_COUNTED_ACTIONS && distance->within[max_actions] >= cost_budget &&
           ++prover->counters->plan_length;
}

static inline bool call_literal(Prover *prover) {
    Activation *activation = &prover->activation;
    const Literal *literal = activation->literal;
    const Clause *clause = activation->clause;
    Goal *goal = activation_make_goal(activation);
    if (exceeds_cell_limit(prover) ||
        (prover->request.distances && goal->on_path && is_too_far(prover, goal->arguments[0])))
        return false;
    int symbol = literal->kind == CALLEE_METAVARIABLE ? clause->symbols[literal->callee]
                 : literal->kind == CALLEE_SYMBOL     ? literal->callee
                                                      : NO_SYMBOL;
    if (literal->kind == CALLEE_METAVARIABLE && program_get_arity(prover->program, symbol) != literal->arity)
        symbol = NO_SYMBOL;
    if (symbol != NO_SYMBOL && !has_clauses(prover->problem, symbol))
        return query_background(prover, goal, symbol, true);
    goal->path_cost = prover->path_cost;
    activation_suspend(activation, goal);
    if (symbol != NO_SYMBOL)
        return call_clauses(prover, goal, symbol);
    return call_by_name(prover, goal,
                        literal->kind == CALLEE_METAVARIABLE
                            ? term_make(TAG_METAVARIABLE, get_metavariable_index(clause, literal->callee))
                            : activation_get_value(activation, literal->callee));
}

static inline bool leave_clause(Prover *prover) {
    Activation *activation = &prover->activation;
    uint32_t fresh_count = activation_exit(activation);
    return !exceeds_cell_limit(prover) &&
           resume_frame(prover, activation->parent, activation->answer.items, fresh_count);
}

static void run_activation(Prover *prover) {
    const Activation *activation = &prover->activation;
    while (activation->literal < activation->end ? call_literal(prover) : leave_clause(prover))
        continue;
}

void call_symbol(Prover *prover, Goal *goal, int symbol) {
    if (dispatch_call(prover, goal, symbol))
        run_activation(prover);
}

void call_background(Prover *prover, Goal *goal, int symbol) {
    if (query_goal(prover, goal, symbol))
        run_activation(prover);
}

void enter_clause(Prover *prover, const Goal *goal, const Clause *clause) {
    if (unify_clause_head(prover, goal, clause))
        run_activation(prover);
}

void consume_answer(Prover *prover, const Goal *goal, const Answer *answer, const Term *values) {
    if (add_answer_cost(prover, answer))
        deliver_answer(prover, goal->frame, values, answer->header.fresh);
}

void deliver_answer(Prover *prover, const Continuation *frame, const Term *values, uint32_t fresh_count) {
    if (resume_frame(prover, frame, values, fresh_count))
        run_activation(prover);
}

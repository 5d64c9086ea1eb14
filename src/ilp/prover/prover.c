#include "ilp/prover/left_recursion.h"
#include "ilp/prover/prover_state.h"

#include <math.h>

Prover *prover_new(const Program *program, MemoTable *memo, Arena *arena, PollResult (*poll)(void *),
                   void *poll_context) {
    TermStore *store = memo->problem->store;
    Prover *prover = g_new(Prover, 1);
    *prover = (Prover){memo->problem, program, memo, memo->counters, arena, .poll = poll, poll_context};
    prover->activation = (Activation){program, store, arena, .bindings = {store}};
    return prover;
}

void prover_free(Prover *prover) {
    activation_clear(&prover->activation);
    call_table_clear(&prover->call_table);
    g_free(prover->choices.items);
    g_free(prover->metavariables.items);
    g_free(prover);
}

static void add_block_size(const void *, size_t size, void *sum) {
    *(size_t *)sum += size;
}

size_t prover_count_bytes(const Prover *prover) {
    size_t bytes = prover->choices.count * sizeof(ChoicePoint) +
                   prover->call_table.entries.count * sizeof(CallTableEntry) +
                   hash_table_get_capacity(prover->call_table.buckets) * sizeof(CallTableBucket);
    arena_visit(prover->arena, add_block_size, &bytes);
    return bytes;
}

/* Backtracking */

static void pop_choice(Prover *prover) {
    const ChoicePoint *choice = &stack_pop(prover->choices);
    if (choice->call_entry != NO_CALL_ENTRY)
        prover->call_table.entries.items[choice->call_entry].subtree_inferences =
            prover->inferences - choice->start_inferences;
}

/* Returns the path cost after the call of `choice` has taken `inference_count` inferences. Answers are
 * ordered, so the continuations of earlier ones count too. `is_exact`: the goal has no metavariables. */
static PathCost count_call_inferences(Prover *prover, ChoicePoint *choice, int64_t inference_count,
                                      bool is_exact) {
    const Symbol *symbol = &prover->problem->symbols[choice->symbol];
    PathCost path_cost = choice->goal->path_cost;
    if (!symbol->is_counted || !is_exact)
        inference_count = symbol->min_inferences;
    if (path_cost.is_overapproximate || prover->request.is_tabled) {
        path_cost.inference_count += inference_count;
        return path_cost;
    }
    prover->inferences += inference_count - choice->call_inferences;
    choice->call_inferences = inference_count;
    path_cost.inference_count += prover->inferences - choice->start_inferences;
    return path_cost;
}

/* Returns the inferences that the call of `choice` may take before its branch exceeds a limit. */
static int64_t get_call_inference_limit(const Prover *prover, const ChoicePoint *choice) {
    if (!prover->problem->symbols[choice->symbol].is_counted ||
        choice->entry->variables > choice->goal->variables)
        return prover->request.inference_limit;
    int64_t limit = prover->request.inference_limit;
    if (prover->costs_inferences && !choice->goal->path_cost.is_overapproximate &&
        prover->request.cost_limit < (double)limit)
        limit = (int64_t)ceil(prover->request.cost_limit);
    int64_t continuation_inferences = prover->inferences - choice->start_inferences - choice->call_inferences;
    limit -= choice->goal->path_cost.inference_count;
    return prover->request.is_tabled ? limit : limit - continuation_inferences;
}

/* An impure call that fails on a plain variable, as A \= B does, may succeed on one with constraints. */
static void assume_success(Prover *prover, const Goal *goal) {
    Term *values = arena_alloc(prover->arena, goal->variables * sizeof(Term));
    for (uint32_t index = 0; index < goal->variables; index++)
        values[index] = term_make_variable(index);
    prover->path_cost = goal->path_cost;
    prover->path_cost.inference_count++;
    if (check_path_cost(prover, &prover->path_cost))
        deliver_answer(prover, goal->frame, values, goal->variables);
}

static void finish_background_call(Prover *prover, ChoicePoint *choice) {
    MemoEntry *entry = choice->entry;
    const Goal *goal = choice->goal;
    bool is_exact = entry->variables == goal->variables;
    PathCost path_cost = count_call_inferences(prover, choice, entry->inference_count, is_exact);
    path_cost.is_overapproximate |= !is_exact;
    pop_choice(prover);
    if (entry->status == CALL_STOPPED) {
        entry->status = CALL_LIMIT_REACHED;
        prover->poll(prover->poll_context);
        end_run(prover, PROOF_UNKNOWN);
    } else if (entry->status == CALL_ERROR) {
        if (!is_exact)
            suspend_on_predicate_names(prover, goal, entry->symbol);
        handle_divergence(prover, path_cost);
    } else if (entry->status == CALL_DIVERGED) {
        memo_report_cut_off(prover->memo, entry);
        handle_divergence(prover, path_cost);
    } else if (entry->status == CALL_LIMIT_REACHED) {
        bool may_diverge =
            entry->inference_count > prover->request.inference_limit / 2 &&
            (!prover->costs_inferences || (double)entry->inference_count < prover->request.cost_limit);
        if (check_path_cost(prover, &path_cost) || path_cost.is_overapproximate)
            handle_limit_hit(prover, path_cost);
        if (may_diverge)
            memo_report_cut_off(prover->memo, entry);
    } else if (path_cost.has_constraints && goal->variables && !entry->count &&
               !prover->problem->symbols[entry->symbol].pure) {
        assume_success(prover, goal);
    }
}

static void try_next_answer(Prover *prover, ChoicePoint *choice) {
    MemoEntry *entry = choice->entry;
    const Goal *goal = choice->goal;
    bool is_exact = entry->variables == goal->variables;
    while (choice->next >= entry->count && entry->status == CALL_LIMIT_REACHED &&
           entry->inference_count <= get_call_inference_limit(prover, choice))
        memo_extend(prover->memo, entry, get_call_inference_limit(prover, choice),
                    !is_exact || goal->path_cost.is_overapproximate);
    if (choice->next >= entry->count) {
        finish_background_call(prover, choice);
        return;
    }
    const Answer *answer = memo_entry_get_answer(entry, choice->next++);
    const Term *values = is_exact ? answer->values : resolve_metavariable_answer(prover, goal, entry, answer);
    if (!values)
        return;
    prover->path_cost = count_call_inferences(prover, choice, answer->header.inference_count, is_exact);
    if (!check_path_cost(prover, &prover->path_cost)) {
        pop_choice(prover);
        return;
    }
    prover->path_cost.is_overapproximate |= !is_exact;
    consume_answer(prover, goal, answer, values);
}

/* Returns the clause to try at `index`. Where any order is valid, base cases come first, which is faster. */
static const Clause *get_learned_clause(const Prover *prover, const Definition *definition, int index) {
    if (definition->base_case_count == definition->count ||
        (prover->request.mode != PROOF_MODE_PROVE && prover->request.mode != PROOF_MODE_EXHAUST))
        return definition->clauses[index];
    bool is_recursive = index >= definition->base_case_count;
    const Clause *const *clause = definition->clauses;
    for (index -= is_recursive ? definition->base_case_count : 0;
         (*clause)->template->is_recursive != is_recursive || index-- > 0;)
        clause++;
    return *clause;
}

/* Tries the interpreted clauses in their fixed order, and then the learned clauses. */
static void try_next_clause(Prover *prover, ChoicePoint *choice) {
    const Symbol *symbol = &prover->problem->symbols[choice->symbol];
    const Definition *definition = &prover->program->definitions[MIN(choice->symbol, MAX_HEADS - 1)];
    int learned_index = (int)choice->next++ - symbol->clause_count;
    if (learned_index == (choice->symbol < prover->problem->head_count ? definition->count : 0)) {
        pop_choice(prover);
        return;
    }
    if (prover->request.mode == PROOF_MODE_FIRST_ANSWER && learned_index >= definition->ordered_count &&
        learned_index + 1 < definition->count) {
        prover->result.unordered_head = choice->symbol;
        end_run(prover, PROOF_UNKNOWN);
        return;
    }
    prover->path_cost = choice->goal->path_cost;
    bool is_fixed = (prover->is_ordered || learned_index < 0) && !prover->path_cost.is_overapproximate &&
                    !prover->request.is_tabled;
    prover->path_cost.inference_count += is_fixed ? prover->inferences - choice->start_inferences : 1;
    prover->order_epoch++;
    enter_clause(prover, choice->goal,
                 learned_index < 0 ? symbol->clauses[learned_index + symbol->clause_count]
                                   : get_learned_clause(prover, definition, learned_index));
}

/* Returns an answer from a folded frame: first to its parent, then through each of its cycles. */
static void try_next_cycle(Prover *prover, ChoicePoint *choice) {
    const Goal *answer = choice->goal;
    const Continuation *frame = answer->frame->parent;
    prover->path_cost = answer->path_cost;
    if (choice->next++) {
        if (!choice->cycle) {
            pop_choice(prover);
            return;
        }
        frame = unfold_frame_cycle(prover->arena, answer->frame, choice->cycle);
        choice->cycle = choice->cycle->next;
        prover->path_cost.inference_count++;
    }
    prover->order_epoch++;
    if (check_path_cost(prover, &prover->path_cost))
        deliver_answer(prover, frame, answer->arguments, answer->variables);
}

void check_step_limit(Prover *prover) {
    int64_t step = prover->counters->steps;
    bool is_poll_due = step + prover->counters->background_ticks >= prover->next_poll;
    if (is_poll_due)
        prover->next_poll = step + prover->counters->background_ticks + POLL_INTERVAL_TICKS;
    PollResult poll_result = is_poll_due ? prover->poll(prover->poll_context) : POLL_CONTINUE;
    if (poll_result == POLL_STOP) {
        end_run(prover, PROOF_UNKNOWN);
    } else if (step > prover->last_step ||
               (poll_result == POLL_MEMORY_LOW && step - prover->first_step > LONG_RUN_STEPS)) {
        prover->result.limit_hit = !prover->request.step_limit;
        prover->result.is_abandoned = prover->result.limit_hit && !prover->request.is_tabled;
        end_run(prover, PROOF_UNKNOWN);
    }
}

static void backtrack(Prover *prover) {
    while (prover->choices.count && (count_step(prover), !prover->has_ended)) {
        ChoicePoint *choice = &stack_top(prover->choices);
        if (choice->pin_count == prover->pin_count)
            arena_release(prover->arena, choice->mark);
        if (choice->kind == CHOICE_ANSWERS)
            try_next_answer(prover, choice);
        else if (choice->kind == CHOICE_CLAUSES)
            try_next_clause(prover, choice);
        else
            try_next_cycle(prover, choice);
    }
}

/* Runs */

static void begin_run(Prover *prover, bool has_single_goal) {
    const ProofRequest *request = &prover->request;
    CostMeasure measure = get_cost_measure(prover->problem, request->example, request->is_tabled);
    prover->is_ordered = request->mode >= PROOF_MODE_EXHAUST;
    prover->must_terminate = prover->is_ordered || request->example->kind != EXAMPLE_POSITIVE;
    prover->costs_inferences = measure == MEASURE_INFERENCES;
    prover->costs_resources = measure == MEASURE_RESOURCES;
    prover->result = (ProofResult){PROOF_EXHAUSTED, .unordered_head = NO_SYMBOL};
    prover->constants = prover->last_constant = nullptr;
    prover->inferences = 0;
    prover->has_ended = false;
    prover->choices.count = 0;
    prover->guarded_clause = nullptr;
    prover->last_state = NO_TERM;
    prover->is_single_path = has_single_goal && !prover->problem->may_cycle;
    prover->activation.store->traversed = 0;
    prover->first_step = prover->counters->steps;
    int64_t min_steps = request->is_tabled ? MIN_TABLED_RUN_STEPS : MIN_RUN_STEPS;
    int64_t default_limit =
        STEPS_PER_INFERENCE * request->inference_limit + (request->has_reduced_step_limit ? 0 : min_steps);
    prover->last_step = prover->first_step + (request->step_limit ? request->step_limit : default_limit);
    call_table_reset(&prover->call_table);
}

static void finish_run(Prover *prover) {
    if (!prover->has_ended && prover->must_terminate)
        check_path_cost(prover, &(PathCost){.inference_count = prover->is_ordered ? prover->inferences : 0});
    if (prover->is_ordered && prover->costs_inferences)
        prover->result.cost = (double)prover->inferences;
    if (prover->constants) {
        prover->last_constant->next = prover->result.branch_points;
        prover->result.branch_points = prover->constants;
    }
}

static bool is_start_too_far(Prover *prover, const Goal *goal) {
    const GoalDistance *distance =
        prover->request.distances ? find_goal_distance(prover, goal->arguments[0]) : nullptr;
    return distance &&
           distance->min_cost >=
               prover->request.cost_limit + get_heuristic_correction(prover->request.distances, 1, false) &&
           ++prover->counters->goal_distance;
}

static void start_example(Prover *prover) {
    const Example *example = prover->request.example;
    Goal *goal = goal_new(prover->arena, example->arity, example->arguments, example->variables);
    goal->on_path = true;
    goal->path_cost.is_overapproximate = prover->problem->is_overapproximate;
    if (check_path_cost(prover, &goal->path_cost) && !is_start_too_far(prover, goal))
        call_symbol(prover, goal, example->symbol);
    backtrack(prover);
}

static void resume_goal(Prover *prover, const SuspendedGoal *suspended, Refinement refinement,
                        int64_t previous_inferences) {
    prover->activation.store->traversed = 0;
    Goal *goal = goal_copy(prover->arena, suspended->goal);
    if (prover->problem->has_constants)
        goal_resolve_metavariables(&prover->activation, goal);
    if (!goal->path_cost.is_overapproximate)
        goal->path_cost.inference_count += previous_inferences;
    if (!check_path_cost(prover, &goal->path_cost))
        return;
    const Program *program = prover->program;
    const Clause *clause = refinement.kind == REFINE_ADD_CLAUSE ? &program->clauses[program->clause_count - 1]
                                                                : suspended->clause;
    if (!clause) {
        if (refinement.kind == REFINE_BIND_PREDICATE)
            call_symbol(prover, goal, refinement.choice);
        else
            call_background(prover, goal, suspended->symbol);
        return;
    }
    prover->path_cost = goal->path_cost;
    prover->path_cost.inference_count++;
    prover->guarded_clause = refinement.kind == REFINE_ADD_CLAUSE || suspended->with_guard ? clause : nullptr;
    enter_clause(prover, goal, clause);
}

static void resume_branch_point(Prover *prover, const BranchPoint *branch_point, Refinement refinement) {
    int64_t epoch_inferences = 0;
    for (const SuspendedGoal *suspended = branch_point->first; suspended && !prover->has_ended;
         suspended = suspended->next) {
        prover->counters->steps++;
        if (!suspended->follows_previous) {
            epoch_inferences = prover->inferences;
            prover->order_epoch++;
        }
        resume_goal(prover, suspended, refinement, MAX(prover->inferences - epoch_inferences, 0));
        /* suspend_on_predicate already counted these inferences in the path costs of the later goals. */
        epoch_inferences +=
            refinement.kind == REFINE_BIND_PREDICATE ? prover->problem->min_call_inferences : 0;
        backtrack(prover);
    }
}

ProofResult prove(Prover *prover, const ProofRequest *request) {
    const BranchPoint *branch_point = request->branch_point;
    prover->request = *request;
    begin_run(prover, !branch_point || !branch_point->first->next);
    if (branch_point)
        resume_branch_point(prover, branch_point, request->refinement);
    else
        start_example(prover);
    finish_run(prover);
    return prover->result;
}

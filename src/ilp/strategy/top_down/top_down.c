#include "ilp/strategy/top_down/top_down.h"

#include "ilp/evaluation/clause_order.h"
#include "ilp/evaluation/literal_order.h"
#include "ilp/strategy/top_down/transposition_table.h"

typedef struct {
    Strategy base;
    SearchContext *context;
    HypothesisSpace *space;
    ConsistencyChecker *checker;
    PathCursor *cursor;
    TranspositionTable transpositions;
    PartialSolution *partial;
} TopDownState;

/* The proof that is being followed. */
typedef struct {
    RefinementVisitor visitor;
    TopDownState *state;
    ProofMode mode;
    double max_cost;      /* beside the limit that follows from the bound */
    double negative_cost; /* a lower bound on the summed cost of the negatives */
} Attempt;

static void evaluate_candidate(TopDownState *state, double negative_cost);

static double get_pruning_cost_limit(const TopDownState *state) {
    return state->space->has_free_literal_order ? INFINITY : state->context->cost_limit;
}

static double get_attempt_cost_limit(const Attempt *attempt) {
    const TopDownState *state = attempt->state;
    double cost_limit = get_example_cost_limit(&state->context->bounds, get_pruning_cost_limit(state),
                                               attempt->visitor.example, attempt->negative_cost);
    return MIN(cost_limit, attempt->max_cost);
}

static bool refute_candidate(TopDownState *state, double *negative_cost, bool requires_proofs) {
    return refute_program(state->checker, get_pruning_cost_limit(state), negative_cost, requires_proofs);
}

/* Following one proof */

/* Visits the refinements at `branch_point` and at those that follow it. */
static void visit_branch_points(Attempt attempt, const BranchPoint *branch_point, const PathEntry *guide) {
    HypothesisSpace *space = attempt.state->space;
    attempt.visitor.required = guide ? &guide->refinement : nullptr;
    if (guide)
        attempt.negative_cost = guide->negative_cost;
    do {
        attempt.visitor.cost_limit = get_attempt_cost_limit(&attempt);
        space->refine(space, branch_point, &attempt.visitor);
    } while (branch_point && (branch_point = branch_point->next) && !attempt.state->context->is_over);
}

static void check_and_visit_branch_points(Attempt attempt, const BranchPoint *branch_points) {
    TopDownState *state = attempt.state;
    if (try_refute_partial_program(state->checker, get_pruning_cost_limit(state), &attempt.negative_cost))
        return;
    int64_t start = context_get_ticks(state->context);
    visit_branch_points(attempt, branch_points, nullptr);
    checker_record_subtree(state->checker, context_get_ticks(state->context) - start);
}

/* Takes the proof as far as the program now lets it go. A replay must reach every branch point, so it ignores
 * the proofs that exist. */
static ProofResult advance_proof(const Attempt *attempt, const BranchPoint *resumed, Refinement refinement,
                                 bool is_replay) {
    TopDownState *state = attempt->state;
    bool has_free_order = state->space->has_free_literal_order;
    ProofMode mode = is_replay && !has_free_order ? PROOF_MODE_IMPROVE
                     : resumed                    ? PROOF_MODE_EXTEND
                                                  : attempt->mode;
    ProofResult result = context_prove(
        state->context, &(ProofRequest){attempt->visitor.example, mode, get_attempt_cost_limit(attempt),
                                        .branch_point = resumed, .refinement = refinement});
    /* A proof that is not resumed would hit the limit again at every node below, so the program is checked in
     * full. So is one whose proof was abandoned, which costs optimality only if the program is not refuted.
     */
    double negative_cost = 0;
    if ((has_free_order ? result.limit_hit : result.is_abandoned) && !is_replay &&
        result.status != PROOF_PROVED &&
        (result.status == PROOF_REFUTED || refute_candidate(state, &negative_cost, false)))
        return (ProofResult){.status = PROOF_REFUTED};
    if (result.is_abandoned)
        context_report_abandoned_run(state->context);
    return result;
}

/* Searches below a program that proves the attempt's example, or that has no open body. */
static void visit_candidate(const Attempt *attempt) {
    TopDownState *state = attempt->state;
    double negative_cost = attempt->negative_cost;
    if (!cursor_should_export(state->cursor))
        evaluate_candidate(state, negative_cost);
    else if (estimate_log_subtree_size(&state->context->program) ||
             !refute_candidate(state, &negative_cost, true))
        cursor_export(state->cursor);
}

/* Returns false if the proof neither succeeded nor was suspended. Once it succeeds, evaluating the candidate
 * finds every better extension, so its branch points are not needed. */
static bool follow_proof(const Attempt *attempt, const BranchPoint *resumed, Refinement refinement,
                         bool should_check) {
    TopDownState *state = attempt->state;
    SearchContext *context = state->context;
    const PathEntry *guide = cursor_get_guide(state->cursor);
    ArenaMark mark = arena_mark(&context->proof_arena);
    ProofResult result = advance_proof(attempt, resumed, refinement, guide);
    bool is_suspended =
        result.status != PROOF_PROVED && result.status != PROOF_REFUTED && result.branch_points;
    bool is_divergent = is_suspended && result.limit_hit && !state->space->has_free_literal_order;
    if (is_divergent)
        inference_limit_enter_divergent_node(&context->limit);
    if (result.status == PROOF_PROVED && !context->is_over) {
        if (!state->space->has_free_literal_order || !context->program.unbound_count)
            visit_candidate(attempt);
    } else if (is_suspended && !context->is_over) {
        if (cursor_should_export(state->cursor))
            cursor_export(state->cursor);
        else if (should_check && !guide)
            check_and_visit_branch_points(*attempt, result.branch_points);
        else
            visit_branch_points(*attempt, result.branch_points, guide);
    }
    if (is_divergent)
        inference_limit_leave_divergent_node(&context->limit);
    arena_release(&context->proof_arena, mark);
    return is_suspended || result.status != PROOF_EXHAUSTED;
}

static bool visit_refinement(const RefinementVisitor *visitor, const BranchPoint *branch_point,
                             Refinement refinement, NextStep next_step) {
    const Attempt *attempt = (const Attempt *)visitor;
    PathCursor *cursor = attempt->state->cursor;
    stack_push(cursor->path, (PathEntry){refinement, -1, .negative_cost = attempt->negative_cost});
    context_count_node(cursor->context);
    const PathEntry *guide = cursor_get_guide(cursor);
    bool is_alive = true;
    if ((guide && guide->example >= 0) ||
        (next_step == NEXT_CHECK_AND_PROVE && !cursor->context->program.unbound_count))
        visit_candidate(attempt);
    else if (next_step != NEXT_REFINE)
        is_alive = follow_proof(attempt, branch_point, refinement, next_step != NEXT_PROVE);
    else if (cursor_should_export(cursor))
        cursor_export(cursor);
    else
        visit_branch_points(*attempt, nullptr, guide);
    cursor->path.count--;
    return is_alive;
}

static void start_proof(TopDownState *state, PathEntry entry) {
    Attempt attempt = {{visit_refinement, .example = &state->context->problem->examples[entry.example]},
                       state,
                       entry.mode,
                       entry.cost_limit,
                       entry.negative_cost};
    stack_push(state->cursor->path, entry);
    context_count_node(state->context);
    const PathEntry *guide = cursor_get_guide(state->cursor);
    if (guide && guide->example >= 0)
        visit_candidate(&attempt);
    else
        follow_proof(&attempt, nullptr, entry.refinement, !state->space->has_free_literal_order);
    state->cursor->path.count--;
}

/* Evaluating a candidate */

static ProofStatus try_positive(TopDownState *state, int index, double cost_limit) {
    SearchContext *context = state->context;
    memory_limit_enforce(&context->memory);
    return context_try_example(context, &context->problem->examples[index], PROOF_MODE_PROVE, cost_limit)
        .status;
}

static void update_partial_solution(TopDownState *state) {
    SearchContext *context = state->context;
    PartialSolution *partial = state->partial;
    int proved_count = 0;
    double negative_cost = 0;
    for (int index = 0; index < context->problem->positive_count; index++)
        proved_count += try_positive(state, index, INFINITY) == PROOF_PROVED;
    partial->has_any_proof |= proved_count > 0;
    if (proved_count <= partial->proved_count || context->program.unbound_count ||
        refute_candidate(state, &negative_cost, false))
        return;
    partial->proved_count = proved_count;
    g_clear_pointer(&partial->program, g_bytes_unref);
    partial->program = context->problem->backend->pack_program(context->problem->backend, &context->program);
}

/* The program proves every positive. An extension is better only if it gives some positive a cheaper proof.
 */
static void evaluate_and_improve(TopDownState *state, double negative_cost) {
    SearchContext *context = state->context;
    const Problem *problem = context->problem;
    const Program *program = &context->program;
    g_autofree double *extension_limits = g_new0(double, problem->positive_count);
    bool has_limits = !program->unbound_count && !state->space->has_free_literal_order;
    if (has_limits) {
        g_autoptr(GArray) solutions =
            evaluate_clause_orders(state->checker, context->bound, extension_limits);
        for (guint index = 0; index < solutions->len; index++)
            context_record_solution(context, *get_solution(solutions, index));
    } else if (!estimate_log_subtree_size(program)) {
        evaluate_literal_orders(state->checker);
    } else if (state->space->has_free_literal_order && problem->objective.is_size) {
        return;
    }
    for (int index = 0;
         estimate_log_subtree_size(program) > 0 && index < problem->positive_count && !context->is_over;
         index++)
        if (!has_limits || extension_limits[index] > 0)
            start_proof(state, (PathEntry){.example = index,
                                           PROOF_MODE_IMPROVE,
                                           has_limits ? extension_limits[index] : INFINITY,
                                           negative_cost});
}

/* With noise, each positive without a proof is either the next to be proved, or is misclassified. */
static void extend_with_noise(TopDownState *state, double negative_cost) {
    const SearchContext *context = state->context;
    const Problem *problem = context->problem;
    int size = context->iteration.size, error_count = 0;
    for (int index = 0; index < problem->positive_count &&
                        error_count <= context_get_max_errors(context, size) && !context->is_over;
         index++) {
        ProofStatus status = problem->examples[index].kind == EXAMPLE_POSITIVE
                                 ? try_positive(state, index, INFINITY)
                                 : PROOF_PROVED;
        if (status != PROOF_PROVED && status != PROOF_REFUTED)
            start_proof(state,
                        (PathEntry){.example = index, .mode = PROOF_MODE_EXTEND, .cost_limit = INFINITY});
        error_count += status != PROOF_PROVED;
    }
    if (error_count <= context_get_max_errors(context, size) && !problem->objective.is_size)
        evaluate_and_improve(state, negative_cost);
}

/* Goes on with the first positive that has no proof under its cost limit. */
static void extend_candidate(TopDownState *state, double negative_cost) {
    const SearchContext *context = state->context;
    int first = context->iteration.first_example;
    for (int position = 0; position < context->problem->positive_count; position++) {
        int index = position == 0 ? first : position - (position <= first);
        ProofStatus status =
            try_positive(state, index,
                         get_example_cost_limit(&context->bounds, get_pruning_cost_limit(state),
                                                &context->problem->examples[index], negative_cost));
        if (status != PROOF_PROVED && status != PROOF_REFUTED)
            start_proof(state, (PathEntry){.example = index, PROOF_MODE_EXTEND, INFINITY, negative_cost});
        if (status != PROOF_PROVED)
            return;
    }
    if (!refute_candidate(state, &negative_cost, false))
        evaluate_and_improve(state, negative_cost);
}

/* Finds every program that extends the current one and beats the bound. */
static void evaluate_candidate(TopDownState *state, double negative_cost) {
    SearchContext *context = state->context;
    const PathEntry *guide = cursor_get_guide(state->cursor);
    if (guide) {
        if (guide->example >= 0)
            start_proof(state, *guide);
        return;
    }
    context->counters.candidates++;
    if (state->partial)
        update_partial_solution(state);
    uint64_t hash = state->space->hash_program(state->space);
    if (is_rule_enabled(context->problem, RULE_TRANSPOSITION) &&
        transposition_table_contains(&state->transpositions, hash)) {
        context->counters.repeated++;
        return;
    }
    int64_t start_steps = context->counters.steps;
    bool is_complete = !estimate_log_subtree_size(&context->program);
    bool is_refuted = is_complete && refute_candidate(state, &negative_cost, true);
    if (!is_refuted || context->counters.steps - start_steps > MIN_TRANSPOSITION_STEPS)
        transposition_table_add(&state->transpositions, hash);
    if (is_complete && !is_refuted)
        evaluate_and_improve(state, negative_cost);
    if (is_complete ||
        try_refute_partial_program(state->checker, get_pruning_cost_limit(state), &negative_cost))
        return;
    int64_t start = context_get_ticks(context);
    if (context->problem->is_noisy)
        extend_with_noise(state, negative_cost);
    else
        extend_candidate(state, negative_cost);
    if (state->space->has_free_literal_order)
        checker_record_subtree(state->checker, context_get_ticks(context) - start);
}

/* Where the order of the tree decides, a program seen in a later subproblem must not be skipped in an earlier
 * one. */
static void search_iteration(Strategy *strategy) {
    TopDownState *state = (TopDownState *)strategy;
    if (!state->cursor->continues_iteration || is_tree_order_significant(state->context))
        transposition_table_clear(&state->transpositions);
    evaluate_candidate(state, 0);
}

static void free_state(Strategy *strategy) {
    TopDownState *state = (TopDownState *)strategy;
    transposition_table_clear(&state->transpositions);
    state->space->free(state->space);
    g_free(state);
}

Strategy *top_down_new(HypothesisSpace *space, ConsistencyChecker *checker, PathCursor *cursor) {
    TopDownState *state = g_new(TopDownState, 1);
    *state = (TopDownState){
        {search_iteration, .free = free_state}, checker->context, space, checker, .cursor = cursor};
    transposition_table_init(&state->transpositions, &state->context->memory);
    return &state->base;
}

void top_down_collect_partial_solution(Strategy *top_down, PartialSolution *partial) {
    ((TopDownState *)top_down)->partial = partial;
}

#include "ilp/evaluation/search_context.h"

#include "support/process/interrupt.h"

#include <assert.h>

static PollResult poll_during_proof(void *state) {
    SearchContext *context = state;
    return context_poll(context)                                                        ? POLL_STOP
           : memory_limit_is_low(&context->memory, prover_count_bytes(context->prover)) ? POLL_MEMORY_LOW
                                                                                        : POLL_CONTINUE;
}

static void mark_proof_terms(void *arena, TermStore *store) {
    arena_visit(arena, term_store_mark_memory, store);
}

SearchContext *context_new(const Problem *problem, Settings settings) {
    SearchContext *context = g_new0(SearchContext, 1);
    context->problem = problem;
    context->settings = settings;
    memo_init(&context->memo, problem, &context->counters);
    context->memo.detects_cycles = !settings.is_limit_given;
    program_init(&context->program, problem);
    context->prover =
        prover_new(&context->program, &context->memo, &context->proof_arena, poll_during_proof, context);
    tick_budget_init(&context->budget, problem->backend, &context->counters, settings.timeout_seconds);
    context->budget.max_ticks = settings.max_ticks;
    context->limit = (InferenceLimit){&context->counters, .maximum = settings.inference_limit};
    context->memory =
        (MemoryLimit){&context->memo, settings.memory_bytes, .total_capacity_bytes = settings.memory_bytes};
    memory_limit_register(&context->memory, (Cache){&context->proof_arena, .mark_terms = mark_proof_terms});
    cost_bounds_init(&context->bounds, &context->memory);
    pareto_front_init(&context->front, problem->objective.is_size, settings.solution_count);
    context->history = solution_array_new();
    context->progress_seconds = context->budget.start_seconds;
    return context;
}

void context_free(SearchContext *context) {
    tick_budget_set_deadline(&context->budget, INFINITY);
    g_clear_pointer(&context->outbox, g_array_unref);
    g_array_unref(context->history);
    pareto_front_clear(&context->front);
    cost_bounds_clear(&context->bounds);
    memory_limit_clear(&context->memory);
    prover_free(context->prover);
    arena_clear(&context->proof_arena);
    program_clear(&context->program);
    memo_clear(&context->memo);
    g_free(context);
}

void context_become_worker(SearchContext *context, size_t memory_bytes) {
    context->outbox = solution_array_new();
    context->limit.is_frozen = true;
    context->memory.capacity_bytes = memory_bytes;
    context->settings.observer = (Observer){0};
}

void context_resume_as_worker(SearchContext *context, int64_t max_inference_limit, double elapsed_seconds,
                              double remaining_seconds) {
    double now = get_monotonic_seconds();
    g_array_set_size(context->outbox, 0);
    context->limit.maximum = max_inference_limit;
    context->budget.start_seconds = now - elapsed_seconds;
    tick_budget_set_deadline(&context->budget, now + remaining_seconds);
}

static void update_bound(SearchContext *context) {
    const Iteration *iteration = &context->iteration;
    context->bound = pareto_front_get_bound(&context->front, iteration->size);
    context->cost_limit = get_program_cost_limit(context->problem, context->bound, iteration->is_tabled);
    context->is_solved =
        (iteration->is_tabled && pareto_front_get_min_size(&context->front) <= iteration->size) ||
        (context->problem->objective.is_size && context->bound.cost <= iteration->size);
    context->is_over = context->is_solved || context->budget.is_exhausted || context->budget.is_stopped;
}

void context_begin_iteration(SearchContext *context, Iteration iteration) {
    assert(!context->limit.divergent_depth && iteration.inference_limit > 0);
    context->iteration = iteration;
    context->status = (SearchStatus){0};
    context->budget.tick_limit = iteration.tick_limit;
    context->budget.is_exhausted = false;
    context->limit.current = iteration.inference_limit;
    context->limit.retry_limit = iteration.retry_limit;
    context->limit.may_lower = !iteration.is_limit_fixed;
    if (!context->settings.is_limit_given)
        context->memo.slow_call_inference_limit =
            MIN(LIMIT_HEADROOM * context->settings.inference_limit, MAX_SLOW_CALL_INFERENCES);
    program_reset(&context->program, iteration.size);
    update_bound(context);
    context_poll(context);
}

SearchStatus context_get_status(const SearchContext *context) {
    SearchStatus status = context->status;
    status.is_incomplete =
        context->budget.is_stopped || (context->budget.is_exhausted && !context->is_solved);
    status.inference_limit = context->limit.current;
    return status;
}

void context_merge_status(SearchContext *context, SearchStatus status, bool is_stopped) {
    context->status = merge_statuses(context->status, status);
    context->budget.is_stopped |= is_stopped;
    context->is_over |= is_stopped;
}

/* A search whose solutions fail validation will be repeated, so it leaves half of its time to the next one.
 */
static bool fails_validation(SearchContext *context, double now) {
    if (!context->needs_validation || now < context->validation_seconds || context->outbox ||
        context->budget.is_stopped)
        return false;
    context->needs_validation = false;
    Backend *backend = context->problem->backend;
    return backend->rejects_solutions(backend, context->front.solutions, context->history,
                                      context->limit.maximum);
}

static double get_displayed_cost(const SearchContext *context, Score score) {
    return context->problem->is_noisy ? score.description_length : score.cost;
}

static void show_progress(SearchContext *context, double now) {
    const Observer *observer = &context->settings.observer;
    if (!observer->progress || now < context->progress_seconds + PROGRESS_INTERVAL_SECONDS)
        return;
    context->progress_seconds = now;
    const Solution *best = pareto_front_get_best(&context->front);
    observer->progress(context->iteration.size, best ? get_displayed_cost(context, best->score) : INFINITY,
                       context->counters.programs, observer->context);
}

bool context_poll(SearchContext *context) {
    double now = get_monotonic_seconds();
    tick_budget_poll(&context->budget, now);
    context->budget.is_stopped |= fails_validation(context, now);
    inference_limit_poll(&context->limit);
    if (context->limit.is_frozen)
        context->memo.slow_call_inference_limit = 0;
    show_progress(context, now);
    return context->is_over |= context->budget.is_stopped || context->budget.is_exhausted;
}

void context_run_upkeep(SearchContext *context) {
    context_poll(context);
    memory_limit_enforce(&context->memory);
    cost_bounds_explore(&context->bounds, (ExplorationRequest){context->cost_limit, context->limit.current,
                                                               context->iteration.tick_limit,
                                                               context->iteration.first_example});
    context->next_upkeep_ticks = context_get_ticks(context) + UPKEEP_INTERVAL_TICKS;
}

static void start_improving(SearchContext *context) {
    double now = get_monotonic_seconds();
    if (context->settings.timeout_seconds < 0)
        tick_budget_set_deadline(&context->budget, now + DEFAULT_IMPROVING_SECONDS);
    context->validation_seconds = (now + context->budget.deadline_seconds) / 2;
}

void context_record_solution(SearchContext *context, Solution solution) {
    if (!score_beats(solution.score, pareto_front_get_bound(&context->front, solution.size)))
        return;
    const Solution *best = pareto_front_get_best(&context->front);
    bool is_improvement = !best || compare_scores(solution.score, best->score) || solution.size != best->size;
    if (!best)
        start_improving(context);
    bool has_entered = pareto_front_offer(&context->front, solution);
    update_bound(context);
    if (context->outbox)
        solution_array_append(context->outbox, solution);
    if (has_entered && context->settings.is_validated) {
        context->needs_validation = true;
        if (!context->limit.is_frozen)
            solution_array_append(context->history, solution);
    }
    const Observer *observer = &context->settings.observer;
    if (has_entered && is_improvement && observer->improved && (solution.size || !context->problem->is_noisy))
        observer->improved(&(Improvement){solution.clause_count, get_displayed_cost(context, solution.score),
                                          solution.seconds},
                           observer->context);
}

bool context_raise_inference_limit(SearchContext *context, int64_t limit) {
    bool is_raised = !context->settings.is_limit_given && limit > context->limit.maximum;
    if (is_raised)
        context->limit.maximum = limit;
    return is_raised;
}

void context_report_limit_hit(SearchContext *context, int64_t tick_count) {
    context->status.limit_hit = true;
    inference_limit_add_waste(&context->limit, tick_count);
}

ProofResult context_prove(SearchContext *context, ProofRequest *request) {
    InferenceLimit *limit = &context->limit;
    int64_t start_ticks = context_get_ticks(context), start_steps = context->counters.steps;
    request->inference_limit = get_example_inference_limit(limit, request->example);
    request->distances =
        request->mode < PROOF_MODE_EXHAUST ? context->bounds.distances[request->example->index] : nullptr;
    request->is_tabled = context->iteration.is_tabled;
    request->has_reduced_step_limit = context->iteration.has_reduced_step_limit;
    ProofResult result = prove(context->prover, request);
    if (!limit->is_frozen) {
        int64_t step_count = context->counters.steps - start_steps;
        *(step_count > SHORT_RUN_STEPS ? &limit->long_run_steps : &limit->short_run_steps) += step_count;
    }
    context->status.saw_loop |= result.saw_loop;
    context->status.limit_hit |= result.limit_hit;
    if (result.limit_hit && !limit->divergent_depth)
        inference_limit_add_waste(limit, context_get_ticks(context) - start_ticks);
    return result;
}

ProofResult context_try_example(SearchContext *context, const Example *example, ProofMode mode,
                                double cost_limit) {
    ArenaMark mark = arena_mark(&context->proof_arena);
    ProofResult result = context_prove(context, &(ProofRequest){example, mode, .cost_limit = cost_limit});
    arena_release(&context->proof_arena, mark);
    context->status.has_abandoned_run |= result.is_abandoned;
    return result;
}

/* Under an objective other than size, a program of equal description length can still win by its cost. */
int context_get_max_errors(const SearchContext *context, int size) {
    if (!context->problem->is_noisy)
        return 0;
    return pareto_front_get_bound(&context->front, INT_MAX).description_length -
           context->problem->objective.is_size - size;
}

#include "ilp/evaluation/consistency.h"

typedef struct {
    ConsistencyChecker *checker;
    SearchContext *context;
    double program_cost_limit;
    double known_negative_cost, negative_cost; /* lower bounds: from before this check, and from it */
    bool requires_proofs;
    bool has_abandoned_run;
    int allowed_errors; /* negative once the program is refuted */
} Check;

void checker_init(ConsistencyChecker *checker, SearchContext *context) {
    const Problem *problem = context->problem;
    *checker = (ConsistencyChecker){context, .order = g_new(int, problem->example_count),
                                    .mean_steps = g_new0(double, problem->example_count),
                                    .negative_costs = g_new0(double, problem->example_count)};
    for (int index = 0; index < problem->example_count; index++) {
        checker->order[index] = index;
        checker->can_refute |= problem->examples[index].kind != EXAMPLE_POSITIVE;
    }
}

void checker_clear(ConsistencyChecker *checker) {
    g_free(checker->order);
    g_free(checker->mean_steps);
    g_free(checker->negative_costs);
}

/* Updates a mean over about the last `span` of `count` values. */
static void update_mean(double *mean, double value, int count, int span) {
    *mean += (value - *mean) / MIN(count, span);
}

static ProofResult run_example(Check *check, ProofRequest request) {
    ArenaMark mark = arena_mark(&check->context->proof_arena);
    ProofResult result = context_prove(check->context, &request);
    arena_release(&check->context->proof_arena, mark);
    check->has_abandoned_run |= result.is_abandoned;
    return result;
}

/* The tree cost counts the final failure of a negative without answers as one more inference. */
static double get_exhaustion_cost(const SearchContext *context, const Example *example, ProofResult result) {
    if (get_cost_measure(context->problem, example, context->iteration.is_tabled) != MEASURE_INFERENCES)
        return 0;
    return result.cost + (!result.has_answer && !result.met_overapproximation &&
                          !estimate_log_subtree_size(&context->program));
}

/* Adds the cost of a negative `example` to *negative_cost. */
static bool fails_example(Check *check, const Example *example, int64_t step_limit, double *negative_cost) {
    const CostBounds *bounds = &check->context->bounds;
    bool is_positive = example_is_positive(example);
    if (is_positive && check->requires_proofs) {
        double cost_limit = get_example_cost_limit(bounds, check->program_cost_limit, example,
                                                   MAX(check->known_negative_cost, *negative_cost));
        ProofStatus status = run_example(check, (ProofRequest){example, PROOF_MODE_PROVE, cost_limit,
                                                               .step_limit = step_limit})
                                 .status;
        if (status != PROOF_PROVED && status != PROOF_UNKNOWN)
            return true;
    }
    if (example->kind == EXAMPLE_POSITIVE)
        return false;
    double cost_limit =
        is_positive ? INFINITY
                    : get_example_cost_limit(bounds, check->program_cost_limit, example, *negative_cost);
    ProofResult result =
        run_example(check, (ProofRequest){example, PROOF_MODE_EXHAUST, cost_limit, .step_limit = step_limit});
    if (result.status == PROOF_REFUTED || result.status == PROOF_COST_BOUND_EXCEEDED)
        return true;
    if (is_positive)
        return false;
    double cost =
        result.status == PROOF_EXHAUSTED ? get_exhaustion_cost(check->context, example, result) : result.cost;
    check->checker->negative_costs[example->index] = cost;
    *negative_cost += cost;
    return cost >= cost_limit;
}

/* A user's example and its query are two examples here, and with noise only one of them may count as an
 * error. */
static bool counts_as_error(const Problem *problem, const Example *example) {
    return !problem->is_noisy ||
           (example_is_positive(example) ? example->is_costed : example->kind == EXAMPLE_NEGATIVE);
}

/* The next program is probably much like this one, so the refuting example at `position` moves forward. It
 * stays behind much smaller examples, and behind the first few if together they take far fewer steps. */
static void promote_example(ConsistencyChecker *checker, int position) {
    const Example *examples = checker->context->problem->examples;
    int *order = checker->order, index = order[position], faster_count = 0;
    for (double steps = 0; faster_count < position && (steps += checker->mean_steps[order[faster_count]]) <
                                                          checker->mean_steps[index] / 2;)
        faster_count++;
    for (; position > faster_count &&
           examples[order[position - 1]].inference_limit_factor >= examples[index].inference_limit_factor;
         position--)
        order[position] = order[position - 1];
    order[position] = index;
}

/* Returns false if the example at `position` exceeded `step_limit`, in which case it counts as not run. */
static bool check_example(Check *check, int position, int64_t step_limit) {
    SearchContext *context = check->context;
    int index = check->checker->order[position];
    const Example *example = &context->problem->examples[index];
    int64_t start_steps = context->counters.steps;
    double negative_cost = check->negative_cost;
    memory_limit_enforce(&context->memory);
    bool fails = counts_as_error(context->problem, example) &&
                 fails_example(check, example, step_limit, &negative_cost);
    int64_t step_count = context->counters.steps - start_steps;
    update_mean(&check->checker->mean_steps[index], (double)step_count + 1, EXAMPLE_MEAN_SPAN,
                EXAMPLE_MEAN_SPAN);
    if (fails) {
        check->allowed_errors--;
        promote_example(check->checker, position);
    } else if (step_limit && step_count > step_limit) {
        return false;
    }
    check->negative_cost = negative_cost;
    return true;
}

static bool is_undecided(const Check *check) {
    return check->allowed_errors >= 0 && !check->context->is_over;
}

static void check_within_ticks(Check *check, int64_t tick_count) {
    const SearchContext *context = check->context;
    int64_t end = context_get_ticks(context) + tick_count;
    for (int position = 0; position < context->problem->example_count && is_undecided(check) &&
                           end - position > context_get_ticks(context);
         position++)
        check_example(check, position, end - position - context_get_ticks(context));
}

/* A program that runs long on one example is often refuted quickly by the next, so the first few are deferred
 * if they take much longer than refutations have lately. */
static void check_all_examples(Check *check) {
    ConsistencyChecker *checker = check->checker;
    const Counters *counters = &check->context->counters;
    int count = check->context->problem->example_count;
    int deferrable_count = check->allowed_errors ? 0 : MIN(count, MAX_DEFERRED_EXAMPLES);
    int64_t step_limit = (int64_t)(DEFERRAL_STEP_FACTOR * checker->refutation_steps) + MIN_DEFERRAL_STEPS;
    int64_t start_steps = counters->steps;
    unsigned finished = 0;
    for (int position = 0; position < deferrable_count && is_undecided(check); position++)
        finished |= (unsigned)check_example(check, position, step_limit) << position;
    for (int position = 0; position < count && is_undecided(check); position++, finished >>= 1)
        if (!(finished & 1))
            check_example(check, position, 0);
    if (check->allowed_errors < 0)
        update_mean(&checker->refutation_steps, (double)MIN(counters->steps - start_steps, step_limit),
                    CHECK_MEAN_SPAN, EXAMPLE_MEAN_SPAN);
}

/* A `tick_count` of 0 means no limit. */
static bool run_check(ConsistencyChecker *checker, double program_cost_limit, double *negative_cost,
                      bool requires_proofs, int64_t tick_count) {
    SearchContext *context = checker->context;
    Check check = {checker,
                   context,
                   program_cost_limit,
                   *negative_cost,
                   .requires_proofs = requires_proofs,
                   .allowed_errors = context_get_max_errors(context, context->program.target_size)};
    if (tick_count)
        check_within_ticks(&check, tick_count);
    else
        check_all_examples(&check);
    if (check.has_abandoned_run && check.allowed_errors >= 0)
        context_report_abandoned_run(context);
    *negative_cost = MAX(*negative_cost, check.negative_cost);
    return !is_undecided(&check);
}

bool refute_program(ConsistencyChecker *checker, double program_cost_limit, double *negative_cost,
                    bool requires_proofs) {
    return run_check(checker, program_cost_limit, negative_cost, requires_proofs, 0);
}

static CheckStatistics *get_statistics(ConsistencyChecker *checker) {
    return &checker->statistics[MIN(estimate_log_subtree_size(&checker->context->program),
                                    SUBTREE_SIZE_CLASSES - 1)];
}

bool try_refute_partial_program(ConsistencyChecker *checker, double program_cost_limit,
                                double *negative_cost) {
    const SearchContext *context = checker->context;
    CheckStatistics *statistics = get_statistics(checker);
    if (statistics->subtree_ticks < MIN_CHECKED_SUBTREE_TICKS || !checker->can_refute ||
        !is_rule_enabled(context->problem, RULE_EARLY_REFUTATION))
        return false;
    if (statistics->refutation_rate * statistics->subtree_ticks < statistics->check_ticks &&
        ++statistics->skipped_count % CHECK_SAMPLING_INTERVAL)
        return false;
    int64_t start = context_get_ticks(context);
    /* A check that takes much longer than the successful ones will hardly refute. */
    double budget =
        MIN(statistics->subtree_ticks / 8, 2 * statistics->refutation_ticks + statistics->subtree_ticks / 16);
    bool is_refuted = run_check(checker, program_cost_limit, negative_cost, false, (int64_t)budget + 1);
    double tick_count = (double)(context_get_ticks(context) - start + CHECK_OVERHEAD_TICKS);
    statistics->check_count += statistics->check_count < CHECK_MEAN_SPAN;
    update_mean(&statistics->check_ticks, tick_count, statistics->check_count, CHECK_MEAN_SPAN);
    update_mean(&statistics->refutation_rate, is_refuted, statistics->check_count, CHECK_MEAN_SPAN);
    if (is_refuted) {
        statistics->refutation_count += statistics->refutation_count < CHECK_MEAN_SPAN;
        update_mean(&statistics->refutation_ticks, tick_count, statistics->refutation_count, CHECK_MEAN_SPAN);
    }
    return is_refuted;
}

void checker_record_subtree(ConsistencyChecker *checker, int64_t tick_count) {
    CheckStatistics *statistics = get_statistics(checker);
    statistics->subtree_count += statistics->subtree_count < 4 * CHECK_MEAN_SPAN;
    update_mean(&statistics->subtree_ticks, (double)tick_count, statistics->subtree_count,
                4 * CHECK_MEAN_SPAN);
}

#include "ilp/evaluation/clause_order.h"

#include "ilp/evaluation/canonical.h"
#include "support/process/interrupt.h"

typedef struct {
    SearchContext *context;
    const Problem *problem;
    Score bound;
    uint64_t tie_key;
    double *costs; /* of the positives in the current order, as far as they have been run */
    double *extension_limits;
    GArray *solutions;
    bool is_finished; /* no other order is needed */
} Evaluation;

static double aggregate_costs(const Problem *problem, double one, double other) {
    return problem->aggregates_by_max ? MAX(one, other) : one + other;
}

/* A tie is within the limit only for a program that would win it. */
static double get_cost_limit(const Evaluation *evaluation) {
    Score bound = evaluation->bound;
    if (evaluation->tie_key >= bound.tie_key)
        bound.tie_key = 0;
    return get_program_cost_limit(evaluation->problem, bound, evaluation->context->iteration.is_tabled);
}

static void raise_extension_limit(Evaluation *evaluation, int index, double cost) {
    evaluation->extension_limits[index] = MAX(evaluation->extension_limits[index], cost);
}

static int find_max_cost_example(const Evaluation *evaluation, int count) {
    int max_index = 0;
    for (int index = 1; index < count; index++)
        if (evaluation->costs[index] > evaluation->costs[max_index])
            max_index = index;
    return max_index;
}

/* The first `count` positives make this order reach the bound, so an extension must be cheaper on one of
 * them; under a maximum, on the costliest. */
static void require_cheaper_proof(Evaluation *evaluation, int count) {
    int max_index = find_max_cost_example(evaluation, count);
    for (int index = 0; index < count; index++)
        if (!evaluation->problem->aggregates_by_max || index == max_index)
            raise_extension_limit(evaluation, index, evaluation->costs[index]);
}

static void allow_any_extension(Evaluation *evaluation) {
    for (int index = 0; index < evaluation->problem->positive_count; index++)
        raise_extension_limit(evaluation, index, INFINITY);
}

static void add_solution(Evaluation *evaluation, Verification verification) {
    const SearchContext *context = evaluation->context;
    const Program *program = &context->program;
    const Objective *objective = &evaluation->problem->objective;
    Score score = {verification.description_length,
                   objective->get_cost ? objective->get_cost(program, verification.cost) : verification.cost,
                   evaluation->tie_key};
    if (program_get_remaining_size(program) || !score_beats(score, evaluation->bound))
        return;
    Backend *backend = evaluation->problem->backend;
    g_autoptr(GBytes) packed = backend->pack_program(backend, program);
    solution_array_append(
        evaluation->solutions,
        (Solution){score, program_get_size(program), program->clause_count, context->iteration.is_tabled,
                   get_monotonic_seconds() - context->budget.start_seconds, verification.behaviour,
                   find_max_cost_example(evaluation, evaluation->problem->positive_count),
                   verification.max_inferences, packed});
    if (context->settings.solution_count <= 1)
        evaluation->bound = score;
}

static void verify_order(Evaluation *evaluation) {
    SearchContext *context = evaluation->context;
    const Problem *problem = evaluation->problem;
    const InferenceLimit *limit = &context->limit;
    int64_t inference_limit =
        MAX(scale_inference_limit(limit, limit->current, problem->max_limit_factor), limit->retry_limit);
    Verification verification =
        problem->backend->verify(problem->backend, &context->program, context->iteration.is_tabled,
                                 inference_limit, evaluation->costs);
    context->counters.verified++;
    if (verification.status != VERIFIED_CONSISTENT) {
        if (verification.status == VERIFIED_LIMIT_HIT)
            context_report_limit_hit(context, limit->current / 2);
        context_poll(context);
        allow_any_extension(evaluation);
        return;
    }
    evaluation->is_finished = problem->objective.is_size;
    if (!evaluation->is_finished)
        require_cheaper_proof(evaluation, problem->positive_count);
    add_solution(evaluation, verification);
}

static void run_positives(Evaluation *evaluation, int index, double total_cost);

/* Tries each clause of `head` that has no position yet in the next position. */
static void branch_on_order(Evaluation *evaluation, int head, int index, double total_cost) {
    Definition *definition = &evaluation->context->program.definitions[head];
    const Clause **unordered = definition->clauses + definition->ordered_count;
    int count = definition->count - definition->ordered_count++;
    for (int chosen = 0; chosen < count && !evaluation->is_finished && !evaluation->context->is_over;
         chosen++) {
        const Clause *clause = unordered[chosen];
        memmove(unordered + 1, unordered, chosen * sizeof *unordered);
        unordered[0] = clause;
        run_positives(evaluation, index, total_cost);
        memmove(unordered, unordered + 1, chosen * sizeof *unordered);
        unordered[chosen] = clause;
    }
    definition->ordered_count--;
}

static int find_unordered_head(const Program *program) {
    for (int head = 0; head < program->head_count; head++)
        if (program->definitions[head].ordered_count + 1 < program->definitions[head].count)
            return head;
    return NO_SYMBOL;
}

/* Runs the positives from `index` on. `total_cost` holds the costs of the earlier ones and of the negatives,
 * and the lower bounds of the rest. */
static void run_positives(Evaluation *evaluation, int index, double total_cost) {
    SearchContext *context = evaluation->context;
    const Problem *problem = evaluation->problem;
    const double *lower_bounds = context->bounds.lower_bounds;
    for (; index < problem->positive_count && !context->is_over; index++) {
        const Example *example = &problem->examples[index];
        double other_cost = problem->aggregates_by_max ? 0 : total_cost - lower_bounds[index];
        double cost_limit = example->is_costed ? get_cost_limit(evaluation) - other_cost : INFINITY;
        ProofResult result = context_try_example(context, example, PROOF_MODE_FIRST_ANSWER, cost_limit);
        int head = result.status != PROOF_UNKNOWN       ? NO_SYMBOL
                   : result.unordered_head != NO_SYMBOL ? result.unordered_head
                                                        : find_unordered_head(&context->program);
        if (head != NO_SYMBOL) {
            branch_on_order(evaluation, head, index, total_cost);
            return;
        }
        evaluation->costs[index] = MAX(result.cost, lower_bounds[index]);
        if ((result.status != PROOF_PROVED && result.status != PROOF_UNKNOWN) ||
            evaluation->costs[index] >= cost_limit) {
            bool exceeds_bound = result.status != PROOF_REFUTED && result.status != PROOF_EXHAUSTED;
            if (exceeds_bound && !problem->aggregates_by_max)
                require_cheaper_proof(evaluation, index);
            raise_extension_limit(evaluation, index, exceeds_bound ? cost_limit : INFINITY);
            return;
        }
        total_cost = aggregate_costs(problem, problem->aggregates_by_max ? total_cost : other_cost,
                                     evaluation->costs[index]);
    }
    int head = objective_is_opaque(&problem->objective) ? find_unordered_head(&context->program) : NO_SYMBOL;
    if (head != NO_SYMBOL)
        branch_on_order(evaluation, head, index, total_cost);
    else if (!context->is_over)
        verify_order(evaluation);
}

GArray *evaluate_clause_orders(ConsistencyChecker *checker, Score bound, double *extension_limits) {
    SearchContext *context = checker->context;
    const Problem *problem = context->problem;
    Program *program = &context->program;
    size_t definition_bytes = program->head_count * sizeof(Definition);
    g_autofree Definition *definitions = g_memdup2(program->definitions, definition_bytes);
    g_autofree double *costs = g_new0(double, problem->positive_count);
    Evaluation evaluation = {context,
                             problem,
                             bound,
                             make_canonical(program, !problem->objective.is_size),
                             costs,
                             extension_limits,
                             .solutions = solution_array_new()};
    double total_cost = problem->aggregates_by_max ? 0 : context->bounds.lower_bound_sum;
    for (int index = problem->positive_count; index < problem->example_count; index++)
        total_cost = aggregate_costs(problem, total_cost, checker->negative_costs[index]);
    if (context->iteration.is_tabled)
        verify_order(&evaluation);
    else if (!problem->aggregates_by_max || total_cost < get_cost_limit(&evaluation))
        run_positives(&evaluation, problem->is_noisy ? problem->positive_count : 0, total_cost);
    if (objective_is_opaque(&problem->objective) ||
        (!problem->objective.is_size && !is_rule_enabled(problem, RULE_EXTENSION_BOUND)))
        allow_any_extension(&evaluation);
    memcpy(program->definitions, definitions, definition_bytes);
    return evaluation.solutions;
}

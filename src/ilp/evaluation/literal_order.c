#include "ilp/evaluation/literal_order.h"

#include "ilp/evaluation/clause_order.h"

typedef struct {
    ConsistencyChecker *checker;
    bool keeps_clause_order;
    int last_clause;    /* the bodies after this one keep their order */
    PartialClause best; /* that clause, in the order that last lowered the cost */
} Permutation;

static void evaluate_order(Permutation *permutation) {
    SearchContext *context = permutation->checker->context;
    const Problem *problem = context->problem;
    Program *program = &context->program;
    Score bound = pareto_front_get_bound(&context->front, program->target_size);
    for (int head = 0; head < program->head_count && permutation->keeps_clause_order; head++)
        program->definitions[head].ordered_count = program->definitions[head].count;
    double negative_cost = 0,
           cost_limit = get_program_cost_limit(problem, bound, context->iteration.is_tabled);
    bool needs_check =
        !permutation->keeps_clause_order || (isfinite(bound.cost) && !problem->objective.is_size);
    if (needs_check && refute_program(permutation->checker, cost_limit, &negative_cost, false))
        return;
    g_autofree double *extension_limits = g_new0(double, problem->positive_count);
    g_autoptr(GArray) solutions = evaluate_clause_orders(permutation->checker, bound, extension_limits);
    for (guint index = 0; index < solutions->len; index++)
        context_record_solution(context, *get_solution(solutions, index));
    if (program->clause_count &&
        compare_scores(pareto_front_get_bound(&context->front, program->target_size), bound) < 0)
        permutation->best = *program_get_partial_clause(program, permutation->last_clause);
}

static void swap_literals(PartialClause *clause, int one, int other) {
    PackedLiteral literal = clause->body[one];
    clause->body[one] = clause->body[other];
    clause->body[other] = literal;
}

static void permute_clause(Permutation *permutation, int index);

/* Tries each literal whose inputs are among the variables `bound` at `position` of clause `index`. */
static void permute_body(Permutation *permutation, int index, PartialClause *clause, int position,
                         uint32_t bound) {
    SearchContext *context = permutation->checker->context;
    const Modes *modes = context->program.modes;
    if (position == clause->length) {
        program_set_clause(&context->program, index, clause);
        permute_clause(permutation, index + 1);
    }
    for (int next = position; next < clause->length && !context->is_over; next++) {
        context_count_node(context);
        if (literal_get_inputs(modes, clause->body[next]) & ~bound)
            continue;
        swap_literals(clause, position, next);
        permute_body(permutation, index, clause, position + 1,
                     bound | literal_get_variables(modes, clause->body[position]));
        swap_literals(clause, position, next);
    }
}

static void permute_clause(Permutation *permutation, int index) {
    Program *program = &permutation->checker->context->program;
    if (index > permutation->last_clause) {
        evaluate_order(permutation);
        return;
    }
    PartialClause clause = *program_get_partial_clause(program, index);
    permute_body(permutation, index, &clause, 0, partial_clause_new(program->modes, clause.head).bound);
    program_set_clause(program, index, &clause);
}

void evaluate_given_order(ConsistencyChecker *checker) {
    evaluate_order(&(Permutation){checker, .keeps_clause_order = true});
}

void evaluate_literal_orders(ConsistencyChecker *checker) {
    const SearchContext *context = checker->context;
    Permutation permutation = {checker, .last_clause = context->program.clause_count - 1};
    if (context->iteration.is_tabled)
        evaluate_order(&permutation);
    else
        permute_clause(&permutation, 0);
}

void optimise_each_body(ConsistencyChecker *checker) {
    Program *program = &checker->context->program;
    for (int index = 0; index < program->clause_count; index++) {
        Permutation permutation = {checker, true, index, *program_get_partial_clause(program, index)};
        permute_clause(&permutation, index);
        program_set_clause(program, index, &permutation.best);
    }
}

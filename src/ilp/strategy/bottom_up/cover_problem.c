#include "ilp/strategy/bottom_up/cover_problem.h"

#include "ilp/strategy/bottom_up/value.h"

#include <math.h>

typedef struct {
    const LabelledInput *input; /* nullptr once it has been added */
    int64_t size;
    bool has_priority;
} PendingInput;

typedef STACK_OF(PendingInput) PendingList;

static void add_input(CoverProblem *problem, PendingInput *pending) {
    const LabelledInput *input = g_steal_pointer(&pending->input);
    Value answers = input->outputs;
    for (int count = 0;
         count < MAX_ANSWERS_PER_INPUT && (answers || count == 0) && problem->input_count < MAX_COVER_INPUTS;
         count++) {
        int index = problem->input_count++;
        memcpy(problem->inputs[index].variables, input->inputs, sizeof input->inputs);
        problem->expected[index] = input->outputs;
        take_member(problem->language, &answers, &problem->answers[index]);
        problem->positive_inputs |= (InputSet)(input->outputs != UNDEFINED) << index;
        problem->optional_inputs |= (InputSet)input->is_optional << index;
    }
}

/* Adds up to `count` of the pending inputs that satisfy `is_eligible`, in the order of the list. */
static void add_inputs(CoverProblem *problem, PendingList *pending, int count,
                       bool (*is_eligible)(const CoverProblem *, const PendingInput *)) {
    for (size_t index = 0; index < pending->count && count > 0; index++)
        if (pending->items[index].input && (!is_eligible || is_eligible(problem, &pending->items[index]))) {
            add_input(problem, &pending->items[index]);
            count--;
        }
}

static bool has_priority(const CoverProblem *, const PendingInput *pending) {
    return pending->has_priority;
}

static bool is_typical_positive(const CoverProblem *problem, const PendingInput *pending) {
    return pending->input->outputs && pending->size >= 4 * problem->specification->helper.arity;
}

/* One argument is empty and another is not small, which shows what a base case must do. */
static bool is_unbalanced(const CoverProblem *problem, const PendingInput *pending) {
    for (int index = 0; index < problem->specification->helper.arity; index++)
        if (pending->size > 2 && get_value_size(problem->language, pending->input->inputs[index]) == 0)
            return true;
    return false;
}

/* Keeps inputs with and without answers at a third or more each, while both last. */
static bool keeps_balance(const CoverProblem *problem, const PendingInput *pending) {
    int positive_count = count_inputs(problem->positive_inputs);
    int same_count = pending->input->outputs ? positive_count : problem->input_count - positive_count;
    return 3 * same_count <= 2 * problem->input_count;
}

static int compare_sizes(const void *left, const void *right) {
    const PendingInput *first = left, *second = right;
    return first->size != second->size ? (first->size > second->size) - (first->size < second->size)
                                       : (first->input > second->input) - (first->input < second->input);
}

static void choose_inputs(CoverProblem *problem, size_t priority_count, Random *random) {
    const Specification *specification = problem->specification;
    PendingList pending = {};
    for (size_t index = 0; index < specification->inputs.count; index++) {
        const LabelledInput *input = &specification->inputs.items[index];
        stack_push(pending,
                   (PendingInput){
                       input, get_total_size(problem->language, specification->helper.arity, input->inputs),
                       index < priority_count});
    }
    random_shuffle(random, pending.items, pending.count, sizeof *pending.items);
    add_inputs(problem, &pending, PROBE_ROW_COUNT, is_typical_positive);
    add_inputs(problem, &pending, RANDOM_LEADING_ROWS, nullptr);
    add_inputs(problem, &pending, MAX_PRIORITY_ROWS, has_priority);
    add_inputs(problem, &pending, UNBALANCED_ROWS, is_unbalanced);
    if (pending.items)
        qsort(pending.items, pending.count, sizeof *pending.items, compare_sizes);
    add_inputs(problem, &pending, SMALL_ROWS, nullptr);
    random_shuffle(random, pending.items, pending.count, sizeof *pending.items);
    add_inputs(problem, &pending, MAX_COVER_INPUTS, keeps_balance);
    add_inputs(problem, &pending, MAX_COVER_INPUTS, nullptr);
    g_free(pending.items);
}

CoverProblem *create_cover_problem(Language *language, const Specification *specification,
                                   size_t priority_count, CoverEffort effort, Random *random) {
    CoverProblem *problem = g_new0(CoverProblem, 1);
    problem->language = language;
    problem->specification = specification;
    problem->effort = effort;
    choose_inputs(problem, priority_count, random);
    problem->row_count = MIN(problem->input_count, MAX_BANK_ROWS);
    problem->bank = create_term_bank(language, problem->inputs, problem->row_count, effort.level_ticks);
    for (int index = 0; index < specification->helper.arity; index++) {
        problem->parameters[index] =
            make_variable(language, index, specification->helper.argument_types[index]);
        add_seed_with_selectors(problem->bank, problem->parameters[index]);
    }
    return problem;
}

void free_cover_problem(CoverProblem *problem) {
    free_term_bank(problem->bank);
    g_free(problem);
}

Value evaluate_clause(Language *language, const GuardedClause *clause, const Value *inputs) {
    for (int index = 0; index < clause->guard.count; index++)
        if (!evaluate_expression(language, clause->guard.tests[index], inputs))
            return UNDEFINED;
    return evaluate_expression(language, clause->body.expression, inputs);
}

GuardedClause make_guarded_clause(const ClauseBody *body, const Guard *guard) {
    return (GuardedClause){*body, *guard, body->right_rows & guard->rows,
                           log2((1 + body->inferences + guard->inferences) * body->repetitions),
                           log2(body->repetitions)};
}

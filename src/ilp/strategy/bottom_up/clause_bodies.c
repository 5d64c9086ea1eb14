#include "ilp/strategy/bottom_up/clause_bodies.h"

#include "ilp/strategy/bottom_up/value.h"

#include <math.h>

typedef struct {
    const Expression *expression;
    int size;
    RowSet defined_rows, increasing_rows; /* its arguments are defined; they are no smaller than the inputs */
    double fraction;                      /* of the inputs' size that its arguments keep */
    double step_count;                    /* an estimate of the depth of a recursion through it */
    uint64_t result_hash;
} RecursiveCall;

typedef struct {
    const CoverProblem *problem;
    BodyList bodies;
    STACK_OF(RecursiveCall) small_calls;
    const BankEntry *arguments[MAX_OPERATOR_ARITY];
    int64_t tick_limit;
} BodyEnumeration;

static double estimate_repetitions(const RecursiveCall *const *calls, int call_count) {
    double step_count = 1, total = 0;
    for (int index = 0; index < call_count; index++) {
        step_count = fmax(step_count, calls[index]->step_count);
        total += calls[index]->fraction;
    }
    return call_count > 1 && total > MAX_DISJOINT_FRACTION ? OVERLAPPING_CALL_REPETITIONS
                                                           : MAX(call_count, 1) * step_count;
}

static void add_body(BodyEnumeration *enumeration, const Expression *expression, int size,
                     const RecursiveCall *const *calls, int call_count) {
    const CoverProblem *problem = enumeration->problem;
    Language *language = problem->language;
    ClauseBody body = {expression, .size = size, .call_count = call_count,
                       .repetitions = estimate_repetitions(calls, call_count)};
    for (int index = 0; index < call_count; index++) {
        body.calls[index] = calls[index]->expression;
        body.size += 1 + calls[index]->size;
        body.recursing_rows |= calls[index]->defined_rows;
        body.wrong_rows |= calls[index]->increasing_rows;
    }
    int64_t start_count = language->inference_count;
    for (int row = 0; row < problem->row_count; row++) {
        language->clause_number++;
        Value value = evaluate_expression(language, expression, problem->inputs[row].variables);
        if (!is_subset(language, value, problem->expected[row]))
            body.wrong_rows |= 1ULL << row;
        else if (value && is_subset(language, problem->answers[row], value))
            body.right_rows |= 1ULL << row;
    }
    body.inferences = (double)(language->inference_count - start_count) / problem->row_count;
    body.right_rows &= ~body.wrong_rows;
    /* A large expression is right on a few rows by chance. */
    if (__builtin_popcountll(body.right_rows) >
        MAX(0, 2 * (body.size - 2)) * problem->row_count / MAX_BANK_ROWS)
        stack_push(enumeration->bodies, body);
}

static bool contains_expression(const Expression *expression, const Expression *part) {
    for (int index = 0; expression != part && expression->op && index < expression->op->arity; index++)
        if (contains_expression(expression->arguments[index], part))
            return true;
    return expression == part;
}

static bool has_answer_on_probe_row(const CoverProblem *problem, const BankEntry *entry) {
    for (int row = 0; row < MIN(PROBE_ROW_COUNT, problem->row_count); row++)
        if (entry->values[row] && is_subset(problem->language, entry->values[row], problem->expected[row]))
            return true;
    return false;
}

/* Adds the terms of `bank` up to `max_size` that use all of `calls`. Only a small term without calls may be
 * right on small inputs alone, as a base case is. */
static void add_terms(BodyEnumeration *enumeration, TermBank *bank, int max_size,
                      const RecursiveCall *const *calls, int call_count) {
    const CoverProblem *problem = enumeration->problem;
    for (int size = call_count > 0; size <= max_size; size++) {
        const EntryList *entries = get_matching_entries(bank, problem->specification->helper.type, size,
                                                        size == max_size ? problem->expected : nullptr);
        for (size_t index = 0; index < entries->count && !is_out_of_time(problem->language); index++) {
            const BankEntry *entry = entries->items[index];
            bool is_useful = (call_count == 0 && size <= 2) || has_answer_on_probe_row(problem, entry);
            for (int call = 0; is_useful && call < call_count; call++)
                is_useful = contains_expression(entry->expression, calls[call]->expression);
            if (is_useful)
                add_body(enumeration, entry->expression, size, calls, call_count);
        }
    }
}

static void add_contexts(BodyEnumeration *enumeration, int max_size, const RecursiveCall *const *calls,
                         int call_count) {
    const CoverProblem *problem = enumeration->problem;
    TermBank *bank =
        create_term_bank(problem->language, problem->inputs, MIN(problem->row_count, CONTEXT_ROW_COUNT),
                         problem->effort.level_ticks / CONTEXT_TICK_DIVISOR);
    for (int index = 0; index < call_count; index++)
        add_seed(bank, calls[index]->expression);
    for (int index = 0; index < problem->specification->helper.arity; index++)
        add_seed_with_selectors(bank, problem->parameters[index]);
    add_terms(enumeration, bank, max_size, calls, call_count);
    free_term_bank(bank);
}

/* Sets how `call` changes the total size of the inputs in `input_mask`. Returns false if it does not decrease
 * it on most rows; a guard must exclude the others. */
static bool measure_descent(const BodyEnumeration *enumeration, unsigned input_mask, RecursiveCall *call) {
    const CoverProblem *problem = enumeration->problem;
    int allowed_count = __builtin_popcountll(call->defined_rows) / 4;
    double total_before = 0, total_after = 0;
    call->increasing_rows = 0;
    for (RowSet rows = call->defined_rows; rows; rows &= rows - 1) {
        int row = __builtin_ctzll(rows);
        int64_t before = 0, after = 0;
        for (int index = 0; index < problem->specification->helper.arity; index++)
            if (input_mask >> index & 1) {
                before += get_value_size(problem->language, problem->inputs[row].variables[index]);
                after += get_value_size(problem->language, enumeration->arguments[index]->values[row]);
            }
        problem->language->tick_count++;
        call->increasing_rows |= (RowSet)(after >= before) << row;
        if (after >= before && allowed_count-- == 0)
            return false;
        /* Large inputs weigh more, since they show whether a step takes off a constant or a fraction. */
        total_before += (double)before * (double)before;
        total_after += (double)before * (double)MIN(after, before);
    }
    call->fraction = total_after / total_before;
    return total_after > 0;
}

/* Tries each input as the measure, and then their sum. */
static bool find_descent(const BodyEnumeration *enumeration, RecursiveCall *call) {
    int arity = enumeration->problem->specification->helper.arity;
    RecursiveCall best = {};
    for (int index = 0; index < arity + (arity > 1); index++) {
        if (index < arity && !enumeration->arguments[index]->expression->variable_mask)
            continue;
        if (measure_descent(enumeration, index < arity ? 1U << index : (1U << arity) - 1, call) &&
            (!best.defined_rows ||
             __builtin_popcountll(call->increasing_rows) < __builtin_popcountll(best.increasing_rows)))
            best = *call;
    }
    /* The recursion ends sooner if it shrinks all of the inputs than if it moves an element between them. */
    best.step_count = 1 / fmax(1 - best.fraction, MIN_STEP_FRACTION);
    if (arity > 1 && best.defined_rows)
        best.step_count = measure_descent(enumeration, (1U << arity) - 1, call)
                              ? fmin(1 / fmax(1 - call->fraction, MIN_STEP_FRACTION),
                                     PARTIAL_DESCENT_FACTOR * best.step_count)
                              : PARTIAL_DESCENT_FACTOR * best.step_count;
    *call = best;
    return best.defined_rows;
}

/* A large call is worth evaluating on all rows only if it is right on two of the first, and not mostly wrong.
 */
static bool is_promising_call(const BodyEnumeration *enumeration, const RecursiveCall *call) {
    const CoverProblem *problem = enumeration->problem;
    int right_count = 0, wrong_count = 0;
    for (int row = 0; row < MIN(CONTEXT_ROW_COUNT, problem->row_count) && wrong_count <= 2 * right_count + 3;
         row++) {
        Value arguments[MAX_OPERATOR_ARITY];
        bool decreases = false;
        for (int index = 0; index < problem->specification->helper.arity; index++) {
            arguments[index] = enumeration->arguments[index]->values[row];
            decreases |= get_value_size(problem->language, arguments[index]) <
                         get_value_size(problem->language, problem->inputs[row].variables[index]);
        }
        if (!decreases || !(call->defined_rows >> row & 1))
            continue;
        Value value = apply_operator(problem->language, &problem->specification->helper, arguments);
        if (value)
            ++*(is_subset(problem->language, value, problem->expected[row]) ? &right_count : &wrong_count);
    }
    return right_count >= 2 && wrong_count <= 2 * right_count;
}

/* Sets the call's `result_hash`. Returns false if an earlier call on inputs no larger has the same results.
 */
static bool has_new_results(const BodyEnumeration *enumeration, RecursiveCall *call) {
    const CoverProblem *problem = enumeration->problem;
    for (int row = 0; row < problem->row_count; row++)
        call->result_hash =
            hash_step(call->result_hash + 1, evaluate_expression(problem->language, call->expression,
                                                                 problem->inputs[row].variables));
    for (size_t index = 0; index < enumeration->small_calls.count; index++) {
        const RecursiveCall *other = &enumeration->small_calls.items[index];
        if (other->result_hash == call->result_hash && other->fraction <= call->fraction)
            return false;
    }
    return true;
}

static void add_call(BodyEnumeration *enumeration, int size) {
    const CoverProblem *problem = enumeration->problem;
    const Operator *helper = &problem->specification->helper;
    RecursiveCall call = {.size = size, .defined_rows = UINT64_MAX};
    const Expression *arguments[MAX_OPERATOR_ARITY];
    for (int index = 0; index < helper->arity; index++) {
        call.defined_rows &= enumeration->arguments[index]->defined_rows;
        arguments[index] = enumeration->arguments[index]->expression;
    }
    problem->language->tick_count += APPLICATION_TICKS;
    bool is_small = size <= MAX_CONTEXT_CALL_SIZE;
    if (__builtin_popcountll(call.defined_rows) < MIN_CALL_ROWS ||
        (!is_small && !is_promising_call(enumeration, &call)) || !find_descent(enumeration, &call))
        return;
    call.expression = make_application(problem->language, helper, arguments);
    add_body(enumeration, call.expression, 0, (const RecursiveCall *[]){&call}, 1);
    if (is_small && has_new_results(enumeration, &call))
        stack_push(enumeration->small_calls, call);
}

/* Chooses the arguments from `index` on, so that all of them add up to `size`. */
static void choose_call_arguments(BodyEnumeration *enumeration, int index, int size, int remaining_size) {
    const CoverProblem *problem = enumeration->problem;
    const Operator *helper = &problem->specification->helper;
    if (index == helper->arity) {
        add_call(enumeration, size);
        return;
    }
    for (int part = index + 1 == helper->arity ? remaining_size : 0;
         part <= MIN(remaining_size, problem->effort.term_size); part++) {
        int64_t start_ticks = problem->language->tick_count;
        const EntryList *entries = get_entries(problem->bank, helper->argument_types[index], part);
        enumeration->tick_limit += problem->language->tick_count - start_ticks;
        for (size_t position = 0; position < entries->count; position++) {
            if (problem->language->tick_count > enumeration->tick_limit || is_out_of_time(problem->language))
                return;
            enumeration->arguments[index] = entries->items[position];
            choose_call_arguments(enumeration, index + 1, size, remaining_size - part);
        }
    }
}

/* How far `call` is from a call on the unchanged inputs: its size, and one for each argument that ignores its
 * own parameter. */
static int get_call_complexity(const RecursiveCall *call) {
    int complexity = 2 * call->size + (call->increasing_rows != 0);
    for (int index = 0; index < call->expression->op->arity; index++) {
        const Expression *argument = call->expression->arguments[index];
        complexity += (argument->op != nullptr) + 4 * !(argument->variable_mask >> index & 1) +
                      (argument->variable_mask != 1U << index);
    }
    return complexity;
}

static int compare_calls(const void *left, const void *right, void *) {
    return get_call_complexity(left) - get_call_complexity(right);
}

static void add_calls_in_context(BodyEnumeration *enumeration) {
    const CoverProblem *problem = enumeration->problem;
    const RecursiveCall *calls = enumeration->small_calls.items;
    int count = (int)enumeration->small_calls.count;
    g_qsort_with_data(calls, count, sizeof *calls, compare_calls, nullptr);
    bool is_test = problem->specification->helper.type == TYPE_BOOLEAN;
    for (int index = 0; !is_test && index < MIN(count, problem->effort.context_count); index++)
        add_contexts(enumeration, problem->effort.context_size, (const RecursiveCall *[]){&calls[index]}, 1);
    int pair_count = 0;
    for (int second = 1; second < MIN(count, MAX_PAIRED_CALLS); second++)
        for (int first = second - 1; first >= 0; first--) {
            const RecursiveCall *pair[] = {&calls[first], &calls[second]};
            bool overlaps = calls[first].fraction + calls[second].fraction > MAX_DISJOINT_FRACTION;
            if ((overlaps && second >= MAX_OVERLAPPING_PAIRED_CALLS) || pair_count++ >= MAX_PAIR_COUNT)
                continue;
            if (is_test) /* the equality of two true tests is their conjunction */
                add_body(enumeration,
                         make_application(problem->language,
                                          &problem->language->equal_operators[TYPE_BOOLEAN],
                                          (const Expression *[]){pair[0]->expression, pair[1]->expression}),
                         0, pair, 2);
            else
                add_contexts(enumeration, MIN(problem->effort.context_size, 3), pair, 2);
        }
}

BodyList enumerate_bodies(const CoverProblem *problem) {
    BodyEnumeration enumeration = {.problem = problem};
    Language *language = problem->language;
    if (problem->specification->helper.type == TYPE_BOOLEAN)
        add_body(&enumeration, make_true(language), 0, nullptr, 0);
    else
        add_terms(&enumeration, problem->bank, MIN(problem->effort.term_size + 1, MAX_TERM_SIZE), nullptr, 0);
    for (int size = 0; size <= problem->effort.call_size; size++) {
        enumeration.tick_limit = language->tick_count + problem->effort.level_ticks * MAX(1, size - 3);
        choose_call_arguments(&enumeration, 0, size, size);
    }
    add_calls_in_context(&enumeration);
    g_free(enumeration.small_calls.items);
    return enumeration.bodies;
}

#include "ilp/strategy/bottom_up/language.h"

#include "ilp/strategy/bottom_up/background.h"
#include "ilp/strategy/bottom_up/native.h"
#include "ilp/strategy/bottom_up/value.h"
#include "support/process/interrupt.h"

#include <assert.h>

static int read_types(const TermStore *store, Term list, int *types) {
    int count = 0;
    for (Term type; term_list_pop(store, &list, &type);)
        types[count++] = term_get_integer(type);
    return count;
}

static Predicate read_predicate(Language *language, Term term, int index) {
    const TermStore *store = language->store;
    Predicate predicate = {.index = index, .stub = term_get_integer(term_get_argument(store, term, 0))};
    predicate.input_count = read_types(store, term_get_argument(store, term, 1), predicate.input_types);
    predicate.output_count = read_types(store, term_get_argument(store, term, 2), predicate.output_types);
    predicate.native = compile_native_clause(language, term_get_argument(store, term, 3));
    return predicate;
}

Operator get_predicate_operator(const Predicate *predicate, int output_index) {
    Operator op = {OPERATOR_PREDICATE, .arity = predicate->input_count,
                   .type = predicate->output_count ? predicate->output_types[output_index] : TYPE_BOOLEAN,
                   .predicate = predicate, .output_index = output_index};
    memcpy(op.argument_types, predicate->input_types, sizeof op.argument_types);
    op.is_selector = predicate->native && is_native_selector(predicate->native, output_index);
    return op;
}

static void add_predicate(Language *language, Term term, int index) {
    Predicate *predicate = arena_alloc(&language->arena, sizeof *predicate);
    *predicate = read_predicate(language, term, index);
    for (int output_index = 0; output_index < MAX(predicate->output_count, 1); output_index++) {
        Operator *op = arena_alloc(&language->arena, sizeof *op);
        *op = get_predicate_operator(predicate, output_index);
        stack_push(language->operators, op);
    }
}

static void add_builtin_tests(Language *language) {
    Operator *equal = arena_alloc(&language->arena, language->type_count * sizeof *equal);
    Operator *defined = arena_alloc(&language->arena, language->type_count * sizeof *defined);
    for (int type = 0; type < language->type_count; type++) {
        equal[type] = (Operator){OPERATOR_EQUAL, .arity = 2, .argument_types = {type, type}};
        defined[type] = (Operator){OPERATOR_DEFINED, .arity = 1, .argument_types = {type}};
        if (type != TYPE_BOOLEAN)
            stack_push(language->operators, &equal[type]);
    }
    language->equal_operators = equal;
    language->defined_operators = defined;
}

Language *create_language(LanguageBackend *backend, const LanguageDescription *description) {
    Language *language = g_new(Language, 1);
    Term predicates = description->predicates, predicate;
    *language =
        (Language){.backend = backend,
                   .store = backend->store,
                   .type_count = description->type_count + 1,
                   .profiles = g_new0(CallProfile, term_list_get_length(backend->store, predicates) + 1),
                   .set_functor = backend->get_functor(backend, "$set", 2),
                   .max_value_cells = description->max_value_cells,
                   .memory_bytes = description->memory_bytes,
                   .prolog_cost_factor = 1};
    language->target = read_predicate(language, description->target, -1);
    for (int index = 0; term_list_pop(language->store, &predicates, &predicate); index++)
        add_predicate(language, predicate, index);
    add_builtin_tests(language);
    init_call_cache(language, language->memory_bytes / 2);
    return language;
}

void free_language(Language *language) {
    arena_clear(&language->arena);
    g_free(language->operators.items);
    g_free(language->cache.items);
    g_free(language->profiles);
    g_free(language);
}

bool is_out_of_time(Language *language) {
    if (language->tick_count >= language->next_poll_tick) {
        language->next_poll_tick = language->tick_count + BOTTOM_UP_POLL_TICKS;
        if (is_interrupt_pending() || get_monotonic_seconds() > language->deadline ||
            language->backend->is_halted(language->backend) ||
            term_store_count_bytes(language->store) > language->memory_bytes / 2)
            language->tick_limit = 0;
    }
    return language->tick_count >= language->tick_limit;
}

Term make_compound(Language *language, const char *name, size_t arity, const Term *arguments) {
    return term_make_compound(language->store, language->backend->get_functor(language->backend, name, arity),
                              arity, arguments);
}

const Expression *make_variable(Language *language, int variable, int type) {
    Expression *expression = arena_alloc(&language->arena, sizeof *expression);
    *expression =
        (Expression){.op = nullptr, .variable = variable, .type = type, .variable_mask = 1U << variable};
    return expression;
}

const Expression *make_application(Language *language, const Operator *op,
                                   const Expression *const *arguments) {
    Expression *expression =
        arena_alloc(&language->arena, sizeof *expression + op->arity * sizeof *arguments);
    *expression = (Expression){op, .type = op->type};
    for (int index = 0; index < op->arity; index++) {
        expression->arguments[index] = arguments[index];
        expression->variable_mask |= arguments[index]->variable_mask;
    }
    return expression;
}

const Expression *make_true(Language *language) {
    static const Operator op = {.kind = OPERATOR_TRUE};
    return make_application(language, &op, nullptr);
}

static Value select_output(Language *language, Value answers, int output_index) {
    Value outputs = UNDEFINED;
    for (Value tuple; take_member(language, &answers, &tuple);)
        outputs = unite_values(language, outputs, get_tuple_item(language, tuple, output_index));
    return outputs;
}

static Value apply_to_terms(Language *language, const Operator *op, const Value *arguments) {
    switch (op->kind) {
    case OPERATOR_PREDICATE:
        Value answers = call_predicate(language, op->predicate, arguments);
        return op->predicate->output_count > 1 ? select_output(language, answers, op->output_index) : answers;
    case OPERATOR_EQUAL:
        assert(op->arity == 2);
        return arguments[0] == arguments[1] ? VALUE_TRUE : UNDEFINED;
    case OPERATOR_RECURSION:
        int64_t inference_count = language->inference_count;
        Value result = evaluate_expression(language, op->specification, arguments);
        language->inference_count = inference_count;
        return result;
    default:
        return VALUE_TRUE;
    }
}

static Value apply_to_members(Language *language, const Operator *op, const Value *arguments, int set_index) {
    Value members = arguments[set_index], result = UNDEFINED, chosen[MAX_OPERATOR_ARITY];
    memcpy(chosen, arguments, op->arity * sizeof *chosen);
    while (take_member(language, &members, &chosen[set_index])) {
        result = unite_values(language, result, apply_operator(language, op, chosen));
        if ((result && op->type == TYPE_BOOLEAN) || is_out_of_time(language))
            break;
    }
    return result;
}

Value apply_operator(Language *language, const Operator *op, const Value *arguments) {
    language->tick_count += APPLICATION_TICKS;
    for (int index = 0; index < op->arity; index++)
        if (is_set(language, arguments[index]))
            return apply_to_members(language, op, arguments, index);
    return apply_to_terms(language, op, arguments);
}

Value evaluate_expression(Language *language, const Expression *expression, const Value *variables) {
    if (!expression->op)
        return variables[expression->variable];
    Value arguments[MAX_OPERATOR_ARITY];
    for (int index = 0; index < expression->op->arity; index++)
        if (!(arguments[index] = evaluate_expression(language, expression->arguments[index], variables)))
            return UNDEFINED;
    return apply_operator(language, expression->op, arguments);
}

#include "ilp/strategy/bottom_up/value_pool.h"

#include "ilp/strategy/bottom_up/value.h"

#include <math.h>
#include <stdlib.h>

/* The cell count plus the magnitudes of the integers in `value`. */
static int64_t get_value_weight(const Language *language, Value value) {
    int64_t weight = 0;
    for (; term_is_compound(value); value = term_get_cell(language->store, value)->rest)
        weight += 2 + get_value_weight(language, term_get_cell(language->store, value)->first);
    return weight + get_value_size(language, value);
}

/* Ties are broken by creation order, which is the same in every run. */
static int compare_values(const void *left, const void *right, void *language) {
    Value first = *(const Value *)left, second = *(const Value *)right;
    int64_t difference = get_value_size(language, first) - get_value_size(language, second);
    if (difference == 0)
        difference = get_value_weight(language, first) - get_value_weight(language, second);
    return difference ? (difference > 0) - (difference < 0) : (first > second) - (first < second);
}

static void keep_smallest(Language *language, ValueList *values) {
    if (values->count)
        qsort_r(values->items, values->count, sizeof(Value), compare_values, language);
    size_t count = 0;
    for (size_t index = 0; index < values->count && count < MAX_POOL_VALUES; index++) {
        Value value = values->items[index];
        int64_t size = get_value_size(language, value);
        bool is_size_full = size > 0 && count >= VALUES_PER_SIZE &&
                            get_value_size(language, values->items[count - VALUES_PER_SIZE]) == size;
        if ((count == 0 || value != values->items[count - 1]) && !is_size_full &&
            (count < MIN_POOL_VALUES || size <= MAX_POOL_VALUE_SIZE))
            values->items[count++] = value;
    }
    values->count = count;
}

static void add_members(const Language *language, ValueList *values, Value set) {
    for (Value member; take_member(language, &set, &member);)
        stack_push(*values, member);
}

/* Operators of several arguments are applied only while their type has few values. */
static void apply_to_pool(Language *language, ValuePool *pool, const Operator *op, Random *random) {
    ValueList *results = &pool->values[op->type];
    if (op->type == TYPE_BOOLEAN || (op->arity > 1 && results->count >= MIN_POOL_VALUES))
        return;
    for (int count = 0; count < APPLICATIONS_PER_ROUND; count++) {
        Value arguments[MAX_OPERATOR_ARITY];
        for (int index = 0; index < op->arity; index++)
            if (!(arguments[index] = draw_value(pool, op->argument_types[index], random)))
                return;
        add_members(language, results, apply_operator(language, op, arguments));
    }
    keep_smallest(language, results);
}

ValuePool create_value_pool(Language *language, const InputList *inputs) {
    const Predicate *target = &language->target;
    ValuePool pool = {language->type_count, g_new0(ValueList, language->type_count),
                      g_new0(bool, language->type_count)};
    for (size_t index = 0; index < inputs->count; index++) {
        for (int position = 0; position < target->input_count; position++)
            stack_push(pool.values[target->input_types[position]], inputs->items[index].inputs[position]);
        if (target->output_count == 1)
            add_members(language, &pool.values[target->output_types[0]], inputs->items[index].outputs);
    }
    for (int type = 1; type < pool.type_count; type++)
        keep_smallest(language, &pool.values[type]);
    Random random = random_stream(0, 0);
    for (int round = 0; round < CLOSURE_ROUNDS; round++)
        for (size_t index = 0; index < language->operators.count; index++)
            apply_to_pool(language, &pool, language->operators.items[index], &random);
    for (int type = 1; type < pool.type_count; type++)
        pool.is_inductive_type[type] =
            pool.values[type].count > 0 && get_value_size(language, stack_top(pool.values[type])) >
                                               get_value_size(language, pool.values[type].items[0]);
    return pool;
}

void free_value_pool(ValuePool *pool) {
    for (int type = 0; type < pool->type_count; type++)
        g_free(pool->values[type].items);
    g_free(pool->values);
    g_free(pool->is_inductive_type);
}

/* Uniform on a prefix whose length is log-uniform, or on all values one time in three. */
Value draw_value(const ValuePool *pool, int type, Random *random) {
    const ValueList *values = &pool->values[type];
    if (values->count == 0)
        return UNDEFINED;
    size_t range =
        (size_t)(MIN_DRAW_RANGE * pow((double)values->count / MIN_DRAW_RANGE, 1.5 * random_uniform(random)));
    return values->items[random_below(random, CLAMP(range, 1, values->count))];
}

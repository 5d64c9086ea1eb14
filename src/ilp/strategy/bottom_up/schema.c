#include "ilp/strategy/bottom_up/schema.h"

typedef struct {
    const Language *language;
    SchemaList schemas;
} Catalogue;

static bool has_type(const TypeList *types, int type) {
    for (int index = 0; index < types->count; index++)
        if (types->items[index] == type)
            return true;
    return false;
}

static TypeList append_type(TypeList types, int type) {
    types.items[types.count++] = type;
    return types;
}

static void add_variant(Catalogue *catalogue, Schema schema, int weight, unsigned flags, int branch_count) {
    schema.weight *= weight;
    schema.flags |= flags;
    schema.branch_count = branch_count;
    stack_push(catalogue->schemas, schema);
}

/* Adds `schema` alone, with a test, after preprocessing, before postprocessing, and with two branches. */
static void add_variants(Catalogue *catalogue, Schema schema) {
    bool is_test = catalogue->language->target.output_count == 0;
    unsigned condition = is_test ? SCHEMA_CONDITIONAL : 0;
    add_variant(catalogue, schema, 1, condition, 1);
    add_variant(catalogue, schema, 2, condition | SCHEMA_PREPROCESS, 1);
    add_variant(catalogue, schema, 2, 0, 2);
    if (!is_test)
        add_variant(catalogue, schema, 6, SCHEMA_CONDITIONAL, 1);
    if (!is_test && !(schema.flags & SCHEMA_POSTPROCESS))
        add_variant(catalogue, schema, 4, SCHEMA_POSTPROCESS, 1);
    if (schema.call_count == 1 && schema.accumulators.count + schema.results.count <= 2)
        add_variant(catalogue, schema, 6, SCHEMA_PREPROCESS, 2);
}

/* Returns how unlikely `type` is as that of an accumulator or an extra result, or 0 if no operator builds it.
 * A type that only selectors return, such as the tree of a traversal, is of no use there. */
static int get_state_weight(const Catalogue *catalogue, const Schema *base, int type) {
    const Language *language = catalogue->language;
    bool is_built = false, is_element = false;
    for (size_t index = 0; index < language->operators.count; index++) {
        const Operator *op = language->operators.items[index];
        is_built |= op->type == type && op->arity > 0 && !op->is_selector;
        is_element |= op->type == type && op->is_selector && op->argument_types[0] != type;
    }
    if (is_built)
        return has_type(&base->results, type) || has_type(&base->results, TYPE_BOOLEAN) ? 1 : 2;
    return is_element ? 2 : 0;
}

/* Returns 1 for a list, 2 for a binary tree, and 0 for a number. */
static int count_subterm_selectors(const Language *language, int type) {
    int count = 0;
    for (size_t index = 0; index < language->operators.count; index++) {
        const Operator *op = language->operators.items[index];
        count += op->is_selector && op->argument_types[0] == type && op->type == type;
    }
    return count;
}

static bool traverses_tree(const Language *language, const Schema *schema) {
    return count_subterm_selectors(language,
                                   language->target.input_types[__builtin_ctz(schema->traversed_mask)]) > 1;
}

/* A loop that returns its last accumulator. */
static Schema make_fold(Schema base, TypeList accumulators, int weight) {
    TypeList results = {1, {accumulators.items[accumulators.count - 1]}};
    bool returns_output = base.results.count == 1 && base.results.items[0] == results.items[0];
    return (Schema){base.weight * weight * (returns_output ? 1 : 2),
                    SCHEMA_TAIL | (returns_output ? 0 : SCHEMA_POSTPROCESS),
                    base.traversed_mask,
                    1,
                    .accumulators = accumulators,
                    .results = results};
}

static void add_accumulator_schemas(Catalogue *catalogue, Schema base, int type, int weight) {
    Schema schema = base;
    schema.weight *= weight;
    schema.accumulators = (TypeList){1, {type}};
    add_variants(catalogue, schema);
    if (!has_type(&base.results, type))
        add_variants(catalogue, make_fold(base, schema.accumulators, weight));
    for (int last_type = 1; last_type < catalogue->language->type_count; last_type++)
        if (last_type == type || has_type(&base.results, last_type))
            add_variants(catalogue, make_fold(base, (TypeList){2, {type, last_type}}, weight));
    if (has_type(&base.results, type)) {
        add_variant(catalogue, make_fold(base, (TypeList){2, {type, type}}, weight), 1, SCHEMA_SHIFT, 1);
        add_variant(catalogue, make_fold(base, (TypeList){3, {type, type, type}}, weight), 1, SCHEMA_SHIFT,
                    1);
        add_variant(catalogue, make_fold(base, (TypeList){3, {type, type, type}}, weight), 3, 0, 1);
    }
    add_variant(catalogue, schema, 2, SCHEMA_SEARCH | SCHEMA_TAIL, 1);
    schema.accumulators = (TypeList){2, {type, type}};
    add_variant(catalogue, schema, 2, SCHEMA_SEARCH | SCHEMA_TAIL, 1);
    add_variant(catalogue, schema, 4, base.results.items[0] == TYPE_BOOLEAN ? SCHEMA_CONDITIONAL : 0, 1);
}

/* The helper returns a second value, which saves a traversal. A test fails instead of returning a first. */
static void add_tupling_schemas(Catalogue *catalogue, Schema base, int type, int weight) {
    Schema schema = base;
    schema.weight *= weight;
    if (base.results.items[0] == TYPE_BOOLEAN) {
        schema.results = (TypeList){1, {type}};
        add_variant(catalogue, schema, 1, SCHEMA_CONDITIONAL | SCHEMA_POSTPROCESS, 1);
    } else if (base.results.count < MAX_OPERATOR_ARITY) {
        schema.results = append_type(base.results, type);
        add_variant(catalogue, schema, 1, 0, 1);
        add_variant(catalogue, schema, 3, 0, 2);
        add_variant(catalogue, schema, 3, SCHEMA_SELECT, 1);
        add_variant(catalogue, schema, 4, SCHEMA_POSTPROCESS, 1);
    }
}

/* A costly body predicate of the traversed input specifies the second result, so that its holes are filled
 * first, and independently of the others. */
static void add_specified_tupling_schemas(Catalogue *catalogue, Schema base) {
    const Language *language = catalogue->language;
    if (language->target.output_count != 1 || __builtin_popcount(base.traversed_mask) != 1)
        return;
    for (size_t index = 0; index < language->operators.count; index++) {
        const Operator *op = language->operators.items[index];
        if (op->arity != 1 || op->type == TYPE_BOOLEAN || op->predicate->native ||
            op->argument_types[0] != language->target.input_types[__builtin_ctz(base.traversed_mask)])
            continue;
        Schema schema = base;
        schema.results = append_type(base.results, op->type);
        schema.auxiliary = op;
        add_variant(catalogue, schema, 1, 0, 1);
        add_variant(catalogue, schema, 2, SCHEMA_SELECT, 1);
    }
}

static void add_double_recursion_schemas(Catalogue *catalogue, Schema base) {
    base.call_count = 2;
    if (!traverses_tree(catalogue->language, &base)) {
        add_variant(catalogue, base, 1, base.results.items[0] == TYPE_BOOLEAN ? SCHEMA_CONDITIONAL : 0, 1);
        add_variant(catalogue, base, 2, SCHEMA_SEARCH, 1);
        return;
    }
    add_variants(catalogue, base);
    add_variant(catalogue, base, 2, SCHEMA_SEARCH | SCHEMA_DISJUNCTIVE, 1);
    add_specified_tupling_schemas(catalogue, base);
    for (int type = 1; type < catalogue->language->type_count; type++) {
        int weight = get_state_weight(catalogue, &base, type);
        if (!weight)
            continue;
        add_tupling_schemas(catalogue, base, type, weight);
        Schema schema = base;
        schema.weight *= weight;
        schema.accumulators = (TypeList){1, {type}};
        if (has_type(&base.results, type)) {
            add_variant(catalogue, schema, 1, SCHEMA_THREADED, 1);
            add_variant(catalogue, schema, 4, SCHEMA_THREADED, 2);
        }
        unsigned condition = base.results.items[0] == TYPE_BOOLEAN ? SCHEMA_CONDITIONAL : 0;
        add_variant(catalogue, schema, 1, condition | SCHEMA_SHARED_ACCUMULATOR, 1);
        add_variant(catalogue, schema, 4, condition, 1);
        if (base.results.items[0] != TYPE_BOOLEAN)
            continue;
        schema.results = schema.accumulators;
        add_variant(catalogue, schema, 3, SCHEMA_THREADED | SCHEMA_CONDITIONAL | SCHEMA_POSTPROCESS, 1);
    }
}

static void add_traversal_schemas(Catalogue *catalogue, Schema base) {
    add_specified_tupling_schemas(catalogue, base);
    add_variants(catalogue, base);
    add_variant(catalogue, base, 1, SCHEMA_SEARCH, 1);
    add_variant(catalogue, base, 2, SCHEMA_SEARCH | SCHEMA_PREPROCESS, 1);
    if (catalogue->language->target.output_count) {
        add_variant(catalogue, base, 2, SCHEMA_STOP_AT_FIRST, 2);
        add_variant(catalogue, base, 1, SCHEMA_SELECT, 1);
    }
    if (__builtin_popcount(base.traversed_mask) < catalogue->language->target.input_count)
        add_variant(catalogue, base, 2, SCHEMA_UPDATE_INPUTS, 1);
    for (int type = 1; type < catalogue->language->type_count; type++) {
        /* Few programs with state follow a single path down a tree. */
        int weight =
            get_state_weight(catalogue, &base, type) * (traverses_tree(catalogue->language, &base) ? 4 : 1);
        if (weight) {
            add_accumulator_schemas(catalogue, base, type, weight);
            add_tupling_schemas(catalogue, base, type, weight);
        }
    }
    if (__builtin_popcount(base.traversed_mask) == 1)
        add_double_recursion_schemas(catalogue, base);
}

/* Loops in which any parameter may change, such as Euclid's algorithm, merging and binary search. */
static void add_loop_schemas(Catalogue *catalogue, Schema base) {
    add_variant(catalogue, base, 1, SCHEMA_SEARCH, 1);
    add_variant(catalogue, base, 2, SCHEMA_SEARCH | SCHEMA_CONDITIONAL, 1);
    add_variant(catalogue, base, 2, 0, 2);
    add_variant(catalogue, base, 1, SCHEMA_STOP_AT_FIRST, 2);
    add_variant(catalogue, base, 2, SCHEMA_STOP_AT_EQUAL, 3);
    if (base.accumulators.count == 0) {
        add_variant(catalogue, base, 2, 0, 3);
        add_variant(catalogue, base, 3, SCHEMA_TWO_TESTS | SCHEMA_TAIL, 1);
    }
}

SchemaList list_schemas(const Language *language, const bool *is_inductive_type) {
    const Predicate *target = &language->target;
    Catalogue catalogue = {.language = language};
    Schema base = {.weight = 1, .results = {MAX(target->output_count, 1), {TYPE_BOOLEAN}}};
    memcpy(base.results.items, target->output_types, target->output_count * sizeof(int));
    add_variant(&catalogue, base, 1, target->output_count ? 0 : SCHEMA_CONDITIONAL, 1);
    add_variant(&catalogue, base, 4, SCHEMA_CONDITIONAL, target->output_count ? 1 : 2);
    if (target->output_count)
        add_variant(&catalogue, base, 4, 0, 2);

    base.call_count = 1;
    unsigned inductive_mask = 0;
    for (int index = 0; index < target->input_count; index++)
        inductive_mask |= (unsigned)is_inductive_type[target->input_types[index]] << index;
    for (unsigned mask = 1; mask <= inductive_mask; mask++) {
        Schema traversal = base;
        traversal.traversed_mask = mask;
        traversal.weight = __builtin_popcount(mask) == 1 ? 1 : 3;
        if ((mask & inductive_mask) == mask && __builtin_popcount(mask) <= 2)
            add_traversal_schemas(&catalogue, traversal);
    }

    /* A single list or tree is nearly always traversed. */
    base.weight =
        target->input_count == 1 && count_subterm_selectors(language, target->input_types[0]) ? 4 : 1;
    add_loop_schemas(&catalogue, base);
    for (int type = 1; type < language->type_count; type++) {
        Schema loop = base;
        loop.weight *= get_state_weight(&catalogue, &base, type) ? 1 : 2;
        loop.flags = SCHEMA_TAIL;
        loop.accumulators = (TypeList){1, {type}};
        add_loop_schemas(&catalogue, loop);
        loop.weight = 3 * base.weight;
        loop.accumulators = (TypeList){2, {type, type}};
        if (!get_state_weight(&catalogue, &base, type))
            continue;
        add_loop_schemas(&catalogue, loop);
        loop.weight = base.weight;
        add_variant(&catalogue, loop, 1, SCHEMA_BISECTION | SCHEMA_SEARCH, 2);
        add_variant(&catalogue, loop, 1, SCHEMA_BISECTION | SCHEMA_STOP_AT_EQUAL, 3);
        add_variant(&catalogue, loop, 3, SCHEMA_BISECTION | SCHEMA_SEARCH | SCHEMA_STOP_AT_EQUAL, 3);
    }
    return catalogue.schemas;
}

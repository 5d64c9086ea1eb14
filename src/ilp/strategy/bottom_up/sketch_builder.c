#include "ilp/strategy/bottom_up/sketch_builder.h"

typedef struct {
    const Predicate *target;
    const Schema *schema;
    Sketch *sketch;
    Procedure *procedure; /* the one being built */
    SlotList parameters;
    bool has_overflowed;
} Builder;

static void append_slot(Builder *builder, SlotList *list, int slot) {
    if (list->count == MAX_SCOPE_VARIABLES)
        builder->has_overflowed = true;
    else
        list->items[list->count++] = (int8_t)slot;
}

static SlotList join_slots(Builder *builder, SlotList list, SlotList more) {
    for (int index = 0; index < more.count; index++)
        append_slot(builder, &list, more.items[index]);
    return list;
}

static int add_slot(Builder *builder, SlotSource source, int type, int owner, int index) {
    Procedure *procedure = builder->procedure;
    if ((builder->has_overflowed |= procedure->slot_count == MAX_SLOTS))
        return 0;
    procedure->slots[procedure->slot_count] = (SketchSlot){source, type, owner, index};
    return procedure->slot_count++;
}

static int get_slot_type(const Builder *builder, int slot) {
    return builder->procedure->slots[slot].type;
}

/* Returns the slot of the hole's first part; those of its other parts follow. */
static int add_hole(Builder *builder, HoleKind kind, int type, SlotList scope, HoleDefault default_choice,
                    int subject_slot) {
    Sketch *sketch = builder->sketch;
    if ((builder->has_overflowed |= sketch->hole_count == MAX_HOLES))
        return 0;
    Hole *hole = &sketch->holes[sketch->hole_count];
    *hole = (Hole){.kind = kind, .default_choice = default_choice, .type = type, .scope = scope};
    hole->is_in_loop = builder->procedure == &sketch->helper;
    for (int variable = 0; variable < scope.count; variable++) {
        hole->scope_types[variable] = get_slot_type(builder, scope.items[variable]);
        hole->input_count +=
            scope.items[variable] <
            (builder->schema->traversed_mask ? builder->target->input_count : builder->parameters.count);
        if (scope.items[variable] == subject_slot)
            hole->subject = variable;
    }
    int slot = add_slot(builder, SLOT_HOLE, type, sketch->hole_count, 0);
    for (int part = 1; kind >= HOLE_TWO_WAY && part < MAX_HOLE_PARTS; part++)
        add_slot(builder, SLOT_HOLE, type, sketch->hole_count, part);
    sketch->hole_count++;
    return slot;
}

static int add_term(Builder *builder, int type, SlotList scope) {
    return add_hole(builder, HOLE_TERM, type, scope, DEFAULT_NONE, NO_SLOT);
}

/* A hole whose value is by default that of `slot`, which must be in `scope`. */
static int add_update(Builder *builder, int slot, SlotList scope) {
    return add_hole(builder, HOLE_TERM, get_slot_type(builder, slot), scope, DEFAULT_SUBJECT, slot);
}

static int add_optional_test(Builder *builder, SlotList scope) {
    return add_hole(builder, HOLE_TERM, TYPE_BOOLEAN, scope, DEFAULT_TRUE, NO_SLOT);
}

/* Returns the slots of the call's results. */
static SlotList add_call(Builder *builder, SlotList arguments) {
    Procedure *procedure = builder->procedure;
    SlotList results = {};
    procedure->call_arguments[procedure->call_count] = arguments;
    for (int index = 0; index < builder->schema->results.count; index++)
        append_slot(builder, &results,
                    add_slot(builder, SLOT_RESULT, builder->schema->results.items[index],
                             procedure->call_count, index));
    procedure->call_count++;
    return results;
}

static void add_case(Builder *builder, Case clause) {
    if (!(builder->has_overflowed |= builder->procedure->case_count == MAX_CASES))
        builder->procedure->cases[builder->procedure->case_count++] = clause;
}

static void begin_procedure(Builder *builder, Procedure *procedure, const TypeList *accumulators) {
    const Predicate *target = builder->target;
    builder->procedure = procedure;
    builder->parameters = (SlotList){};
    procedure->parameter_count = target->input_count + accumulators->count;
    for (int index = 0; index < procedure->parameter_count; index++) {
        int type = index < target->input_count ? target->input_types[index]
                                               : accumulators->items[index - target->input_count];
        append_slot(builder, &builder->parameters, add_slot(builder, SLOT_PARAMETER, type, 0, index));
    }
}

static bool has_flag(const Builder *builder, unsigned flags) {
    return builder->schema->flags & flags;
}

static bool is_helper_test(const Builder *builder) {
    return builder->schema->results.items[0] == TYPE_BOOLEAN;
}

static bool is_traversed(const Builder *builder, int parameter) {
    return builder->schema->traversed_mask >> parameter & 1;
}

/* Adds a clause without calls. `condition` may be NO_SLOT. */
static void add_base_case(Builder *builder, int condition, bool has_test) {
    Case clause = {};
    if (condition != NO_SLOT)
        append_slot(builder, &clause.conditions, condition);
    if (has_test)
        append_slot(builder, &clause.conditions, add_optional_test(builder, builder->parameters));
    for (int index = 0; !is_helper_test(builder) && index < builder->schema->results.count; index++)
        append_slot(builder, &clause.outputs,
                    add_term(builder, builder->schema->results.items[index], builder->parameters));
    add_case(builder, clause);
}

static void add_base_cases(Builder *builder) {
    SlotList traversed = {};
    for (int index = 0; index < builder->parameters.count; index++)
        if (!builder->schema->traversed_mask || is_traversed(builder, index))
            append_slot(builder, &traversed, index);
    bool has_test = is_helper_test(builder) && builder->parameters.count > 1;
    HoleDefault first_default =
        has_flag(builder, SCHEMA_STOP_AT_FIRST | SCHEMA_STOP_AT_EQUAL | SCHEMA_TWO_TESTS) ? DEFAULT_FALSE
                                                                                          : DEFAULT_NONE;
    if (has_flag(builder, SCHEMA_SEARCH))
        add_base_case(builder, add_term(builder, TYPE_BOOLEAN, builder->parameters), false);
    else
        add_base_case(builder,
                      add_hole(builder, HOLE_BOUNDARY, TYPE_BOOLEAN, traversed, first_default, NO_SLOT),
                      has_test);
    add_base_case(builder, add_hole(builder, HOLE_BOUNDARY, TYPE_BOOLEAN, traversed, DEFAULT_FALSE, NO_SLOT),
                  false);
}

/* The inputs of one recursive call in a traversal, with a hole for each one that decreases. */
static SlotList add_descent(Builder *builder) {
    SlotList inputs = builder->parameters, arguments = {};
    inputs.count = builder->target->input_count;
    for (int index = 0; index < inputs.count; index++)
        append_slot(builder, &arguments,
                    is_traversed(builder, index)
                        ? add_hole(builder, HOLE_DECREASING, get_slot_type(builder, index), inputs,
                                   DEFAULT_NONE, index)
                        : index);
    return arguments;
}

/* Completes the arguments of a call. The new value of an accumulator joins *scope for the holes after it. */
static SlotList add_arguments(Builder *builder, SlotList descent, SlotList *scope) {
    const Schema *schema = builder->schema;
    SlotList arguments = descent;
    for (int index = 0; index < descent.count; index++)
        if (!is_traversed(builder, index) &&
            (!schema->traversed_mask || has_flag(builder, SCHEMA_UPDATE_INPUTS)))
            arguments.items[index] = (int8_t)add_update(builder, index, builder->parameters);
    for (int index = descent.count; index < builder->parameters.count; index++) {
        if (has_flag(builder, SCHEMA_SHIFT) && index + 1 < builder->parameters.count) {
            append_slot(builder, &arguments, index + 1);
            continue;
        }
        bool must_change = schema->traversed_mask && schema->branch_count == 1 && schema->call_count == 1;
        int slot = must_change ? add_term(builder, get_slot_type(builder, index), *scope)
                               : add_update(builder, index, *scope);
        append_slot(builder, &arguments, slot);
        if (schema->traversed_mask && schema->call_count == 1)
            append_slot(builder, scope, slot);
    }
    return arguments;
}

static int add_selection(Builder *builder, int type, SlotList scope) {
    add_hole(builder, HOLE_TWO_WAY, TYPE_BOOLEAN, scope, DEFAULT_NONE, NO_SLOT);
    add_term(builder, type, scope);
    add_term(builder, type, scope);
    return add_slot(builder, SLOT_SELECTION, type, 0, 0);
}

static SlotList drop_first_results(Builder *builder, SlotList scope) {
    SlotList others = {};
    for (int index = 0; index < scope.count; index++) {
        SketchSlot slot = builder->procedure->slots[scope.items[index]];
        if (slot.source != SLOT_RESULT || slot.index > 0)
            append_slot(builder, &others, scope.items[index]);
    }
    return others;
}

/* The last output is built first, and joins the scope of the others. */
static SlotList add_outputs(Builder *builder, SlotList scope, SlotList last_results) {
    const Schema *schema = builder->schema;
    SlotList outputs = last_results;
    bool has_default = schema->accumulators.count || schema->branch_count > 1 || !schema->traversed_mask ||
                       has_flag(builder, SCHEMA_SEARCH);
    for (int index = outputs.count - 1; index >= 0 && !has_flag(builder, SCHEMA_TAIL); index--) {
        int type = schema->results.items[index];
        if (index > 0 && schema->auxiliary) {
            outputs.items[index] = (int8_t)add_term(builder, type, drop_first_results(builder, scope));
            append_slot(builder, &scope, outputs.items[index]);
            continue;
        }
        outputs.items[index] =
            (int8_t)(index == 0 && has_flag(builder, SCHEMA_SELECT) ? add_selection(builder, type, scope)
                     : has_default ? add_update(builder, last_results.items[index], scope)
                                   : add_term(builder, type, scope));
        if (index > 0)
            append_slot(builder, &scope, outputs.items[index]);
    }
    return outputs;
}

/* Returns a recursive clause with one call for each of `descents`. */
static Case build_recursive_case(Builder *builder, const SlotList *descents, int call_count) {
    Case clause = {};
    SlotList scope = builder->parameters, results = {}, all_results = {};
    for (int call = 0; call < call_count; call++) {
        if (has_flag(builder, SCHEMA_THREADED))
            scope = join_slots(builder, builder->parameters, all_results);
        SlotList arguments = add_arguments(builder, descents[call], &scope);
        if (call > 0 && has_flag(builder, SCHEMA_SHARED_ACCUMULATOR))
            arguments.items[arguments.count - 1] =
                builder->procedure->call_arguments[0].items[arguments.count - 1];
        for (int index = 0; index < builder->target->input_count; index++)
            if (is_traversed(builder, index))
                append_slot(builder, &clause.conditions, arguments.items[index]);
        results = add_call(builder, arguments);
        all_results = join_slots(builder, all_results, results);
    }
    if (!is_helper_test(builder))
        scope = join_slots(builder, has_flag(builder, SCHEMA_THREADED) ? builder->parameters : scope,
                           all_results);
    if (has_flag(builder, SCHEMA_CONDITIONAL))
        append_slot(builder, &clause.conditions, add_optional_test(builder, scope));
    if (is_helper_test(builder))
        clause.conditions = join_slots(builder, clause.conditions, all_results);
    else
        clause.outputs = add_outputs(builder, scope, results);
    return clause;
}

static void add_guarded_case(Builder *builder, int guard, Case clause) {
    clause.conditions = join_slots(builder, (SlotList){1, {(int8_t)guard}}, clause.conditions);
    add_case(builder, clause);
}

static int add_branching_hole(Builder *builder) {
    HoleKind kind = builder->schema->branch_count == 3                           ? HOLE_THREE_WAY
                    : has_flag(builder, SCHEMA_STOP_AT_FIRST | SCHEMA_TWO_TESTS) ? HOLE_NEGATABLE
                                                                                 : HOLE_TWO_WAY;
    return add_hole(builder, kind, TYPE_BOOLEAN, builder->parameters, DEFAULT_NONE, NO_SLOT);
}

static void add_branches(Builder *builder, const SlotList *descents) {
    int guard = add_branching_hole(builder), call_count = builder->schema->call_count;
    Case clause = {};
    for (int part = 0; part < MAX_HOLE_PARTS; part++) {
        if (has_flag(builder, part == 0 ? SCHEMA_STOP_AT_FIRST : part == 1 ? SCHEMA_STOP_AT_EQUAL : 0)) {
            add_base_case(builder, guard + part, false);
            continue;
        }
        if (part < builder->schema->branch_count)
            clause = build_recursive_case(builder, descents, call_count);
        add_guarded_case(builder, guard + part, clause);
    }
}

static void add_two_test_cases(Builder *builder, const SlotList *descents) {
    int first = add_branching_hole(builder), second = add_branching_hole(builder);
    add_guarded_case(builder, first, build_recursive_case(builder, descents, 1));
    add_guarded_case(builder, second, build_recursive_case(builder, descents, 1));
    add_base_case(builder, first + 1, false);
    append_slot(builder, &builder->procedure->cases[builder->procedure->case_count - 1].conditions,
                second + 1);
}

/* The test sees the inputs and the pivot, and a new bound depends on the pivot alone. */
static void add_bisection_cases(Builder *builder) {
    int input_count = builder->target->input_count;
    SlotList parameters = builder->parameters;
    SlotList bounds = {2, {(int8_t)input_count, (int8_t)(input_count + 1)}};
    if (has_flag(builder, SCHEMA_SEARCH))
        add_base_case(builder, add_term(builder, TYPE_BOOLEAN, bounds), false);
    int type = get_slot_type(builder, input_count);
    int pivot = add_hole(builder, HOLE_PIVOT, type, bounds, DEFAULT_NONE, NO_SLOT);
    builder->parameters.count = input_count;
    append_slot(builder, &builder->parameters, pivot);
    int guard = add_branching_hole(builder);
    Case clause = {};
    for (int part = 0; part < MAX_HOLE_PARTS; part++) {
        if (part == 1 && has_flag(builder, SCHEMA_STOP_AT_EQUAL)) {
            add_base_case(builder, guard + part, false);
            continue;
        }
        if (part < builder->schema->branch_count) {
            SlotList arguments = parameters;
            arguments.items[input_count + (part > 0)] =
                (int8_t)add_update(builder, pivot, (SlotList){1, {(int8_t)pivot}});
            SlotList results = add_call(builder, arguments);
            clause = is_helper_test(builder) ? (Case){.conditions = results} : (Case){.outputs = results};
        }
        add_guarded_case(builder, guard + part, clause);
    }
}

static void build_helper(Builder *builder) {
    const Schema *schema = builder->schema;
    begin_procedure(builder, &builder->sketch->helper, &schema->accumulators);
    if (has_flag(builder, SCHEMA_BISECTION)) {
        add_bisection_cases(builder);
        return;
    }
    add_base_cases(builder);
    SlotList descents[2];
    for (int call = 0; call < schema->call_count; call++) {
        builder->sketch->descent_holes[call] = builder->sketch->hole_count;
        descents[call] = add_descent(builder);
    }
    builder->sketch->are_calls_symmetric = !has_flag(builder, SCHEMA_THREADED);
    if (has_flag(builder, SCHEMA_TWO_TESTS))
        add_two_test_cases(builder, descents);
    else if (schema->branch_count > 1)
        add_branches(builder, descents);
    else if (!has_flag(builder, SCHEMA_DISJUNCTIVE))
        add_case(builder, build_recursive_case(builder, descents, schema->call_count));
    else
        for (int call = 0; call < schema->call_count; call++)
            add_case(builder, build_recursive_case(builder, &descents[call], 1));
}

/* An accumulator may start from the first element, and then an empty input needs a clause of its own. */
static void add_empty_input_case(Builder *builder) {
    SlotList inputs = builder->parameters;
    Case clause = {};
    append_slot(builder, &clause.conditions,
                add_hole(builder, HOLE_BOUNDARY, TYPE_BOOLEAN, inputs, DEFAULT_FALSE, NO_SLOT));
    for (int index = 0; index < builder->target->output_count; index++)
        append_slot(builder, &clause.outputs,
                    add_term(builder, builder->target->output_types[index], inputs));
    add_case(builder, clause);
}

static void build_entry(Builder *builder) {
    const Predicate *target = builder->target;
    const Schema *schema = builder->schema;
    begin_procedure(builder, &builder->sketch->entry, &(TypeList){});
    SlotList inputs = builder->parameters, arguments = inputs, scope = inputs;
    for (int index = 0; has_flag(builder, SCHEMA_PREPROCESS) && index < inputs.count; index++)
        arguments.items[index] = (int8_t)add_update(builder, index, inputs);
    for (int index = 0; index < schema->accumulators.count; index++)
        append_slot(builder, &arguments, add_term(builder, schema->accumulators.items[index], inputs));
    SlotList results = add_call(builder, arguments);
    builder->sketch->auxiliary = schema->auxiliary;
    /* NOLINTNEXTLINE(bugprone-signed-char-misuse): a slot is a small integer, not a character. */
    builder->sketch->auxiliary_slot = results.items[1];
    Case clause = {.outputs = results};
    clause.outputs.count = target->output_count;
    if (target->output_count == 0)
        append_slot(builder, &clause.conditions, results.items[0]);
    if (has_flag(builder, SCHEMA_POSTPROCESS)) {
        scope = join_slots(builder, scope, results);
        if (target->output_count == 0)
            append_slot(builder, &clause.conditions, add_optional_test(builder, scope));
        for (int index = 0; index < target->output_count; index++)
            clause.outputs.items[index] = (int8_t)add_term(builder, target->output_types[index], scope);
    }
    if (schema->accumulators.count == 1 && schema->traversed_mask) {
        add_guarded_case(builder, arguments.items[inputs.count], clause);
        add_empty_input_case(builder);
    } else {
        add_case(builder, clause);
    }
}

/* A program without a helper: one clause, or alternatives. */
static void build_direct_entry(Builder *builder) {
    begin_procedure(builder, &builder->sketch->entry, &(TypeList){});
    bool has_test = has_flag(builder, SCHEMA_CONDITIONAL);
    if (has_test || builder->schema->branch_count == 1) {
        for (int index = 0; index < builder->schema->branch_count; index++)
            add_base_case(builder, has_test ? add_term(builder, TYPE_BOOLEAN, builder->parameters) : NO_SLOT,
                          has_test);
        return;
    }
    int guard = add_branching_hole(builder);
    add_base_case(builder, guard, false);
    add_base_case(builder, guard + 1, false);
    add_guarded_case(builder, guard + 2, (Case){.outputs = builder->procedure->cases[1].outputs});
}

Sketch *build_sketch(const Predicate *target, const Schema *schema) {
    Builder builder = {.target = target, .schema = schema, .sketch = g_new0(Sketch, 1)};
    builder.sketch->traversed_mask = schema->traversed_mask;
    builder.sketch->recurses_twice = schema->call_count > 1;
    if (schema->call_count == 0) {
        build_direct_entry(&builder);
    } else {
        build_entry(&builder);
        build_helper(&builder);
    }
    if (builder.has_overflowed)
        g_clear_pointer(&builder.sketch, free_sketch);
    return builder.sketch;
}

void free_sketch(Sketch *sketch) {
    for (int index = 0; index < sketch->hole_count; index++)
        for (int size = 0; size <= MAX_TERM_SIZE; size++)
            g_free(sketch->holes[index].choices[size].list.items);
    g_free(sketch);
}

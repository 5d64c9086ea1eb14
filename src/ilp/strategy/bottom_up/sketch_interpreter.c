#include "ilp/strategy/bottom_up/sketch_interpreter.h"

#include "ilp/strategy/bottom_up/value.h"

#include <assert.h>

/* One activation of a procedure. Slots, outputs and calls are evaluated on demand, at most once. */
typedef struct SketchFrame {
    const Procedure *procedure;
    struct SketchFrame *caller, *callees[MAX_CALLS];
    const SlotList *arguments; /* slots of the caller */
    uint64_t evaluated_slots;
    uint32_t clause_number;
    Value slots[MAX_SLOTS];
} SketchFrame;

struct SketchInterpreter {
    Language *language;
    bool collects_all_answers;
    const Sketch *sketch;
    const HoleFilling *filling;
    SketchResult result;
    int64_t frame_count, frame_limit, max_inference_count;
    uint32_t last_clause_number;
    SketchFrame frames[MAX_SKETCH_FRAMES];
};

SketchInterpreter *create_sketch_interpreter(Language *language) {
    SketchInterpreter *interpreter = g_malloc(sizeof *interpreter);
    interpreter->language = language;
    return interpreter;
}

void free_sketch_interpreter(SketchInterpreter *interpreter) {
    g_free(interpreter);
}

static Value evaluate_slot(SketchInterpreter *interpreter, SketchFrame *frame, int slot);

static SketchFrame *push_frame(SketchInterpreter *interpreter, const Procedure *procedure,
                               SketchFrame *caller, const SlotList *arguments) {
    SketchFrame *frame = &interpreter->frames[interpreter->frame_count++];
    frame->procedure = procedure;
    frame->caller = caller;
    frame->arguments = arguments;
    frame->evaluated_slots = 0;
    frame->clause_number = ++interpreter->last_clause_number;
    memset(frame->callees, 0, sizeof frame->callees);
    interpreter->language->inference_count++;
    return frame;
}

static Value evaluate_choice(SketchInterpreter *interpreter, SketchFrame *frame, const SlotList *scope,
                             const Expression *expression) {
    if (!expression->op)
        return evaluate_slot(interpreter, frame, scope->items[expression->variable]);
    Value arguments[MAX_OPERATOR_ARITY];
    for (int index = 0; index < expression->op->arity; index++)
        if (!(arguments[index] = evaluate_choice(interpreter, frame, scope, expression->arguments[index])))
            return UNDEFINED;
    Language *language = interpreter->language;
    int64_t unknown_count = language->unknown_count;
    language->clause_number = frame->clause_number;
    Value value = apply_operator(language, expression->op, arguments);
    if (language->unknown_count == unknown_count &&
        language->inference_count <= interpreter->max_inference_count &&
        term_get_size(language->store, value) <= language->max_value_cells)
        return value;
    interpreter->result.status = SKETCH_EXCEEDS_LIMIT;
    return UNDEFINED;
}

/* `index` is ignored where the procedure has no outputs. */
static Value evaluate_output(SketchInterpreter *interpreter, SketchFrame *frame, int index) {
    Value answers = UNDEFINED;
    for (int number = 0; number < frame->procedure->case_count; number++) {
        const Case *clause = &frame->procedure->cases[number];
        Value value = VALUE_TRUE;
        for (int position = 0; value && position < clause->conditions.count; position++)
            value = evaluate_slot(interpreter, frame, clause->conditions.items[position]);
        if (value)
            value = clause->outputs.count ? evaluate_slot(interpreter, frame, clause->outputs.items[index])
                                          : VALUE_TRUE;
        if (interpreter->result.status != SKETCH_FINISHED)
            return UNDEFINED;
        if (value && !interpreter->collects_all_answers)
            return value;
        if (value)
            answers = unite_values(interpreter->language, answers, value);
    }
    return answers;
}

static Value evaluate_hole(SketchInterpreter *interpreter, SketchFrame *frame, SketchSlot slot) {
    const Choice *choice = interpreter->filling->choices[slot.owner];
    if (!choice) {
        interpreter->result = (SketchResult){.status = SKETCH_NEEDS_HOLE, .open_hole = slot.owner};
        return UNDEFINED;
    }
    const Expression *expression = choice->parts[slot.index];
    return expression ? evaluate_choice(interpreter, frame, &interpreter->sketch->holes[slot.owner].scope,
                                        expression)
                      : UNDEFINED;
}

static Value evaluate_call(SketchInterpreter *interpreter, SketchFrame *frame, SketchSlot slot) {
    SketchFrame **callee = &frame->callees[slot.owner];
    if (!*callee && interpreter->frame_count == interpreter->frame_limit) {
        interpreter->result.status = SKETCH_EXCEEDS_LIMIT;
        return UNDEFINED;
    }
    if (!*callee)
        *callee = push_frame(interpreter, &interpreter->sketch->helper, frame,
                             &frame->procedure->call_arguments[slot.owner]);
    return evaluate_output(interpreter, *callee, slot.index);
}

static Value evaluate_selection(SketchInterpreter *interpreter, SketchFrame *frame, int slot) {
    for (int part = 0; part < MAX_HOLE_PARTS && interpreter->result.status == SKETCH_FINISHED; part++)
        if (evaluate_slot(interpreter, frame, get_selection_test(slot, part)))
            return evaluate_slot(interpreter, frame, get_selected_value(slot, part));
    return UNDEFINED;
}

static Value evaluate_slot(SketchInterpreter *interpreter, SketchFrame *frame, int slot) {
    if (frame->evaluated_slots >> slot & 1)
        return frame->slots[slot];
    interpreter->language->tick_count += SLOT_TICKS;
    SketchSlot definition = frame->procedure->slots[slot];
    assert(frame->arguments || definition.source == SLOT_HOLE || definition.source == SLOT_RESULT ||
           definition.source == SLOT_SELECTION);
    Value value = definition.source == SLOT_HOLE     ? evaluate_hole(interpreter, frame, definition)
                  : definition.source == SLOT_RESULT ? evaluate_call(interpreter, frame, definition)
                  : definition.source == SLOT_SELECTION
                      ? evaluate_selection(interpreter, frame, slot)
                      : evaluate_slot(interpreter, frame->caller, frame->arguments->items[slot]);
    frame->evaluated_slots |= 1ULL << slot;
    return frame->slots[slot] = value;
}

static Value evaluate_outputs(SketchInterpreter *interpreter, SketchFrame *frame) {
    Value outputs[MAX_OPERATOR_ARITY];
    int count = MAX(interpreter->language->target.output_count, 1);
    for (int index = 0; index < count; index++)
        if (!(outputs[index] = evaluate_output(interpreter, frame, index)))
            return UNDEFINED;
    return make_tuple(interpreter->language, count, outputs);
}

/* Returns a bound on the depth of a sensible recursion. An integer beside a compound term is more often an
 * element than a counter, so it counts for little unless it is traversed. */
static int64_t get_depth_bound(const Language *language, const Sketch *sketch, const Value *inputs) {
    int64_t compound_size = 0, integer_size = 0;
    for (int index = 0; index < language->target.input_count; index++)
        if (!sketch->traversed_mask || sketch->traversed_mask >> index & 1)
            *(term_is_compound(inputs[index]) ? &compound_size : &integer_size) +=
                get_value_size(language, inputs[index]);
    return MIN(compound_size + (compound_size ? MIN(integer_size, compound_size) : integer_size),
               MAX_SKETCH_FRAMES);
}

SketchResult run_sketch(SketchInterpreter *interpreter, const Sketch *sketch, const HoleFilling *filling,
                        const Value *inputs, int64_t inference_limit, RunMode mode) {
    Language *language = interpreter->language;
    const Predicate *target = &language->target;
    int64_t size = get_depth_bound(language, sketch, inputs);
    interpreter->collects_all_answers = mode == RUN_ALL_ANSWERS;
    interpreter->sketch = sketch;
    interpreter->filling = filling;
    interpreter->result = (SketchResult){.status = SKETCH_FINISHED};
    interpreter->frame_count = 0;
    interpreter->frame_limit =
        MIN(MIN_FRAME_LIMIT + 2 * size + (sketch->recurses_twice ? size * size * size / 2 : 0),
            MAX_SKETCH_FRAMES);
    interpreter->max_inference_count = language->inference_count + inference_limit;
    interpreter->last_clause_number = language->clause_number;
    assert(target->input_count >= 0);
    SketchFrame *frame = push_frame(interpreter, &sketch->entry, nullptr, nullptr);
    memcpy(frame->slots, inputs, target->input_count * sizeof *inputs);
    frame->evaluated_slots = (1ULL << target->input_count) - 1;

    Value outputs = mode == RUN_AUXILIARY ? evaluate_slot(interpreter, frame, sketch->auxiliary_slot)
                                          : evaluate_outputs(interpreter, frame);
    interpreter->result.outputs = outputs;
    language->clause_number = (interpreter->last_clause_number + 1) & INT32_MAX;
    return interpreter->result;
}

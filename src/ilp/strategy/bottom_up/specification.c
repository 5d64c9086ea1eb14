#include "ilp/strategy/bottom_up/specification.h"

bool label_helper_input(Language *language, const Specification *specification, LabelledInput *input) {
    int64_t unknown_count = language->unknown_count;
    input->outputs = apply_operator(language, &specification->helper, input->inputs);
    return language->unknown_count == unknown_count;
}

bool map_to_helper_input(Language *language, const Specification *specification,
                         const LabelledInput *target_input, LabelledInput *input) {
    *input = *target_input;
    for (int index = 0; index < specification->helper.arity; index++)
        if (!(input->inputs[index] =
                  evaluate_expression(language, specification->entry_arguments[index], target_input->inputs)))
            return false;
    return true;
}

/* target(X) :- helper(step(X)), where helper(Y) answers as target(step(Y)), and `step` is applied to the
 * inputs in `input_mask`. This is right if a second step changes nothing, as with sorting, or undoes the
 * first. */
static Specification make_specification(Language *language, const Operator *step, unsigned input_mask) {
    Operator *reference = arena_alloc(&language->arena, sizeof *reference);
    *reference = get_predicate_operator(&language->target, 0);
    Specification specification = {.helper = *reference};
    for (int index = 0; index < reference->arity; index++) {
        const Expression *input = make_variable(language, index, reference->argument_types[index]);
        specification.entry_arguments[index] =
            input_mask >> index & 1 ? make_application(language, step, &input) : input;
    }
    specification.helper.kind = OPERATOR_RECURSION;
    specification.helper.specification = make_application(language, reference, specification.entry_arguments);
    return specification;
}

/* Returns false unless the step changes some inputs, and the helper then has the target's answers. */
static bool add_preprocessed_inputs(Language *language, Specification *specification,
                                    const InputList *inputs) {
    size_t changed_count = 0;
    for (size_t index = 0; index < inputs->count; index++) {
        const LabelledInput *original = &inputs->items[index];
        LabelledInput input;
        if (!map_to_helper_input(language, specification, original, &input) ||
            !label_helper_input(language, specification, &input) || input.outputs != original->outputs) {
            if (original->is_optional || !original->outputs)
                continue;
            return false;
        }
        changed_count += memcmp(input.inputs, original->inputs, sizeof input.inputs) != 0;
        stack_push(specification->inputs, input);
    }
    return changed_count > 0;
}

static void add_preprocessing(Language *language, const Operator *step, const InputList *inputs,
                              SpecificationList *specifications) {
    unsigned typed_mask = 0;
    for (int index = 0; index < language->target.input_count; index++)
        typed_mask |= (unsigned)(language->target.input_types[index] == step->type) << index;
    for (unsigned mask = typed_mask; mask > 0; mask = (mask - 1) & typed_mask) {
        Specification specification = make_specification(language, step, mask);
        if (add_preprocessed_inputs(language, &specification, inputs))
            stack_push(*specifications, specification);
        else
            g_free(specification.inputs.items);
    }
}

SpecificationList derive_specifications(Language *language, const InputList *inputs) {
    SpecificationList specifications = {};
    Specification target = make_specification(language, nullptr, 0);
    for (size_t index = 0; index < inputs->count; index++)
        stack_push(target.inputs, inputs->items[index]);
    stack_push(specifications, target);
    for (size_t index = 0; index < language->operators.count; index++) {
        const Operator *op = language->operators.items[index];
        if (op->arity == 1 && op->type == op->argument_types[0] && !op->is_selector)
            add_preprocessing(language, op, inputs, &specifications);
    }
    return specifications;
}

void free_specifications(SpecificationList *specifications) {
    for (size_t index = 0; index < specifications->count; index++)
        g_free(specifications->items[index].inputs.items);
    g_free(specifications->items);
}

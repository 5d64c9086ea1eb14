#include "ilp/strategy/bottom_up/candidate.h"

#include "ilp/strategy/bottom_up/value.h"

static int read_values(const TermStore *store, Term list, Value *values) {
    int count = 0;
    for (Term item; term_list_pop(store, &list, &item);)
        values[count++] = item;
    return count;
}

static LabelledInput read_labelled_input(Language *language, Term term) {
    const TermStore *store = language->store;
    LabelledInput input = {.expectation = term_get_integer(term_get_argument(store, term, 1)),
                           .is_optional = term_get_integer(term_get_argument(store, term, 3))};
    read_values(store, term_get_argument(store, term, 0), input.inputs);
    Term answers = term_get_argument(store, term, 2);
    for (Term answer; term_list_pop(store, &answers, &answer);) {
        Value outputs[MAX_OPERATOR_ARITY];
        int count = read_values(store, answer, outputs);
        input.outputs = unite_values(language, input.outputs, make_tuple(language, count, outputs));
    }
    return input;
}

void read_labelled_inputs(Language *language, Term list, InputList *inputs) {
    for (Term item; term_list_pop(language->store, &list, &item);)
        stack_push(*inputs, read_labelled_input(language, item));
}

Term make_parameter_term(Language *language, int index) {
    return make_compound(language, "parameter", 1, (Term[]){term_make(TAG_INTEGER, index)});
}

Term make_call_term(Language *language, int output_index, int argument_count, const Term *arguments) {
    Term parts[] = {term_make(TAG_INTEGER, output_index), make_list(language, argument_count, arguments)};
    return make_compound(language, "helper", 2, parts);
}

Term make_rule_term(Language *language, bool is_helper, int parameter_count, Term conditions, Term outputs) {
    Term parts[] = {language->backend->make_atom(language->backend, is_helper ? "helper" : "target"),
                    term_make(TAG_INTEGER, parameter_count), conditions, outputs};
    return make_compound(language, "rule", G_N_ELEMENTS(parts), parts);
}

Term make_expression_term(Language *language, const Expression *expression, const Term *variables) {
    const Operator *op = expression->op;
    if (!op)
        return variables[expression->variable];
    Term arguments[MAX_OPERATOR_ARITY] = {0};
    for (int index = 0; index < op->arity; index++)
        arguments[index] = make_expression_term(language, expression->arguments[index], variables);
    switch (op->kind) {
    case OPERATOR_PREDICATE:
        bool is_choice =
            get_profile(language, op->predicate)->is_nondeterministic && op->predicate->output_count == 1;
        return make_compound(language, is_choice ? "choose" : "apply", 3,
                             (Term[]){term_make(TAG_INTEGER, op->predicate->index),
                                      term_make(TAG_INTEGER, op->output_index),
                                      make_list(language, op->arity, arguments)});
    case OPERATOR_EQUAL:
        return make_compound(language, "equal", 2, arguments);
    case OPERATOR_DEFINED:
        return arguments[0];
    case OPERATOR_RECURSION:
        return make_call_term(language, 0, op->arity, arguments);
    default:
        return language->backend->make_atom(language->backend, "true");
    }
}

/* Prolog answers verdict(IsSufficient, Counterexamples, ProbeInferences, InferencesSpent). */
Verdict submit_program(Language *language, Term rules) {
    Term reply = language->backend->submit(language->backend, rules), counterexample;
    if (!reply) {
        language->tick_limit = 0;
        return (Verdict){};
    }
    Verdict verdict = {.is_sufficient = term_get_integer(term_get_argument(language->store, reply, 0)),
                       .probe_inference_count =
                           term_get_integer(term_get_argument(language->store, reply, 2))};
    Term counterexamples = term_get_argument(language->store, reply, 1);
    if ((verdict.has_counterexample = term_list_pop(language->store, &counterexamples, &counterexample)))
        verdict.counterexample = read_labelled_input(language, counterexample);
    language->tick_count +=
        SUBMISSION_TICKS +
        INFERENCE_TICKS * (int64_t)term_get_integer(term_get_argument(language->store, reply, 3));
    return verdict;
}

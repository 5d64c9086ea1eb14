/* The inputs that the search may use, and the submission of a whole program to Prolog, which checks,
 * validates and measures it (metaphi_selection.pl). */
#ifndef METAPHI_ILP_STRATEGY_BOTTOM_UP_CANDIDATE_H
#define METAPHI_ILP_STRATEGY_BOTTOM_UP_CANDIDATE_H

#include "ilp/strategy/bottom_up/language.h"

typedef enum : uint8_t {
    EXPECT_ALL,   /* the answers are exactly `outputs` */
    EXPECT_SOME,  /* the answers include `outputs` */
    EXPECT_OTHER, /* the answers do not include `outputs` */
} Expectation;

typedef struct {
    Value inputs[MAX_OPERATOR_ARITY], outputs;
    Expectation expectation;
    bool is_optional; /* it lies outside the inferred precondition */
} LabelledInput;

typedef STACK_OF(LabelledInput) InputList;

/* Appends the items of `list`, each input(Inputs, Expectation, Answers, IsOptional). */
void read_labelled_inputs(Language *language, Term list, InputList *inputs);

/* The parts of a program as metaphi_flattening.pl reads them. A program is a list of rules. */
Term make_parameter_term(Language *language, int index);
Term make_call_term(Language *language, int output_index, int argument_count, const Term *arguments);
Term make_rule_term(Language *language, bool is_helper, int parameter_count, Term conditions, Term outputs);

/* Writes `expression` with `variables[v]` for its variable v. */
Term make_expression_term(Language *language, const Expression *expression, const Term *variables);

typedef struct {
    bool is_sufficient; /* it is the best program so far, and a much longer search is unlikely to pay */
    bool has_counterexample;
    LabelledInput counterexample;
    int64_t probe_inference_count; /* of the best program on the probe input */
} Verdict;

Verdict submit_program(Language *language, Term rules);

#endif

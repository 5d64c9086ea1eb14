/* A Backend that answers from a table of ground facts, and the Problem around it, so that the learner's core
 * can be tested without Prolog. */
#ifndef METAPHI_TESTS_ILP_FACT_BACKEND_H
#define METAPHI_TESTS_ILP_FACT_BACKEND_H

#include "ilp/model/problem.h"

constexpr int TARGET_SYMBOL = 0;
constexpr int FIRST_BACKGROUND_SYMBOL = 1;
constexpr int MAX_FACT_ARITY = 2;

typedef struct {
    int symbol;
    int arguments[MAX_FACT_ARITY];
    double resource_cost;
} Fact;

/* A call takes one inference, plus `inferences_per_fact` for each fact of its predicate that it has scanned.
 * `verify` measures the size of a program whose clauses come from modes and call only the background. */
typedef struct {
    Backend base;
    const Problem *problem;
    STACK_OF(Fact) facts;
    int inferences_per_fact;
    int call_count, batch_count, cut_off_count; /* `call_count` includes the calls in batches */
} FactBackend;

/* Returns a problem with one target and `background_count` memoised predicates, all of `arity`. Add the
 * examples and the templates or modes, and then call derive_problem_properties. */
Problem *fact_problem_new(int arity, int background_count, const Objective *objective);
void fact_problem_free(Problem *problem);

void add_fact(Problem *problem, Fact fact);

/* Adds a ground example of the target. The positives must be added first. */
void add_example(Problem *problem, int kind, const int *arguments);

static inline FactBackend *get_fact_backend(const Problem *problem) {
    return (FactBackend *)problem->backend;
}

static inline Term make_integer(int value) {
    return term_make(TAG_INTEGER, value);
}

#endif

#include "ilp/strategy/bottom_up/cover_search.h"

#include "ilp/strategy/bottom_up/clause_bodies.h"
#include "ilp/strategy/bottom_up/clause_cover.h"
#include "ilp/strategy/bottom_up/clause_guards.h"
#include "ilp/strategy/bottom_up/value.h"

/* The last entry serves for all later rounds, which differ only in their rows. */
static const CoverEffort EFFORTS[] = {
    {.term_size = 2,
     .guard_size = 2,
     .call_size = 2,
     .context_size = 2,
     .context_count = 6,
     .level_ticks = 2'000'000},
    {.term_size = 3,
     .guard_size = 3,
     .call_size = 3,
     .context_size = 3,
     .context_count = 8,
     .level_ticks = 5'000'000},
    {.term_size = 4,
     .guard_size = 4,
     .call_size = 5,
     .context_size = 4,
     .context_count = 10,
     .level_ticks = 10'000'000},
};

typedef struct {
    CoverProblem *problem;
    GuardedClause clauses[MAX_COVER_CLAUSES];
    int clause_count;
} CoverProgram;

static Term make_cover_rules(const CoverProgram *program) {
    Language *language = program->problem->language;
    const Specification *specification = program->problem->specification;
    int arity = specification->helper.arity;
    Term parameters[MAX_OPERATOR_ARITY], arguments[MAX_OPERATOR_ARITY], rules[MAX_COVER_CLAUSES + 1];
    for (int index = 0; index < arity; index++)
        parameters[index] = make_parameter_term(language, index);
    for (int index = 0; index < arity; index++)
        arguments[index] = make_expression_term(language, specification->entry_arguments[index], parameters);
    /* The value of a test is one more condition; any other is the output. */
    int output_count = specification->helper.type != TYPE_BOOLEAN;
    for (int number = 0; number <= program->clause_count; number++) {
        Term terms[MAX_CLAUSE_GUARDS + 1];
        int count = 0;
        const GuardedClause *clause = number > 0 ? &program->clauses[number - 1] : nullptr;
        for (; clause && count < clause->guard.count; count++)
            terms[count] = make_expression_term(language, clause->guard.tests[count], parameters);
        terms[count] = clause ? make_expression_term(language, clause->body.expression, parameters)
                              : make_call_term(language, 0, arity, arguments);
        rules[number] =
            make_rule_term(language, clause, arity, make_list(language, count + !output_count, terms),
                           make_list(language, output_count, &terms[count]));
    }
    return make_list(language, program->clause_count + 1, rules);
}

/* Appends the inputs of the calls that `clause` makes for `inputs`. */
static void append_call_inputs(Language *language, const GuardedClause *clause, const Value *inputs,
                               InputList *calls) {
    for (int call = 0; call < clause->body.call_count; call++) {
        const Expression *expression = clause->body.calls[call];
        LabelledInput input = {};
        bool is_made = true;
        for (int index = 0; is_made && index < clause->guard.count; index++)
            is_made = evaluate_expression(language, clause->guard.tests[index], inputs);
        for (int index = 0; is_made && index < expression->op->arity; index++) {
            input.inputs[index] = evaluate_expression(language, expression->arguments[index], inputs);
            is_made = input.inputs[index] && !is_set(language, input.inputs[index]);
        }
        if (is_made)
            stack_push(*calls, input);
    }
}

static void append_distinct_input(InputList *inputs, const LabelledInput *input) {
    for (size_t index = 0; index < inputs->count; index++)
        if (!memcmp(inputs->items[index].inputs, input->inputs, sizeof input->inputs))
            return;
    stack_push(*inputs, *input);
}

/* Follows the recursion from a counterexample to a call whose clauses are wrong even if their own calls are
 * right. */
static void trace_counterexample(const CoverProgram *program, const LabelledInput *counterexample,
                                 InputList *new_inputs) {
    Language *language = program->problem->language;
    const Specification *specification = program->problem->specification;
    InputList calls = {};
    LabelledInput input;
    if (map_to_helper_input(language, specification, counterexample, &input))
        stack_push(calls, input);
    for (size_t next = 0; next < MIN(calls.count, MAX_TRACED_CALLS); next++) {
        input = calls.items[next];
        Value outputs = UNDEFINED;
        for (const GuardedClause *clause = program->clauses;
             clause < program->clauses + program->clause_count; clause++) {
            outputs = unite_values(language, outputs, evaluate_clause(language, clause, input.inputs));
            append_call_inputs(language, clause, input.inputs, &calls);
        }
        if (label_helper_input(language, specification, &input) && outputs != input.outputs) {
            append_distinct_input(new_inputs, &input);
            break;
        }
    }
    g_free(calls.items);
}

static void submit_covers(CoverProblem *problem, const ClauseList *clauses, const GuardList *guards,
                          InputList *new_inputs) {
    CoverList covers = find_covers(problem, clauses);
    for (size_t index = 0;
         index < MIN(covers.count, MAX_SUBMITTED_COVERS) && !is_out_of_time(problem->language); index++) {
        CoverProgram program = {problem, .clause_count = covers.items[index].count};
        arrange_clauses(&covers.items[index], guards, program.clauses);
        Verdict verdict = submit_program(problem->language, make_cover_rules(&program));
        if (verdict.has_counterexample && new_inputs->count < MAX_NEW_INPUTS)
            trace_counterexample(&program, &verdict.counterexample, new_inputs);
    }
    g_free(covers.items);
}

static void append_refuting_inputs(const CoverProblem *problem, int *refutation_counts,
                                   InputList *new_inputs) {
    for (int count = 0; count < PROMOTED_INPUTS_PER_ROUND; count++) {
        int best = 0;
        for (int index = 1; index < problem->input_count; index++)
            if (refutation_counts[index] > refutation_counts[best])
                best = index;
        if (!refutation_counts[best])
            return;
        refutation_counts[best] = 0;
        LabelledInput input = {.outputs = problem->expected[best],
                               .is_optional = problem->optional_inputs >> best & 1};
        memcpy(input.inputs, problem->inputs[best].variables, sizeof input.inputs);
        append_distinct_input(new_inputs, &input);
    }
}

/* Moves the inputs that refuted something to the front of the specification's, and counts them in
 * *priority_count. */
static void run_round(Language *language, Specification *specification, size_t *priority_count,
                      CoverEffort effort, Random *random) {
    CoverProblem *problem = create_cover_problem(language, specification, *priority_count, effort, random);
    GuardList guards = enumerate_guards(problem);
    BodyList bodies = enumerate_bodies(problem);
    int refutation_counts[MAX_COVER_INPUTS] = {};
    ClauseList clauses = select_clauses(problem, &bodies, &guards, refutation_counts);
    InputList inputs = {};
    submit_covers(problem, &clauses, &guards, &inputs);
    append_refuting_inputs(problem, refutation_counts, &inputs);
    *priority_count += inputs.count;
    for (size_t index = 0; index < specification->inputs.count; index++)
        append_distinct_input(&inputs, &specification->inputs.items[index]);
    g_free(specification->inputs.items);
    specification->inputs = inputs;
    g_free(clauses.items);
    g_free(bodies.items);
    g_free(guards.items);
    free_cover_problem(problem);
}

void search_covers(Language *language, const InputList *inputs, int first_round, int last_round,
                   uint64_t seed) {
    if (language->target.output_count > 1 || inputs->count == 0)
        return;
    language->prolog_cost_factor = LARGE_INPUT_COST_FACTOR;
    SpecificationList specifications = derive_specifications(language, inputs);
    g_autofree size_t *priority_counts = g_new0(size_t, specifications.count);
    for (int round = first_round; round <= last_round; round++)
        for (size_t index = 0; index < specifications.count && !is_out_of_time(language); index++) {
            Random random = random_stream(random_derive(seed, round), index);
            /* After preprocessing, the helper should be simple. */
            int effort_index = MIN(round, (int)G_N_ELEMENTS(EFFORTS) - (index == 0 ? 1 : 2));
            run_round(language, &specifications.items[index], &priority_counts[index], EFFORTS[effort_index],
                      &random);
        }
    free_specifications(&specifications);
}

#include "ilp/fact_backend.h"

#include "harness/suite.h"
#include "ilp/model/problem_analysis.h"
#include "ilp/model/program.h"

constexpr int MAX_EXAMPLE_COUNT = 256;

/* Unifies `arguments`, which are integers and variables, with `fact`. `values` holds the value of each
 * variable, or NO_TERM. */
static bool match_fact(const Fact *fact, size_t arity, const Term *arguments, Term *values) {
    for (size_t position = 0; position < arity; position++) {
        Term argument = arguments[position], constant = make_integer(fact->arguments[position]);
        if (term_get_tag(argument) == TAG_VARIABLE) {
            Term *value = &values[term_get_index(argument)];
            argument = *value = *value ? *value : constant;
        }
        if (argument != constant)
            return false;
    }
    return true;
}

static CallStatus solve_call(Backend *base, const BackgroundCall *call, int64_t *inference_count) {
    FactBackend *backend = (FactBackend *)base;
    backend->call_count++;
    *inference_count = 1;
    for (size_t index = 0; index < backend->facts.count; index++) {
        const Fact *fact = &backend->facts.items[index];
        if (fact->symbol != call->stub)
            continue;
        if ((*inference_count += backend->inferences_per_fact) > call->limit)
            return CALL_LIMIT_REACHED;
        Term values[MAX_FACT_ARITY] = {};
        if (match_fact(fact, call->arity, call->arguments, values))
            call->answer(
                &(AnswerHeader){.inference_count = *inference_count, .resource_cost = fact->resource_cost},
                values, call->context);
    }
    return CALL_EXHAUSTED;
}

static size_t solve_calls(Backend *backend, const BackgroundCall *calls, size_t count, CallCost *costs) {
    ((FactBackend *)backend)->batch_count++;
    for (size_t index = 0; index < count; index++) {
        costs[index] = (CallCost){};
        if (solve_call(backend, &calls[index], &costs[index].inference_count) != CALL_EXHAUSTED)
            return index;
    }
    return count;
}

/* Returns true if the facts prove the body of `template` from `literal_index` on, given `values`. */
static bool prove_body(const FactBackend *backend, const Template *template, int literal_index,
                       const Term values[static MAX_VARIABLES]) {
    if (literal_index == template->literal_count)
        return true;
    const Literal *literal = &template->literals[literal_index];
    ck_assert(literal->kind == CALLEE_SYMBOL && literal->callee != TARGET_SYMBOL);
    for (size_t index = 0; index < backend->facts.count; index++) {
        const Fact *fact = &backend->facts.items[index];
        Term extended[MAX_VARIABLES];
        memcpy(extended, values, sizeof extended);
        if (fact->symbol == literal->callee &&
            match_fact(fact, literal->arity, literal->arguments, extended) &&
            prove_body(backend, template, literal_index + 1, extended))
            return true;
    }
    return false;
}

static bool prove_example(const FactBackend *backend, const Program *program, const Example *example) {
    Term values[MAX_VARIABLES] = {};
    memcpy(values, example->arguments, example->arity * sizeof(Term));
    for (int index = 0; index < program->clause_count; index++)
        if (prove_body(backend, program->clauses[index].template, 0, values))
            return true;
    return false;
}

static Verification verify_program(Backend *base, const Program *program, bool, int64_t, double *) {
    const FactBackend *backend = (FactBackend *)base;
    const Problem *problem = backend->problem;
    ck_assert(problem->modes && problem->objective.is_size);
    int error_count = 0;
    for (int index = 0; index < problem->example_count; index++)
        error_count += prove_example(backend, program, &problem->examples[index]) !=
                       example_is_positive(&problem->examples[index]);
    if (error_count && !problem->is_noisy)
        return (Verification){.status = VERIFIED_INCONSISTENT};
    int length = program_get_size(program) + error_count;
    return (Verification){VERIFIED_CONSISTENT, problem->is_noisy ? length : 0, .cost = length};
}

static int64_t count_received_cells(Backend *) {
    return 0;
}

static void report_cut_off(Backend *backend, int, Term) {
    ((FactBackend *)backend)->cut_off_count++;
}

static GBytes *pack_program(Backend *, const Program *) {
    return g_bytes_new_static("", 0);
}

static bool is_halted(Backend *) {
    return false;
}

static void set_deadline(Backend *, double) {}

Problem *fact_problem_new(int arity, int background_count, const Objective *objective) {
    ck_assert_int_le(arity, MAX_FACT_ARITY);
    Problem *problem = g_new(Problem, 1);
    FactBackend *backend = g_new(FactBackend, 1);
    /* The other operations serve workers, validation, garbage collection and recursive background. */
    *backend = (FactBackend){{.solve = solve_call,
                              .solve_batch = solve_calls,
                              .count_received_cells = count_received_cells,
                              .report_cut_off = report_cut_off,
                              .verify = verify_program,
                              .pack_program = pack_program,
                              .is_halted = is_halted,
                              .set_deadline = set_deadline},
                             .problem = problem};
    uint32_t atom_count = 0;
    *problem = (Problem){.backend = &backend->base,
                         .store = term_store_new(),
                         .symbol_count = FIRST_BACKGROUND_SYMBOL + background_count,
                         .target_count = 1,
                         .head_count = 1,
                         .objective = *objective};
    problem->empty_list = term_make(TAG_ATOM, ++atom_count);
    problem->call_name = term_make(TAG_ATOM, ++atom_count);
    problem->examples = problem_allocate(problem, Example, MAX_EXAMPLE_COUNT);
    problem->symbols = problem_allocate(problem, Symbol, problem->symbol_count);
    for (int symbol = 0; symbol < problem->symbol_count; symbol++) {
        bool is_background = symbol != TARGET_SYMBOL;
        problem->symbols[symbol] = (Symbol){.name = term_make(TAG_ATOM, ++atom_count),
                                            .arity = arity,
                                            .stub = is_background ? symbol : -1,
                                            .candidate = is_background,
                                            .is_memoised = true,
                                            .min_inferences = 1,
                                            .is_counted = true,
                                            .pure = true};
    }
    return problem;
}

void fact_problem_free(Problem *problem) {
    FactBackend *backend = get_fact_backend(problem);
    TermStore *store = problem->store;
    problem_free(problem);
    term_store_free(store);
    g_free(backend->facts.items);
    g_free(backend);
}

void add_fact(Problem *problem, Fact fact) {
    stack_push(get_fact_backend(problem)->facts, fact);
}

void add_example(Problem *problem, int kind, const int *arguments) {
    ck_assert_int_lt(problem->example_count, MAX_EXAMPLE_COUNT);
    int arity = problem->symbols[TARGET_SYMBOL].arity;
    Term *terms = problem_allocate(problem, Term, arity);
    for (int position = 0; position < arity; position++)
        terms[position] = make_integer(arguments[position]);
    problem->examples[problem->example_count++] = (Example){
        .kind = kind, .symbol = TARGET_SYMBOL, .arity = arity, .arguments = terms, .is_costed = true};
}

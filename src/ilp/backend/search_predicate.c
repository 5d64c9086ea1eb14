#include "ilp/backend/search_predicate.h"

#include "ilp/backend/bottom_up/job_predicate.h"
#include "ilp/backend/install.h"
#include "ilp/backend/problem_reader.h"
#include "ilp/backend/prolog_backend.h"
#include "ilp/solver/mpi_pool.h"
#include "ilp/solver/process_pool.h"
#include "ilp/space/pruning_rule.h"
#include "support/process/interrupt.h"

#include <unistd.h>

/* The remaining time differs between MPI ranks, whose descriptions must be equal, so it is passed apart. */
static double next_timeout_seconds;

static Term set_search_timeout(Bridge *bridge, Term seconds, void *) {
    next_timeout_seconds = bridge_get_number(bridge, seconds);
    return seconds;
}

static Settings read_settings(Bridge *bridge, Term description, const Observer *observer) {
#define SETTING(key) bridge_get_number(bridge, bridge_get_field(bridge, description, key))
    Settings settings = {.max_size = (int)SETTING("max_clauses"),
                         .inference_limit = (int64_t)SETTING("limit"),
                         .is_limit_given = SETTING("limit_given"),
                         .timeout_seconds = next_timeout_seconds,
                         .max_ticks = (int64_t)SETTING("max_ticks"),
                         .job_count = (int)SETTING("jobs"),
                         .memory_bytes = (size_t)SETTING("memory"),
                         .solution_count = (size_t)SETTING("solution_count"),
                         .keeps_redundant = SETTING("exhaustive"),
                         .is_validated = SETTING("validated"),
                         .observer = observer && !SETTING("quiet") ? *observer : (Observer){0}};
#undef SETTING
    if (!settings.job_count)
        settings.job_count = (int)g_get_num_processors();
    if (!settings.memory_bytes)
        settings.memory_bytes =
            MIN((size_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 4, (size_t)4 << 30);
    return settings;
}

static void add_field(Bridge *bridge, Term *list, const char *key, Term value) {
    Term pair = bridge_make_compound(bridge, "-", 2, (Term[]){bridge_make_atom(bridge, key), value});
    *list = term_make_pair(bridge_get_store(bridge), FUNCTOR_LIST, pair, *list);
}

static Term encode_numbers(Bridge *bridge, size_t count, const double *numbers) {
    g_autofree Term *terms = g_new(Term, count + 1);
    for (size_t index = 0; index < count; index++)
        terms[index] = bridge_make_number(bridge, numbers[index]);
    return bridge_make_list(bridge, count, terms);
}

/* [Name, Description, Count] for each counter */
static Term encode_counters(Bridge *bridge, const Counters *counters) {
    Term terms[] = {
#define COUNTER(name, description)                                                                           \
    bridge_make_list(bridge, 3,                                                                              \
                     (Term[]){bridge_make_atom(bridge, #name), bridge_make_atom(bridge, description),        \
                              bridge_make_number(bridge, (double)counters->name)}),
        SEARCH_COUNTERS(COUNTER)
#undef COUNTER
    };
    return bridge_make_list(bridge, G_N_ELEMENTS(terms), terms);
}

/* [Stub, Calls, Inferences, Errors, CutOff, Seconds] for each symbol */
static Term encode_usage(Bridge *bridge, const MemoTable *memo) {
    const Problem *problem = memo->problem;
    g_autofree Term *terms = g_new(Term, problem->symbol_count);
    for (int symbol = 0; symbol < problem->symbol_count; symbol++) {
        const PredicateUsage *usage = &memo->usage[symbol];
        terms[symbol] = encode_numbers(bridge, 6,
                                       (double[]){problem->symbols[symbol].stub, (double)usage->calls,
                                                  (double)usage->inferences, (double)usage->errors,
                                                  (double)usage->cut_off_count, usage->seconds});
    }
    return bridge_make_list(bridge, problem->symbol_count, terms);
}

/* [CpuSeconds, Parent] for each subproblem */
static Term encode_subproblem_times(Bridge *bridge, const GArray *times) {
    g_autofree Term *terms = g_new(Term, times->len + 1);
    for (guint index = 0; index < times->len; index++) {
        SubproblemTime time = g_array_index(times, SubproblemTime, index);
        terms[index] = encode_numbers(bridge, 2, (double[]){time.cpu_seconds, time.parent});
    }
    return bridge_make_list(bridge, times->len, terms);
}

static Term encode_result(Bridge *bridge, Solver *solver, OptimalityBound proved) {
    SearchContext *context = solver->context;
    const Solution *best = pareto_front_get_best(&context->front);
    bool is_planned = best && !best->is_tabled && !is_interrupt_pending() &&
                      cost_bounds_finish(&context->bounds, best->score.cost, context->limit.maximum);
    Term empty = context->problem->empty_list, result = empty, exception = bridge_take_exception(bridge);
    double now = get_monotonic_seconds();
    add_field(bridge, &result, "exception", exception ? bridge_make_list(bridge, 1, &exception) : empty);
    add_field(bridge, &result, "solutions", encode_solutions(bridge, context->front.solutions));
    add_field(bridge, &result, "history", encode_solutions(bridge, context->history));
    add_field(bridge, &result, "top_k", encode_solutions(bridge, context->front.top_k));
    add_field(bridge, &result, "max_clauses", bridge_make_number(bridge, proved.max_size));
    add_field(bridge, &result, "searched_up_to", bridge_make_number(bridge, proved.searched_up_to));
    add_field(bridge, &result, "limit", bridge_make_number(bridge, (double)proved.inference_limit));
    add_field(bridge, &result, "cut_off_limit", bridge_make_number(bridge, (double)proved.cut_off_limit));
    add_field(bridge, &result, "lower_bound",
              bridge_make_number(bridge, get_program_lower_bound(&context->bounds)));
    add_field(bridge, &result, "planned", bridge_make_atom(bridge, is_planned ? "true" : "false"));
    add_field(bridge, &result, "stopped", bridge_make_number(bridge, context->budget.is_stopped));
    add_field(bridge, &result, "interrupted",
              bridge_make_atom(bridge, is_interrupt_pending() ? "true" : "false"));
    add_field(bridge, &result, "any_proof", bridge_make_number(bridge, solver->partial.has_any_proof));
    add_field(bridge, &result, "partial",
              solver->partial.program ? bridge_unpack(bridge, solver->partial.program) : empty);
    add_field(bridge, &result, "counters", encode_counters(bridge, &context->counters));
    add_field(bridge, &result, "usage", encode_usage(bridge, &context->memo));
    add_field(bridge, &result, "subproblems", encode_subproblem_times(bridge, solver->subproblem_times));
    add_field(bridge, &result, "seconds", bridge_make_number(bridge, now - context->budget.start_seconds));
    add_field(bridge, &result, "seconds_left",
              bridge_make_number(bridge, MIN(context->budget.deadline_seconds - now, 1e9)));
    return result;
}

static OptimalityBound run_metaopt_on_cores(Solver *solver) {
    WorkerPool *workers = solver->context->settings.job_count > 1 ? process_pool_new(solver) : nullptr;
    if (workers)
        solver_set_workers(solver, workers);
    OptimalityBound proved = run_metaopt(solver);
    g_clear_pointer(&workers, process_pool_free);
    return proved;
}

static Term run_search(Bridge *bridge, Term description, void *context) {
    const Observer *observer = context;
    Problem *problem = problem_read(bridge, description);
    Term result = NO_TERM;
    if (!bridge_has_exception(bridge)) {
        Solver *solver = solver_new(problem, read_settings(bridge, description, observer));
        MpiPool *ranks = observer ? observer->ranks : nullptr;
        result = encode_result(bridge, solver,
                               ranks ? run_metaopt_on_ranks(ranks, solver) : run_metaopt_on_cores(solver));
        solver_free(solver);
    }
    problem_free(problem);
    return result;
}

static Term list_pruning_rules(Bridge *bridge, Term, void *) {
    Term switches[] = {
#define PRUNING_SWITCH(constant, name) bridge_make_atom(bridge, #name),
#define OPTION(name, value)
#include "ilp/model/options.def"
#undef OPTION
#undef PRUNING_SWITCH
    };
    Term names = bridge_make_list(bridge, PRUNING_SWITCH_COUNT, switches);
    for (const PruningRule *const *rule = PRUNING_RULES; *rule; rule++)
        names = term_make_pair(bridge_get_store(bridge), FUNCTOR_LIST,
                               bridge_make_atom(bridge, (*rule)->name), names);
    return names;
}

/* Name-BackendCost for each objective */
static Term list_objectives(Bridge *bridge, Term, void *) {
    Term pairs = bridge_make_list(bridge, 0, nullptr);
    for (const Objective *const *objective = OBJECTIVES; *objective; objective++)
        add_field(bridge, &pairs, (*objective)->name, bridge_make_atom(bridge, (*objective)->backend_cost));
    return pairs;
}

/* [Clauses, Cost, Seconds] of a program that the bottom-up strategy has found. */
static Term announce_program(Bridge *bridge, Term numbers, void *context) {
    const Observer *observer = context;
    double values[3];
    Term item, rest = numbers;
    for (size_t index = 0; index < G_N_ELEMENTS(values); index++)
        values[index] =
            term_list_pop(bridge_get_store(bridge), &rest, &item) ? bridge_get_number(bridge, item) : 0;
    if (observer && observer->improved)
        observer->improved(&(Improvement){(int)values[0], values[1], values[2]}, observer->context);
    return numbers;
}

void learner_install(Observer *observer) {
    bridge_define_predicate("announce_program", announce_program, observer);
    bridge_define_predicate("run_bottom_up_jobs", run_bottom_up_jobs, nullptr);
    bridge_define_predicate("pruning_rules", list_pruning_rules, nullptr);
    bridge_define_predicate("objectives", list_objectives, nullptr);
    bridge_define_predicate("set_search_timeout", set_search_timeout, nullptr);
    bridge_define_predicate("search", run_search, observer);
}

void learner_install_quietly(void) {
    learner_install(nullptr);
}

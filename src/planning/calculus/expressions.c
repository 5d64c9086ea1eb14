#include "planning/calculus/expressions.h"

#include "planning/calculus/compiled_clauses.h"
#include "planning/calculus/process_table.h"

#include <math.h>

/* About 3 GB of operands. Beyond this limit the search stops as if its budget were exhausted. */
constexpr int MAX_OPERANDS = 30000000;

/* Unary functors that C destructures. Those that start with $ are built, and already validated, by Prolog. */
typedef enum {
    FUNCTOR_KIND_MIN,
    FUNCTOR_KIND_MAX,
    FUNCTOR_KIND_SEQ,
    FUNCTOR_KIND_CHECKED_SEQ,
    FUNCTOR_KIND_CHECKED_PAR,
    FUNCTOR_KIND_CHECKED_CHOICE, /* of Weight-Process pairs */
    FUNCTOR_KIND_STEP,           /* step(Label, Cost, Steps): an action with a context-dependent cost */
    FUNCTOR_KIND_ACTION,         /* only in answers from Prolog; wraps Cost-Steps */
    FUNCTOR_KIND_CALL,           /* only in answers from Prolog */
    FUNCTOR_KIND_OTHER,
} FunctorKind;

static const char *const functor_names[] = {"min",     "max",   "seq",     "$seq", "$par",
                                            "$choice", "$step", "$action", "$call"};

static const ProcessKind process_kinds[] = {PROCESS_MIN,      PROCESS_MAX,      PROCESS_SEQUENCE,
                                            PROCESS_SEQUENCE, PROCESS_PARALLEL, PROCESS_CHOICE};

typedef enum { PREDICATE_DEF, PREDICATE_ESTIMATE, PREDICATE_ACTION, PREDICATE_COUNT } UserPredicate;

static const char *const predicate_names[] = {"def", "estimate", "action"};

/* Cached information on all terms with one functor. */
typedef struct {
    FunctorKind functor_kind;
    bool always_call;    /* every such term is a call */
    bool seen_as_action; /* some such term was an action */
    bool compiled[PREDICATE_COUNT];
    SimpleClauses *clauses[PREDICATE_COUNT];
} FunctorInfo;

/* The label of a call or an action points to its ProcessKey. */
struct ExpressionSpace {
    ProcessSpace space;
    Bridge *bridge;
    TermStore *terms;
    Term nil, halted, always, internal;
    STACK_OF(FunctorInfo) functor_infos; /* by functor */
    ProcessTable process_table;
    CompiledClauseCache *clause_cache;
    Process *start;
    size_t operand_count;
    uint64_t *query_count;
};

/* Returns NO_TERM if the query was interrupted or raised an error, which the bridge propagates. */
static Term query_prolog(ExpressionSpace *expressions, const char *predicate, Term get_argument) {
    ++*expressions->query_count;
    Term answer = bridge_call(expressions->bridge, "metaphi_calculus", predicate, get_argument);
    if (!answer && !expressions->space.error)
        fail(&expressions->space.error, "metaphi_calculus:%s/2 failed unexpectedly", predicate);
    expressions->space.halted |= answer == expressions->halted;
    return answer == expressions->halted ? NO_TERM : answer;
}

static FunctorKind get_functor_kind(const ExpressionSpace *expressions, Term term) {
    uint32_t functor =
        term_is_compound(term) ? term_get_cell(expressions->terms, term)->functor : FUNCTOR_FREE;
    return functor < expressions->functor_infos.count ? expressions->functor_infos.items[functor].functor_kind
                                                      : FUNCTOR_KIND_OTHER;
}

static Term query_prolog_callback(const char *predicate, Term get_argument, void *expressions) {
    return query_prolog(expressions, predicate, get_argument);
}

static Term get_argument(const ExpressionSpace *expressions, Term term, size_t position) {
    return term_get_argument(expressions->terms, term, position);
}

static double get_numeric_argument(ExpressionSpace *expressions, Term term, size_t position) {
    return bridge_get_number(expressions->bridge, get_argument(expressions, term, position));
}

static Term process_to_term(ExpressionSpace *expressions, const Process *process) {
    return process_table_build_term(&expressions->process_table, (const ProcessKey *)process->label);
}

/* The result is valid until the next call of this function. */
static inline FunctorInfo *get_functor_info(ExpressionSpace *expressions, uint32_t functor) {
    while (expressions->functor_infos.count <= functor)
        stack_push(expressions->functor_infos, (FunctorInfo){.functor_kind = FUNCTOR_KIND_OTHER});
    return &expressions->functor_infos.items[functor];
}

/* Returns false if the query must be run in Prolog instead. */
static bool try_compiled_clauses(ExpressionSpace *expressions, UserPredicate predicate, const ProcessKey *key,
                                 size_t max_answers, const ClauseAnswer **answers, size_t *count) {
    if (key->functor == FUNCTOR_FREE || key->nonground)
        return false;
    FunctorInfo *info = get_functor_info(expressions, key->functor);
    if (!info->compiled[predicate]) {
        info->compiled[predicate] = true;
        info->clauses[predicate] =
            clause_cache_get_clauses(expressions->clause_cache, predicate_names[predicate],
                                     process_table_build_term(&expressions->process_table, key));
    }
    return info->clauses[predicate] &&
           run_simple_clauses(info->clauses[predicate], key->arguments, max_answers, answers, count);
}

/* Sets *cost to the first answer, or to `default_cost` if there is none. Returns false if Prolog must run the
 * query: several answers of action/2 form a cost choice, and a cost that is not a number in range must be
 * evaluated or reported. */
static bool try_compiled_cost(ExpressionSpace *expressions, UserPredicate predicate, const ProcessKey *key,
                              double default_cost, double *cost) {
    const ClauseAnswer *answers;
    size_t count;
    if (!try_compiled_clauses(expressions, predicate, key, predicate == PREDICATE_ACTION ? 2 : 1, &answers,
                              &count) ||
        count > 1)
        return false;
    *cost =
        count ? bridge_get_number(expressions->bridge,
                                  instantiate_pattern(expressions->terms, answers->pattern, answers->values))
              : default_cost;
    return !count || fabs(*cost) < 1e15;
}

static Process *make_action(ExpressionSpace *expressions, const ProcessKey *key, double cost, double steps) {
    expressions->space.has_negative_costs |= cost < 0;
    return action_new(&expressions->space, (uintptr_t)key, cost, (uint32_t)steps);
}

static Process *register_action(ExpressionSpace *expressions, ProcessKey *key, double cost, double steps) {
    key->process = make_action(expressions, key, cost, steps);
    key->process->observable = true;
    return key->process;
}

static Process *register_call(ExpressionSpace *expressions, ProcessKey *key, bool use_estimate) {
    double estimate = 0;
    if (use_estimate && expressions->space.has_estimates &&
        !try_compiled_cost(expressions, PREDICATE_ESTIMATE, key, 0, &estimate)) {
        Term answer = query_prolog(expressions, "get_estimate",
                                   process_table_build_term(&expressions->process_table, key));
        estimate = answer ? bridge_get_number(expressions->bridge, answer) : 0;
    }
    return key->process = &call_new(&expressions->space, (uintptr_t)key, estimate)->process;
}

static Process *make_blocked_process(ExpressionSpace *expressions) {
    return process_new(&expressions->space, PROCESS_MIN, 0);
}

static Process *convert_term(ExpressionSpace *expressions, Term term, const Term *values, int depth);

static Process *interpret_in_prolog(ExpressionSpace *expressions, ProcessKey *key, int depth) {
    Term answer = query_prolog(expressions, "interpret_process",
                               process_table_build_term(&expressions->process_table, key));
    FunctorKind functor_kind = get_functor_kind(expressions, answer);
    if (functor_kind != FUNCTOR_KIND_CALL && functor_kind != FUNCTOR_KIND_ACTION)
        return answer ? convert_term(expressions, answer, nullptr, depth) : make_blocked_process(expressions);
    Term detail = get_argument(expressions, answer, 0);
    if (key->functor != FUNCTOR_FREE) {
        get_functor_info(expressions, key->functor)->always_call |= detail == expressions->always;
        get_functor_info(expressions, key->functor)->seen_as_action |= functor_kind == FUNCTOR_KIND_ACTION;
    }
    return functor_kind == FUNCTOR_KIND_CALL
               ? register_call(expressions, key, detail != expressions->internal)
               : register_action(expressions, key, get_numeric_argument(expressions, detail, 0),
                                 get_numeric_argument(expressions, detail, 1));
}

static Process *resolve_key(ExpressionSpace *expressions, ProcessKey *key, int depth) {
    double cost;
    if (key->process)
        return key->process;
    if (expressions->space.halted)
        return make_blocked_process(expressions);
    const FunctorInfo *info = get_functor_info(expressions, key->functor);
    if (info->always_call)
        return register_call(expressions, key, true);
    if (info->seen_as_action && try_compiled_cost(expressions, PREDICATE_ACTION, key, INFINITY, &cost))
        return register_action(expressions, key, cost, 1);
    return interpret_in_prolog(expressions, key, depth);
}

/* Returns the length of `list`, or -1 if it is not a proper list. */
static int64_t count_operands(const ExpressionSpace *expressions, Term list) {
    int64_t count = 0;
    for (; term_is_compound(list) && term_get_cell(expressions->terms, list)->functor == FUNCTOR_LIST;
         count++)
        list = term_get_cell(expressions->terms, list)->rest;
    return list == expressions->nil ? count : -1;
}

static Process *convert_operator(ExpressionSpace *expressions, FunctorKind functor_kind, Term list,
                                 uint32_t count, const Term *values, int depth) {
    /* An empty max is ⊥, like an empty min. */
    Process *process = process_new(
        &expressions->space,
        functor_kind == FUNCTOR_KIND_MAX && !count ? PROCESS_MIN : process_kinds[functor_kind], count);
    expressions->operand_count += count;
    bool weighted = functor_kind == FUNCTOR_KIND_CHECKED_CHOICE;
    for (uint32_t index = 0; index < count; index++) {
        Cell cell = *term_get_cell(expressions->terms, list);
        Process *operand = convert_term(
            expressions, weighted ? get_argument(expressions, cell.first, 1) : cell.first, values, depth + 1);
        process_set_operand(process, index, operand,
                            weighted ? get_numeric_argument(expressions, cell.first, 0) : 1);
        list = cell.rest;
    }
    return process;
}

static Process *convert_step(ExpressionSpace *expressions, Term step) {
    Term label = get_argument(expressions, step, 0);
    return make_action(
        expressions,
        label == expressions->nil ? nullptr
                                  : process_table_intern(&expressions->process_table, label, nullptr),
        get_numeric_argument(expressions, step, 1), get_numeric_argument(expressions, step, 2));
}

/* Converts `term` to a process. If `values` is not nullptr, `term` is a clause pattern and `values` binds its
 * variables. On failure, returns a placeholder and sets the space's `error` or `halted`. */
static Process *convert_term(ExpressionSpace *expressions, Term term, const Term *values, int depth) {
    if (depth > MAX_PROCESS_NESTING) {
        query_prolog(expressions, "throw_nesting_error",
                     bridge_make_number(expressions->bridge, MAX_PROCESS_NESTING));
        return make_blocked_process(expressions);
    }
    FunctorKind functor_kind = get_functor_kind(expressions, term);
    if (functor_kind == FUNCTOR_KIND_OTHER && !(values && term_get_tag(term) == TAG_VARIABLE))
        return resolve_key(expressions, process_table_intern(&expressions->process_table, term, values),
                           depth);
    Term list =
        functor_kind <= FUNCTOR_KIND_CHECKED_CHOICE ? term_get_cell(expressions->terms, term)->rest : NO_TERM;
    int64_t count = count_operands(expressions, list);
    if (values && (count < 0 || functor_kind > FUNCTOR_KIND_SEQ))
        return convert_term(expressions, instantiate_pattern(expressions->terms, term, values), nullptr,
                            depth);
    /* A sequence whose operands may share variables must be unfolded by Prolog. */
    if (count >= 0 && (values || functor_kind != FUNCTOR_KIND_SEQ || !term_is_nonground(term)))
        return convert_operator(expressions, functor_kind, list, count, values, depth);
    return functor_kind == FUNCTOR_KIND_STEP
               ? convert_step(expressions, get_argument(expressions, term, 0))
               : resolve_key(expressions, process_table_intern(&expressions->process_table, term, nullptr),
                             depth);
}

/* Several definitions of a call are a cost choice among them. */
static Process *build_call_body(ExpressionSpace *expressions, const ProcessKey *call) {
    const ClauseAnswer *answers;
    size_t count;
    if (!get_functor_info(expressions, call->functor)->always_call ||
        !try_compiled_clauses(expressions, PREDICATE_DEF, call, SIZE_MAX, &answers, &count)) {
        Term body = query_prolog(expressions, "expand_call",
                                 process_table_build_term(&expressions->process_table, call));
        return body ? convert_term(expressions, body, nullptr, 0) : nullptr;
    }
    if (count == 1)
        return convert_term(expressions, answers->pattern, answers->values, 0);
    Process *choice = process_new(&expressions->space, PROCESS_MIN, count);
    expressions->operand_count += count;
    for (size_t index = 0; index < count; index++)
        process_set_operand(choice, index,
                            convert_term(expressions, answers[index].pattern, answers[index].values, 1), 1);
    return choice;
}

static Process *expand_call(ProcessSpace *space, ProcessCall *call) {
    ExpressionSpace *expressions = (ExpressionSpace *)space;
    space->halted |= expressions->operand_count > MAX_OPERANDS;
    Process *body =
        space->halted ? nullptr : build_call_body(expressions, (const ProcessKey *)call->process.label);
    return space->halted || space->error ? nullptr : body;
}

static char *format_process(ProcessSpace *space, const Process *process) {
    ExpressionSpace *expressions = (ExpressionSpace *)space;
    Term text = query_prolog(expressions, "format_process", process_to_term(expressions, process));
    return text ? bridge_get_atom_text(expressions->bridge, text) : g_strdup("?");
}

static double observe_cost(ProcessSpace *space, const Process *action) {
    ExpressionSpace *expressions = (ExpressionSpace *)space;
    Term cost = action->observable && action->steps
                    ? query_prolog(expressions, "observe_cost", process_to_term(expressions, action))
                    : NO_TERM;
    return cost && cost != expressions->nil ? bridge_get_number(expressions->bridge, cost) : action->cost;
}

static double apply_cost_rule(ProcessSpace *space, ProcessKind kind, const ProcessOperand *operand_count,
                              uint32_t count) {
    ExpressionSpace *expressions = (ExpressionSpace *)space;
    Bridge *bridge = expressions->bridge;
    g_autofree Term *items = g_new(Term, count);
    for (uint32_t index = 0; index < count; index++) {
        Term pair[] = {bridge_make_number(bridge, operand_count[index].weight),
                       bridge_make_number(bridge, operand_count[index].cost)};
        items[index] = kind == PROCESS_CHOICE ? bridge_make_compound(bridge, "-", 2, pair) : pair[1];
    }
    const char *operator = kind == PROCESS_CHOICE ? "choice" : kind == PROCESS_SEQUENCE ? "seq" : "par";
    Term costs = bridge_make_list(bridge, count, items);
    Term cost =
        query_prolog(expressions, "apply_cost_rule", bridge_make_compound(bridge, operator, 1, &costs));
    return cost ? bridge_get_number(bridge, cost) : INFINITY;
}

static bool get_boolean_option(Bridge *bridge, Term problem, const char *option) {
    return bridge_get_field(bridge, problem, option) == bridge_make_atom(bridge, "true");
}

ExpressionSpace *expression_space_new(Bridge *bridge, Term problem, uint64_t *query_count) {
    ExpressionSpace *expressions = g_new(ExpressionSpace, 1);
    *expressions = (ExpressionSpace){
        {expand_call, format_process,
         get_boolean_option(bridge, problem, "has_observations") ? observe_cost : nullptr, apply_cost_rule,
         .custom_cost_rules = get_boolean_option(bridge, problem, "custom_seq") << PROCESS_SEQUENCE |
                              get_boolean_option(bridge, problem, "custom_par") << PROCESS_PARALLEL |
                              get_boolean_option(bridge, problem, "custom_choice") << PROCESS_CHOICE,
         .parallel_sums = get_boolean_option(bridge, problem, "par_sums"),
         .has_estimates = get_boolean_option(bridge, problem, "has_estimates"),
         .may_have_negative_costs = get_boolean_option(bridge, problem, "may_have_negative_costs"),
         .has_negative_costs = get_boolean_option(bridge, problem, "has_negative_costs")},
        bridge,
        bridge_get_store(bridge),
        .nil = bridge_make_list(bridge, 0, nullptr),
        .halted = bridge_make_atom(bridge, "$halted"),
        .always = bridge_make_atom(bridge, "always"),
        .internal = bridge_make_atom(bridge, "internal"),
        .process_table = {bridge_get_store(bridge), &expressions->space.arena},
        .clause_cache = clause_cache_new(bridge, query_prolog_callback, expressions),
        .query_count = query_count};
    for (FunctorKind functor_kind = 0; functor_kind < FUNCTOR_KIND_OTHER; functor_kind++) {
        Term sample = bridge_make_compound(bridge, functor_names[functor_kind], 1, &expressions->nil);
        get_functor_info(expressions, term_get_cell(expressions->terms, sample)->functor)->functor_kind =
            functor_kind;
    }
    expressions->start = convert_term(expressions, bridge_get_field(bridge, problem, "start"), nullptr, 0);
    return expressions;
}

void expression_space_free(ExpressionSpace *expressions) {
    arena_clear(&expressions->space.arena);
    process_table_clear(&expressions->process_table);
    clause_cache_free(expressions->clause_cache);
    g_free(expressions->functor_infos.items);
    g_clear_error(&expressions->space.error);
    g_free(expressions);
}

ProcessSpace *expression_space_get_base(ExpressionSpace *expressions) {
    return &expressions->space;
}

Process *expression_space_get_start(const ExpressionSpace *expressions) {
    return expressions->start;
}

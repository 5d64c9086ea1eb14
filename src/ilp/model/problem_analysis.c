#include "ilp/model/problem_analysis.h"

#include "ilp/model/modes.h"
#include "ilp/model/state_threading.h"

#include <assert.h>

static bool has_plain_head(const Template *template) {
    for (int position = 0; position < template->arity; position++)
        if (template->arguments[position] != term_make_variable(position))
            return false;
    for (int metavariable = 0; metavariable < template->metavariable_count; metavariable++)
        if (template->metavariables[metavariable].variable >= 0 &&
            template->metavariables[metavariable].variable < template->arity)
            return false;
    return true;
}

static void analyse_template(const Problem *problem, Template *template) {
    uint64_t used_later = 0;
    for (int index = template->literal_count - 1; index >= 0; index--) {
        Literal *literal = &template->literals[index];
        literal->used_later = used_later;
        used_later |= collect_variables(problem->store, literal->arity, literal->arguments);
        if (literal->kind == CALLEE_VARIABLE)
            used_later |= collect_variables(problem->store, 1, (Term[]){term_make_variable(literal->callee)});
        template->is_recursive |= literal->kind == CALLEE_METAVARIABLE
                                      ? template->metavariables[literal->callee].kind == METAVARIABLE_OWN_HEAD
                                      : literal->kind == CALLEE_SYMBOL && literal->callee == template->head;
    }
    for (const Literal *literal = template->literals; literal < template->literals + template->literal_count;
         literal++)
        if (literal->kind == CALLEE_METAVARIABLE && template->metavariables[literal->callee].variable < 0)
            template->metavariables[literal->callee].arity = literal->arity;
    template->has_plain_head_arguments = has_plain_head(template);
}

static bool is_single_metavariable_call(const Template *template) {
    return template->literal_count == 1 && template->literals->kind == CALLEE_METAVARIABLE &&
           !template->is_recursive && template->has_plain_head_arguments && !template->needs_check;
}

/* Returns true if `one` and `other` differ only in the ground arguments of their only literal, as the
 * instances of a metarule whose guard enumerates constants do. */
static bool are_variants(const Template *one, const Template *other) {
    if (!is_single_metavariable_call(one) || !is_single_metavariable_call(other) ||
        one->head != other->head || one->arity != other->arity ||
        memcmp(one->metavariables, other->metavariables, sizeof one->metavariables) != 0 ||
        one->literals->callee != other->literals->callee || one->literals->arity != other->literals->arity)
        return false;
    for (int position = 0; position < one->literals->arity; position++) {
        Term argument = one->literals->arguments[position],
             counterpart = other->literals->arguments[position];
        if (argument != counterpart && (term_is_nonground(argument) || term_is_nonground(counterpart)))
            return false;
    }
    return true;
}

static void analyse_templates(Problem *problem) {
    problem->is_renameable = !problem->is_overapproximate && !problem->modes;
    for (int number = 0; number < problem->template_count; number++) {
        Template *template = &problem->templates[number];
        analyse_template(problem, template);
        template->number = number;
        template->variant_class =
            number && are_variants(template - 1, template) ? template[-1].variant_class : number;
        int unbound_count = 0;
        for (int metavariable = 0; metavariable < template->metavariable_count; metavariable++) {
            int kind = template->metavariables[metavariable].kind;
            unbound_count += kind != METAVARIABLE_OWN_HEAD;
            problem->has_constants |= template->metavariables[metavariable].variable >= 0;
            problem->may_cycle |= kind == METAVARIABLE_HEAD_PREDICATE;
            problem->is_renameable &= kind != METAVARIABLE_HEAD_PREDICATE;
        }
        for (int index = 0; index < template->literal_count; index++) {
            const Literal *literal = &template->literals[index];
            bool names_head = literal->kind == CALLEE_SYMBOL && literal->callee < problem->head_count;
            problem->may_cycle |= names_head;
            problem->is_renameable &= !names_head;
        }
        problem->max_metavariables = MAX(problem->max_metavariables, unbound_count);
        problem->may_recurse |= template->is_recursive;
        problem->is_renameable &=
            template->head == NO_SYMBOL && !template->has_guard && !template->needs_check;
    }
    problem->may_recurse |= problem->may_cycle;
}

static void analyse_symbols(Problem *problem) {
    problem->min_call_inferences = 1;
    for (int index = 0; index < problem->symbol_count; index++) {
        const Symbol *symbol = &problem->symbols[index];
        for (int number = 0; number < symbol->clause_count; number++)
            analyse_template(problem, (Template *)symbol->clauses[number]->template);
        problem->has_effects |= symbol->stub >= 0 && !symbol->is_memoised;
        if (symbol->candidate)
            problem->min_call_inferences = MIN(problem->min_call_inferences, symbol->min_inferences);
        problem->may_cycle |= symbol->clause_count || (index < problem->target_count && symbol->candidate);
    }
}

static void list_candidates(Problem *problem) {
    for (int index = problem->head_count; index < problem->symbol_count; index++)
        problem->max_arity = MAX(problem->max_arity, problem->symbols[index].arity);
    problem->candidates = problem_allocate(problem, Candidates, problem->max_arity + 2);
    for (int index = problem->head_count; index < problem->symbol_count; index++) {
        const Symbol *symbol = &problem->symbols[index];
        if (!symbol->candidate)
            continue;
        Candidates *candidates = &problem->candidates[symbol->arity];
        if (!candidates->symbols)
            candidates->symbols = problem_allocate(problem, int, problem->symbol_count);
        if (candidates->count < 64 && symbol->is_memoised && !symbol->clause_count)
            candidates->is_memoised |= UINT64_C(1) << candidates->count;
        candidates->symbols[candidates->count++] = index;
    }
}

/* Estimates the recursion depth needed to traverse `term` or to count down an integer in it. */
static int64_t get_magnitude(const TermStore *store, Term term) {
    int64_t magnitude = term_get_size(store, term);
    STACK_OF(Term) pending = {0};
    stack_push(pending, term);
    for (int count = 0; pending.count && count < MAGNITUDE_INSPECTED_CELLS; count++) {
        term = stack_pop(pending);
        if (term_get_tag(term) == TAG_INTEGER) {
            magnitude = MAX(magnitude, abs(term_get_integer(term)));
        } else if (term_is_compound(term) && term_get_cell(store, term)->functor != FUNCTOR_BYTES) {
            stack_push(pending, term_get_cell(store, term)->rest);
            stack_push(pending, term_get_cell(store, term)->first);
        }
    }
    g_free(pending.items);
    return magnitude;
}

static void analyse_examples(Problem *problem) {
    int max_fact_count = 0;
    for (int symbol = 0; symbol < problem->symbol_count; symbol++)
        max_fact_count = MAX(max_fact_count, problem->symbols[symbol].fact_count);
    problem->max_limit_factor = 1;
    for (int index = 0; index < problem->example_count; index++) {
        Example *example = &problem->examples[index];
        Term arguments = problem_make_list(problem, example->arity, example->arguments);
        int64_t size = term_get_size(problem->store, arguments),
                magnitude = get_magnitude(problem->store, arguments);
        example->index = index;
        example->inference_limit_factor =
            problem->modes ? MAX(size * size / SMALL_EXAMPLE_SQUARED_CELLS, 1) : 1;
        example->magnitude = MAX(magnitude, max_fact_count);
        problem->max_magnitude = MAX(problem->max_magnitude, example->magnitude);
        problem->max_limit_factor = MAX(problem->max_limit_factor, example->inference_limit_factor);
        assert(!example_is_positive(example) || index == problem->positive_count);
        problem->positive_count += example_is_positive(example);
        *(example_is_positive(example) ? &problem->costed_positives : &problem->costed_negatives) +=
            example->is_costed;
    }
}

void derive_problem_properties(Problem *problem) {
#define PRUNING_SWITCH(constant, name)                                                                       \
    problem->is_disabled[RULE_##constant] = is_rule_disabled(problem, #name);
#define OPTION(name, value)
#include "ilp/model/options.def"
#undef OPTION
#undef PRUNING_SWITCH
    /* With noise, only the backend knows which examples count towards the cost. */
    if (problem->is_noisy)
        problem->objective.measure = MEASURE_NONE;
    analyse_symbols(problem);
    list_candidates(problem);
    analyse_examples(problem);
    if (problem->modes) {
        derive_mode_properties(problem, problem->modes);
        problem->may_cycle |= problem->modes->recursion;
    }
    analyse_templates(problem);
    problem->actions = problem->modes ? nullptr : find_state_threading(problem);
}

void problem_free(Problem *problem) {
    g_clear_pointer(&problem->actions, action_set_free);
    g_strfreev(problem->disabled_rules);
    arena_clear(&problem->arena);
    g_free(problem->roots.items);
    g_free(problem);
}

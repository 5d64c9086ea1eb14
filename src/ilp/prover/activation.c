#include "ilp/prover/activation.h"

#include <string.h>

void activation_clear(Activation *activation) {
    g_free(activation->bindings.values.items);
    g_free(activation->terms.items);
    g_free(activation->renamed.items);
    g_free(activation->answer.items);
}

static Unification unify_head(Activation *activation, const Goal *goal) {
    const Template *template = activation->clause->template;
    Bindings *bindings = &activation->bindings;
    Term *terms = activation->terms.items;
    uint32_t count = activation->terms.count;
    bindings_reset(bindings, count);
    for (uint32_t variable = 0; variable < count; variable++)
        if (terms[variable] != term_make_variable(variable))
            bindings->values.items[variable] = terms[variable];
    for (int position = 0; position < template->arity; position++) {
        Term pattern = term_shift(activation->store, template->arguments[position], activation->result_count);
        Unification result = unify_terms(bindings, pattern, goal->arguments[position]);
        if (result != UNIFY_SUCCEEDS)
            return result;
    }
    for (uint32_t variable = 0; variable < count; variable++)
        terms[variable] = apply_bindings(bindings, term_make_variable(variable));
    return UNIFY_SUCCEEDS;
}

Unification activation_match(Activation *activation, const Goal *goal) {
    const Clause *clause = activation->clause;
    const Template *template = clause->template;
    for (int metavariable = 0; metavariable < template->metavariable_count; metavariable++)
        if (template->metavariables[metavariable].variable >= 0)
            activation->terms
                .items[activation->result_count + template->metavariables[metavariable].variable] =
                program_resolve(activation->program,
                                term_make(TAG_METAVARIABLE, get_metavariable_index(clause, metavariable)));
    return template->has_plain_head_arguments ? UNIFY_SUCCEEDS : unify_head(activation, goal);
}

static inline Term rename_leaf(Term leaf, void *context) {
    Activation *activation = context;
    return term_get_tag(leaf) == TAG_METAVARIABLE ? program_resolve(activation->program, leaf)
                                                  : rename_variable(leaf, &activation->renamed);
}

Term rename_term_slow(Activation *activation, Term term) {
    return term_map(activation->store, term, rename_leaf, activation);
}

static Term instantiate_leaf(Term leaf, void *activation) {
    return rename_term(activation, activation_get_value(activation, term_get_index(leaf)));
}

Term instantiate_term_slow(Activation *activation, Term pattern) {
    return term_map(activation->store, pattern, instantiate_leaf, activation);
}

uint32_t activation_exit(Activation *activation) {
    activation->renamed.count = activation->answer.count = 0;
    stack_reserve(activation->answer, activation->result_count + 1);
    for (size_t index = 0; index < activation->result_count; index++)
        activation->answer.items[index] = rename_term(activation, activation->terms.items[index]);
    return activation->renamed.count;
}

Goal *goal_new(Arena *arena, size_t arity, const Term *arguments, uint32_t variables) {
    Goal *goal = arena_alloc(arena, sizeof *goal + arity * sizeof(Term));
    *goal = (Goal){.hash = hash_arguments(arity, arguments), .variables = variables, .arity = arity};
    memcpy(goal->arguments, arguments, arity * sizeof(Term));
    return goal;
}

static Term resolve_metavariable(Term leaf, void *program) {
    return program_resolve(program, leaf);
}

void goal_resolve_metavariables(Activation *activation, Goal *goal) {
    for (int position = 0; position < goal->arity; position++)
        goal->arguments[position] = term_map(activation->store, goal->arguments[position],
                                             resolve_metavariable, (void *)activation->program);
    goal->hash = hash_arguments(goal->arity, goal->arguments);
}

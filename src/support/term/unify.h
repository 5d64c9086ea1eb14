/* Substitution, renaming and unification of hash-consed terms. */
#ifndef METAPHI_SUPPORT_TERM_UNIFY_H
#define METAPHI_SUPPORT_TERM_UNIFY_H

#include "support/term/term.h"

/* Returns the replacement for `leaf`, a variable or a metavariable. */
typedef Term (*LeafMap)(Term leaf, void *context);

/* The slow paths of term_map_compound. */
Term term_rebuild(TermStore *store, Term term, LeafMap map, void *context);
void term_list_leaves(TermStore *store, Term term, CachedLeaves *leaves);
Term term_replace_leaves(TermStore *store, Term term, const Term *values);

/* A search maps the same few non-ground terms repeatedly, mostly with the same result, so their leaves and
 * results are cached. */
static inline Term term_map_compound(TermStore *store, Term term, LeafMap map, void *context) {
    CachedLeaves *cached = &store->leaves[term_get_index(term) % TERM_MAP_CACHE_SIZE];
    if (cached->term != term)
        term_list_leaves(store, term, cached);
    uint32_t count = cached->count;
    if (count > MAX_CACHED_LEAVES)
        return term_rebuild(store, term, map, context);
    Term values[MAX_CACHED_LEAVES], changed = 0;
    memcpy(values, cached->leaves, sizeof values);
    for (uint32_t index = 0; index < count; index++) {
        Term leaf = values[index];
        changed |= leaf ^ (values[index] = map(leaf, context));
    }
    return changed ? term_replace_leaves(store, term, values) : term;
}

/* Returns `term` with each variable and metavariable replaced by `map`, from left to right. `map` may call
 * term_map, and must return the same value for every occurrence of a leaf. */
static inline Term term_map(TermStore *store, Term term, LeafMap map, void *context) {
    if (!term_is_nonground(term))
        return term;
    return term_get_tag(term) == TAG_NONGROUND ? term_map_compound(store, term, map, context)
                                               : map(term, context);
}

/* The three LeafMap functions below leave metavariables unchanged. */

/* Renumbers variables in order of first occurrence. The Renaming lists the original variables. */
typedef STACK_OF(Term) Renaming;

static inline Term rename_variable(Term leaf, void *context) {
    Renaming *renaming = context;
    if (term_get_tag(leaf) != TAG_VARIABLE)
        return leaf;
    size_t number = 0;
    while (number < renaming->count && renaming->items[number] != leaf)
        number++;
    if (number == renaming->count)
        stack_push(*renaming, leaf);
    return term_make_variable(number);
}

/* `offset` points to a uint32_t. */
static inline Term shift_variable(Term leaf, void *offset) {
    return term_get_tag(leaf) == TAG_VARIABLE ? term_make_variable(term_get_index(leaf) + *(uint32_t *)offset)
                                              : leaf;
}

/* Replaces each of `variables` by its value in an answer, shifting the answer's own variables by `offset`. */
typedef struct {
    TermStore *store;
    const Term *variables, *values;
    uint32_t count, offset;
} Substitution;

Term term_shift(TermStore *store, Term term, uint32_t offset);

static inline Term substitute(Term leaf, void *context) {
    Substitution *substitution = context;
    for (uint32_t index = 0; index < substitution->count; index++)
        if (substitution->variables[index] == leaf)
            return term_is_nonground(substitution->values[index])
                       ? term_shift(substitution->store, substitution->values[index], substitution->offset)
                       : substitution->values[index];
    return leaf;
}

Term substitute_compound(Substitution *substitution, Term compound);

/* Applies `substitution` to `term`. A specialisation of term_map that is small enough to inline. */
static inline Term substitute_term(Substitution *substitution, Term term) {
    return !term_is_nonground(term)              ? term
           : term_get_tag(term) == TAG_NONGROUND ? substitute_compound(substitution, term)
                                                 : substitute(term, substitution);
}

/* Values of the variables 0 .. count - 1, each NO_TERM while unbound. */
typedef struct {
    TermStore *store;
    STACK_OF(Term) values;
    /* After UNIFY_NEEDS_METAVARIABLE: the metavariable, and the term that it must equal. */
    Term metavariable, metavariable_value;
} Bindings;

typedef enum { UNIFY_FAILS, UNIFY_SUCCEEDS, UNIFY_NEEDS_METAVARIABLE } Unification;

void bindings_reset(Bindings *bindings, size_t count);

/* Unifies with the occurs check. Never binds a metavariable: returns UNIFY_NEEDS_METAVARIABLE instead. */
Unification unify_terms(Bindings *bindings, Term one, Term other);

/* Returns `term` with every bound variable replaced by its value. */
Term apply_bindings(Bindings *bindings, Term term);

#endif

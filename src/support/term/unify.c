#include "support/term/unify.h"

#include <string.h>

/* A marker on the work stack, above a compound whose two children are being mapped. */
static const Term REBUILD = TAG_INTEGER + 1;

Term term_rebuild(TermStore *store, Term term, LeafMap map, void *context) {
    size_t base = store->work.count;
    stack_push(store->work, term);
    while (store->work.count > base) {
        term = stack_pop(store->work);
        if (term_get_tag(term) == TAG_NONGROUND) {
            stack_push(store->work, term);
            stack_push(store->work, REBUILD);
            store->traversed++;
            stack_push(store->work, term_get_cell(store, term)->rest);
            stack_push(store->work, term_get_cell(store, term)->first);
            continue;
        }
        if (term == REBUILD) {
            term = stack_pop(store->work);
            Cell cell = *term_get_cell(store, term);
            Term rest = stack_pop(store->values), first = stack_pop(store->values);
            if (first != cell.first || rest != cell.rest)
                term = term_make_pair(store, cell.functor, first, rest);
        } else if (term_is_nonground(term)) {
            term = map(term, context);
        }
        stack_push(store->values, term);
    }
    return stack_pop(store->values);
}

static Term record_leaf(Term leaf, void *context) {
    CachedLeaves *cached = context;
    for (uint32_t index = 0; index < MIN(cached->count, MAX_CACHED_LEAVES); index++)
        if (cached->leaves[index] == leaf)
            return leaf;
    if (cached->count++ < MAX_CACHED_LEAVES)
        cached->leaves[cached->count - 1] = leaf;
    return leaf;
}

void term_list_leaves(TermStore *store, Term term, CachedLeaves *leaves) {
    *leaves = (CachedLeaves){.term = term};
    term_rebuild(store, term, record_leaf, leaves);
}

typedef struct {
    CachedLeaves visited;
    const Term *values;
} LeafReplacement;

/* The leaves are visited in the order in which term_list_leaves recorded them. */
static Term look_up_leaf(Term leaf, void *context) {
    LeafReplacement *replacement = context;
    record_leaf(leaf, &replacement->visited);
    uint32_t index = 0;
    while (replacement->visited.leaves[index] != leaf)
        index++;
    return replacement->values[index];
}

Term term_replace_leaves(TermStore *store, Term term, const Term *values) {
    uint64_t hash = hash_step(hash_argument(hash_argument(term, values[0]), values[1]), 0);
    CachedTermMap *map = &store->maps[(hash >> 32) % TERM_MAP_CACHE_SIZE];
    if (map->term != term || memcmp(map->values, values, sizeof map->values) != 0) {
        map->term = term;
        memcpy(map->values, values, sizeof map->values);
        map->result = term_rebuild(store, term, look_up_leaf, &(LeafReplacement){.values = values});
    }
    return map->result;
}

Term term_shift(TermStore *store, Term term, uint32_t offset) {
    return term_map(store, term, shift_variable, &offset);
}

Term substitute_compound(Substitution *substitution, Term compound) {
    return term_map_compound(substitution->store, compound, substitute, substitution);
}

void bindings_reset(Bindings *bindings, size_t count) {
    bindings->values.count = 0;
    stack_reserve(bindings->values, count + 1);
    memset(bindings->values.items, 0, count * sizeof(Term));
    bindings->values.count = count;
}

static Term dereference(const Bindings *bindings, Term term) {
    while (term_get_tag(term) == TAG_VARIABLE && bindings->values.items[term_get_index(term)])
        term = bindings->values.items[term_get_index(term)];
    return term;
}

static Term resolve_leaf(Term leaf, void *bindings) {
    Term value = dereference(bindings, leaf);
    return term_get_tag(value) == TAG_NONGROUND ? apply_bindings(bindings, value) : value;
}

Term apply_bindings(Bindings *bindings, Term term) {
    return term_map(bindings->store, term, resolve_leaf, bindings);
}

static bool occurs_in(Bindings *bindings, Term variable, Term term) {
    TermStore *store = bindings->store;
    size_t base = store->work.count;
    stack_push(store->work, term);
    while (store->work.count > base && term != variable) {
        term = dereference(bindings, stack_pop(store->work));
        if (term_get_tag(term) == TAG_NONGROUND) {
            stack_push(store->work, term_get_cell(store, term)->rest);
            stack_push(store->work, term_get_cell(store, term)->first);
        }
    }
    store->work.count = base;
    return term == variable;
}

/* Unifies the roots of two distinct terms, and pushes their children on the work stack. */
static Unification unify_roots(Bindings *bindings, Term one, Term other) {
    TermStore *store = bindings->store;
    if (term_get_tag(one) != TAG_VARIABLE && term_get_tag(other) >= TAG_VARIABLE) {
        Term leaf = other;
        other = one;
        one = leaf;
    }
    if (term_get_tag(one) == TAG_VARIABLE) {
        if (term_get_tag(other) == TAG_NONGROUND && occurs_in(bindings, one, other))
            return UNIFY_FAILS;
        bindings->values.items[term_get_index(one)] = other;
        return UNIFY_SUCCEEDS;
    }
    if (term_get_tag(one) == TAG_METAVARIABLE) {
        bindings->metavariable = one;
        bindings->metavariable_value = other;
        return UNIFY_NEEDS_METAVARIABLE;
    }
    if (!term_is_nonground(one | other) || !term_is_compound(one) || !term_is_compound(other) ||
        term_get_cell(store, one)->functor != term_get_cell(store, other)->functor)
        return UNIFY_FAILS;
    stack_push(store->work, term_get_cell(store, one)->rest);
    stack_push(store->work, term_get_cell(store, other)->rest);
    stack_push(store->work, term_get_cell(store, one)->first);
    stack_push(store->work, term_get_cell(store, other)->first);
    return UNIFY_SUCCEEDS;
}

Unification unify_terms(Bindings *bindings, Term one, Term other) {
    TermStore *store = bindings->store;
    size_t base = store->work.count;
    stack_push(store->work, one);
    stack_push(store->work, other);
    Unification result = UNIFY_SUCCEEDS;
    while (result == UNIFY_SUCCEEDS && store->work.count > base) {
        other = dereference(bindings, stack_pop(store->work));
        one = dereference(bindings, stack_pop(store->work));
        if (one != other)
            result = unify_roots(bindings, one, other);
    }
    store->work.count = base;
    return result;
}

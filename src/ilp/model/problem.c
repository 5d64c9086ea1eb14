#include "ilp/model/problem.h"

#include "support/term/unify.h"

static Term add_variable(Term leaf, void *bits) {
    if (term_get_tag(leaf) == TAG_VARIABLE && term_get_index(leaf) < 64)
        *(uint64_t *)bits |= UINT64_C(1) << term_get_index(leaf);
    return leaf;
}

uint64_t collect_variables(TermStore *store, int count, const Term *terms) {
    uint64_t bits = 0;
    for (int index = 0; index < count; index++)
        term_map(store, terms[index], add_variable, &bits);
    return bits;
}

Term problem_make_list(const Problem *problem, size_t length, const Term *items) {
    Term list = problem->empty_list;
    while (length--)
        list = term_make_pair(problem->store, FUNCTOR_LIST, items[length], list);
    return list;
}

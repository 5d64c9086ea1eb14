#include "harness/suite.h"
#include "support/term/unify.h"

enum { F = FIRST_FUNCTOR, G };

static Term make_integer(uint32_t value) {
    return term_make(TAG_INTEGER, value);
}

START_TEST(equal_terms_are_one_integer_and_keep_their_arguments) {
    TermStore *store = term_store_new();
    Term arguments[] = {make_integer(1), make_integer(2),
                        term_make_pair(store, G, make_integer(3), make_integer(4)), make_integer(5)};
    for (size_t arity = 1; arity <= 4; arity++) {
        Term term = term_make_compound(store, F + 2 + arity, arity, arguments);
        ck_assert_uint_eq(term, term_make_compound(store, F + 2 + arity, arity, arguments));
        for (size_t position = 0; position < arity; position++)
            ck_assert_uint_eq(term_get_argument(store, term, position), arguments[position]);
        ck_assert_uint_eq(term_get_argument(store, term, arity), NO_TERM);
    }
    term_store_free(store);
}
END_TEST

START_TEST(unification_binds_through_shared_variables) {
    TermStore *store = term_store_new();
    Bindings bindings = {.store = store};
    bindings_reset(&bindings, 2);
    Term x = term_make_variable(0), y = term_make_variable(1), one = make_integer(1);
    Term left = term_make_pair(store, F, x, term_make_pair(store, G, x, one));
    ck_assert_int_eq(
        unify_terms(&bindings, left, term_make_pair(store, F, y, term_make_pair(store, G, one, y))),
        UNIFY_SUCCEEDS);
    ck_assert_uint_eq(apply_bindings(&bindings, left),
                      term_make_pair(store, F, one, term_make_pair(store, G, one, one)));
    bindings_reset(&bindings, 2);
    ck_assert_int_eq(unify_terms(&bindings, x, left), UNIFY_FAILS);
    g_free(bindings.values.items);
    term_store_free(store);
}
END_TEST

START_TEST(a_million_levels_are_unified_and_survive_a_collection) {
    TermStore *store = term_store_new();
    Term nonground = term_make_variable(0), ground = make_integer(7);
    for (int level = 0; level < 1000000; level++) {
        nonground = term_make_pair(store, F, nonground, make_integer(0));
        ground = term_make_pair(store, F, ground, make_integer(0));
    }
    Bindings bindings = {.store = store};
    bindings_reset(&bindings, 1);
    ck_assert_int_eq(unify_terms(&bindings, nonground, ground), UNIFY_SUCCEEDS);
    ck_assert_uint_eq(apply_bindings(&bindings, nonground), ground);
    term_store_begin_collection(store);
    term_store_mark(store, ground);
    term_store_sweep(store);
    ck_assert_uint_eq(store->live, 1000000);
    ck_assert_uint_eq(term_make_pair(store, F, term_get_cell(store, ground)->first, make_integer(0)), ground);
    g_free(bindings.values.items);
    term_store_free(store);
}
END_TEST

SUITE(term, equal_terms_are_one_integer_and_keep_their_arguments, unification_binds_through_shared_variables,
      a_million_levels_are_unified_and_survive_a_collection)

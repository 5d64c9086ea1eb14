#include "harness/suite.h"
#include "support/swipl/embedding.h"

START_TEST(json_round_trip_preserves_values) {
    json_t *value = json_loads("{\"a\":[1,2.5,\"Łódź\",true,null,[]],\"é\":{}}", 0, nullptr);
    json_t *copy = prolog_request("system", "copy_term", json_incref(value), nullptr);
    ck_assert(json_equal(value, copy));
    json_decref(value);
    json_decref(copy);
}
END_TEST

START_TEST(an_exception_becomes_a_message) {
    g_autoptr(GError) error = nullptr;
    ck_assert_ptr_null(prolog_request("system", "succ", json_string("x"), &error));
    ck_assert_ptr_nonnull(strstr(error->message, "Type error"));
}
END_TEST

START_TEST(a_long_non_ascii_term_converts_to_text) {
    g_autofree char *name = g_strnfill(600, 'a');
    g_autofree char *source = g_strdup_printf("(f %s é ω)", name);
    g_autofree char *text = g_strdup_printf("f(%s,é,ω)", name);
    json_t *copy = prolog_request("metaphi_prefix", "prefix_expression", json_string(source), nullptr);
    ck_assert_str_eq(json_string_value(copy), text);
    json_decref(copy);
}
END_TEST

SUITE(embedding, a_long_non_ascii_term_converts_to_text, json_round_trip_preserves_values,
      an_exception_becomes_a_message)

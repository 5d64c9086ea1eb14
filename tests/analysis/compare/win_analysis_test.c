#include "analysis/compare/trials.h"
#include "analysis/compare/win_analysis.h"
#include "harness/suite.h"
#include "ilp/frontend/report/figures.h"

#include <math.h>

/* A program whose cost is factor * n^power at n = 1, 2, 4 ... 1024. */
static json_t *create_power_program(const char *name, double factor, double power) {
    json_t *points = json_array();
    for (int size = 1; size <= 1024; size *= 2)
        json_array_append_new(points, json_pack("{si,sf,sf,si}", "size", size, "cost",
                                                factor * pow(size, power), "deviation", 0.0, "samples", 3));
    return json_pack("{ss,ss,s{so}}", "name", name, "program", "", "complexity", "points", points);
}

static const json_t *get_item(const json_t *object, const char *key, size_t index) {
    return json_array_get(json_object_get(object, key), index);
}

START_TEST(quadratic_and_linear_curves_cross_at_the_analytic_size) {
    json_auto_t *task = json_pack("{s[oo]}", "learners", create_power_program("metagol_d", 1, 2),
                                  create_power_program("metaopt", 50, 1));
    add_win_analysis(task);
    ck_assert_double_eq(get_number_field(get_item(task, "crossings", 0), "size"), 50);
    ck_assert_str_eq(get_string_field(get_item(task, "crossings", 0), "cheaper_above"), "metaopt");
    /* The line wins at 64 to 1024: five of the eleven sizes. */
    ck_assert_double_eq_tol(get_number_field(get_item(task, "learners", 1), "p_suc"), 5.0 / 11, 1e-12);
}
END_TEST

START_TEST(parallel_curves_do_not_cross) {
    json_auto_t *task = json_pack("{s[oo]}", "learners", create_power_program("metagol_d", 2, 1),
                                  create_power_program("metaopt", 1, 1));
    add_win_analysis(task);
    ck_assert_ptr_null(get_item(task, "crossings", 0));
    ck_assert_double_eq(get_number_field(get_item(task, "learners", 1), "p_suc"), 1);
}
END_TEST

/* Means 2 and 3 with variance 1 and three values each: z = sqrt(1.5), and Phi(z) = 0.88966. */
START_TEST(without_curves_the_examples_form_one_subspace) {
    json_auto_t *task =
        json_loads("{\"learners\": [{\"name\": \"metagol_d\", \"program\": \"\", \"costs\": [2,3,4]},"
                   "{\"name\": \"metaopt\", \"program\": \"\", \"costs\": [1,2,3]},"
                   "{\"name\": \"metagol_o\"}]}",
                   0, nullptr);
    add_win_analysis(task);
    ck_assert_double_eq_tol(get_number_field(get_item(task, "learners", 1), "p_suc"), 0.88966, 1e-5);
    ck_assert(isnan(get_number_field(get_item(task, "learners", 2), "p_suc")));
}
END_TEST

/* Two samples of four that do not overlap are 2 of the 70 assignments of ranks. */
START_TEST(trials_give_medians_and_an_exact_rank_test) {
    json_auto_t *task = json_pack("{s[]}", "runs");
    for (int trial = 1; trial <= 4; trial++)
        for (int is_cheap = 0; is_cheap < 2; is_cheap++)
            json_array_append_new(json_object_get(task, "runs"),
                                  json_pack("{ss,ss,si,si,si,ss,si}", "name",
                                            is_cheap ? "metaopt" : "metagol_d", "program", "", "trial", trial,
                                            "wanted", 0, "examples", 6, "source", "", "test_cost",
                                            (is_cheap ? 1 : 10) * trial));
    summarise_trials(task);
    const json_t *measure = get_item(get_item(task, "trials", 0), "measures", 0);
    ck_assert_double_eq(get_number_field(get_item(measure, "learners", 0), "median"), 25);
    ck_assert_double_eq(get_number_field(get_item(measure, "learners", 1), "upper_quartile"), 3.25);
    ck_assert_double_eq_tol(get_number_field(get_item(measure, "rank_tests", 0), "p"), 2.0 / 70, 1e-12);
}
END_TEST

SUITE(win_analysis, quadratic_and_linear_curves_cross_at_the_analytic_size, parallel_curves_do_not_cross,
      without_curves_the_examples_form_one_subspace, trials_give_medians_and_an_exact_rank_test)

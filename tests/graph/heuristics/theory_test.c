#include "graph/heuristics/bound_formula.h"
#include "graph/heuristics/induction.h"
#include "graph/heuristics/win_statistics.h"
#include "harness/suite.h"
#include "support/util/atoms.h"

#include <math.h>

/* Returns the samples of the heuristics named by `letters`, in that order. */
static Experiment *make_example_experiment(const char *letters) {
    static const double samples[3][2][4] = {{{12, 14, 13, 15}, {30, 32, 31, 35}},
                                            {{11, 12, 13, 12}, {31, 30, 34, 33}},
                                            {{12, 13, 12, 13}, {27, 29, 28, 30}}};
    Experiment *experiment = experiment_new(LOWER_WINS, "value");
    for (; *letters; letters++)
        for (int i = 0; i < 8; i++)
            experiment_add(experiment, (char[]){*letters, 0}, i < 4 ? "d1" : "d2", NAN,
                           samples[*letters - 'a'][i / 4][i % 4]);
    return experiment;
}

/* `expected` lists "rule:observation" for the revisions that concern conjectures. */
static void expect_conjectures(const Theory *theory, const char *expected) {
    g_autoptr(GString) trace = g_string_new(nullptr);
    for (guint i = 0; i < theory->history->len; i++) {
        const TheoryRevision *revision = theory->history->pdata[i];
        if (strchr("2457", '0' + revision->rule))
            g_string_append_printf(trace, " %d:%s", revision->rule, revision->observation);
    }
    ck_assert_str_eq(trace->str + 1, expected);
}

START_TEST(each_best_is_conjectured_and_then_retracted) {
    g_autoptr(Theory) theory = theory_new();
    for (size_t count = 1; count <= 3; count++) {
        g_autofree char *letters = g_strndup("abc", count);
        g_autoptr(Experiment) experiment = make_example_experiment(letters);
        ck_assert_uint_eq(observe_new_heuristic(theory, experiment, 0.5), count - 1);
    }
    expect_conjectures(theory, "2:best(a) 4:better(b, a) 2:best(b) 4:better(c, b) 2:best(c)");
    for (int i = 0; i < 6; i++) {
        TheorySentence success = {PREDICATE_SUCCESS, i == 2 || i >= 4, (char[]){(char)('a' + i / 2), 0},
                                  .other = i % 2 ? "d2" : "d1"};
        ck_assert(theory_entails(theory, success));
        success.holds = !success.holds;
        ck_assert(!theory_entails(theory, success));
    }
    ck_assert(theory_entails(theory, (TheorySentence){PREDICATE_BETTER, false, "untried", .other = "c"}));
    ck_assert(!theory_entails(theory, (TheorySentence){PREDICATE_BETTER, false, "untried", .other = "b"}));
    ck_assert(theory_entails(theory, (TheorySentence){PREDICATE_WIN, true, "b", "d1", 1}));
    ck_assert(theory_entails(theory, (TheorySentence){PREDICATE_WIN, false, "a", "d1", 1}));
}
END_TEST

START_TEST(improving_addition_keeps_its_conjecture) {
    g_autoptr(Theory) theory = theory_new();
    g_autoptr(Experiment) experiment = make_example_experiment("ab");
    g_autoptr(WinStatistics) statistics = win_statistics_new(experiment, nullptr, nullptr);
    ck_assert_double_eq_tol(statistics->p_win[1], 0.9752, 5e-5);
    ck_assert_double_eq(statistics->p_win[3], 0.5);
    ck_assert(observe_addition(theory, "f", experiment, 0.5));
    expect_conjectures(theory, "5:add(f)");
    g_autofree char *text = theory_format(theory);
    ck_assert_str_eq(strstr(text, "accelerate(f)"), "accelerate(f).\nadd(f).\nquicken(f, d1).\n"
                                                    "speedup(f, t(d1, I)) :- member(I, [1,2,4]).\n"
                                                    "speedup(f, t(d2, I)) :- member(I, [2,4]).\n"
                                                    "neg(quicken(f, d2)).\n"
                                                    "neg(speedup(f, t(d1, I))) :- member(I, [3]).\n"
                                                    "neg(speedup(f, t(d2, I))) :- member(I, [1,3]).\n");
}
END_TEST

START_TEST(non_improving_addition_is_retracted) {
    g_autoptr(Theory) theory = theory_new();
    g_autoptr(Experiment) experiment = make_example_experiment("ba");
    ck_assert(!observe_addition(theory, "f", experiment, 0.5));
    expect_conjectures(theory, "5:add(f) 7:neg(accelerate(f))");
    ck_assert(!theory_entails(theory, (TheorySentence){PREDICATE_ACCELERATE, true, .heuristic = "f"}));
}
END_TEST

START_TEST(names_become_prolog_atoms) {
    g_autofree char *atom = quote_prolog_atom("it's\\\né");
    ck_assert_str_eq(atom, "'it\\'s\\\\\\xa\\é'");
}
END_TEST

START_TEST(bound_formulas_accept_common_notation) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"n^2", 64},    {"3n + 1", 25},      {"2 n log2 n", 48},    {"N*lg(n)^2", 72},
                 {"2^n/4", 64},  {"-n**2 + 1e2", 36}, {"sqrt(2n)(n-3)", 20}, {"n log exp 2", 16},
                 {"2^3^2", 512}, {"10-4-n", -2}};
    static const char *const invalid_formulas[] = {"",    "n +",     "m",   "(n", "n)",
                                                   "2 3", "1/(n-8)", "nan", "log"};
    double value;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ck_assert(evaluate_bound_formula(cases[i].text, 8, &value, nullptr));
        ck_assert_double_eq_tol(value, cases[i].value, 1e-9);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(invalid_formulas); i++)
        ck_assert_msg(!evaluate_bound_formula(invalid_formulas[i], 8, &value, nullptr), "%s",
                      invalid_formulas[i]);
    g_autofree char *deep = g_strnfill(1000000, '(');
    ck_assert(!evaluate_bound_formula(deep, 8, &value, nullptr));
}
END_TEST

SUITE(theory, each_best_is_conjectured_and_then_retracted, improving_addition_keeps_its_conjecture,
      non_improving_addition_is_retracted, names_become_prolog_atoms, bound_formulas_accept_common_notation)

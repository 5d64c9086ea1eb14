#include "analysis/complexity/complexity.h"
#include "harness/suite.h"
#include "support/stats/random.h"

#include <glib.h>
#include <gsl/gsl_randist.h>
#include <math.h>

typedef enum {
    CONSTANT,
    LOGARITHMIC,
    LINEAR,
    LINEAR_AND_LOG,
    SORTING,
    MOSTLY_LINEAR_SORTING,
    TRIANGLE,
    MOSTLY_LINEAR_SQUARE,
    CUBIC,
    QUARTIC,
    FIBONACCI,
    SUBSETS,
    PERMUTATIONS,
    ROOT,
    ROOT_CUBED,
    SQUARE_LOG,
    SORT_FOR_EACH_ELEMENT,
    BITONIC_SORT,
    QUICKSORT,
    FORMULA_COUNT
} Formula;

typedef struct {
    const char *class;
    double max_size, cost;
} FormulaCase;

static FormulaCase evaluate_formula(Formula formula, double n) {
    const FormulaCase cases[FORMULA_COUNT] = {
        [CONSTANT] = {"1", 1e5, 7},
        [LOGARITHMIC] = {"log n", 1e5, 4 * floor(log2(n)) + 9},
        [LINEAR] = {"n", 1e5, 3 * n + 200},
        [LINEAR_AND_LOG] = {"n", 1e5, n + 6 * log2(n) + 1},
        [SORTING] = {"n log n", 2e4, n * ceil(log2(n)) - exp2(ceil(log2(n))) + 2},
        [MOSTLY_LINEAR_SORTING] = {"n log n", 2e4, n * log2(n) + 20 * n},
        [TRIANGLE] = {"n^2", 2000, n * (n - 1) / 2 + 1},
        [MOSTLY_LINEAR_SQUARE] = {"n^2", 2000, n * n + 500 * n},
        [CUBIC] = {"n^3", 150, n * (n + 1) * (n + 2) / 6 + 3 * n * n + 8},
        [QUARTIC] = {"n^4", 40, pow(n, 4) + 2 * pow(n, 3) + 2 * n * n + n + 5},
        [FIBONACCI] = {"c^n", 28, 3 * round(pow(1.6180339887, n) / sqrt(5)) + 2},
        [SUBSETS] = {"c^n", 18, (n + 3) * exp2(n)},
        [PERMUTATIONS] = {"n!", 10, tgamma(n + 1) * 5.4 + 3 * n},
        [ROOT] = {"sqrt n", 1e5, 3 * sqrt(n) + 2},
        [ROOT_CUBED] = {"unknown", 2e4, pow(n, 1.5) + n},
        [SQUARE_LOG] = {"n^2 log n", 2000, n * n * log2(n) + 4},
        [SORT_FOR_EACH_ELEMENT] = {"n^2 log n", 1000, n * (n * log2(n) + 3 * n + 5)},
        [BITONIC_SORT] = {"n log^2 n", 2e4, n * log2(n) * (log2(n) + 1) / 4 + 2 * n},
        [QUICKSORT] = {"n log n", 2e4, 1.39 * n * log2(n) - 1.4 * n + 3 * log2(n) + 4},
    };
    return cases[formula];
}

static Complexity fit_formula(Formula formula, double noise, uint64_t seed) {
    Random random = random_stream(seed, formula);
    gsl_rng source = random_as_gsl(&random);
    GrowthPoint points[64];
    size_t count = 0;
    int max_size = (int)evaluate_formula(formula, 1).max_size;
    for (int n = 1; n <= max_size; n += max_size < 30 ? 1 : 1 + n * 2 / 5)
        points[count++] = (GrowthPoint){n, .cost = evaluate_formula(formula, n).cost *
                                                   exp(gsl_ran_gaussian(&source, noise))};
    return fit_complexity(points, count);
}

static void expect_class(Complexity fit, const char *class) {
    g_autofree char *text = format_complexity(&fit);
    ck_assert_msg(!strcmp(fit.class, class), "%s, not %s", text, class);
}

START_TEST(exact_counts_get_their_class) {
    for (Formula formula = 0; formula < FORMULA_COUNT; formula++)
        expect_class(fit_formula(formula, 0, 1), evaluate_formula(formula, 1).class);
}
END_TEST

START_TEST(noisy_counts_are_rarely_misclassified) {
    const Formula formulas[] = {CONSTANT, LOGARITHMIC, LINEAR,    SORTING,
                                TRIANGLE, CUBIC,       FIBONACCI, PERMUTATIONS};
    int correct_count = 0, wrong_count = 0, trial_count = 0;
    for (uint64_t seed = 0; seed < 25; seed++)
        for (size_t i = 0; i < G_N_ELEMENTS(formulas); i++, trial_count++) {
            Complexity fit = fit_formula(formulas[i], 0.05, seed);
            bool is_correct = !strcmp(fit.class, evaluate_formula(formulas[i], 1).class);
            correct_count += is_correct;
            wrong_count += !is_correct && !fit.unknown_reason;
        }
    ck_assert_int_ge(correct_count, trial_count * 9 / 10);
    ck_assert_int_le(wrong_count, trial_count / 50);
}
END_TEST

START_TEST(inconclusive_data_give_an_unknown_class) {
    GrowthPoint points[12];
    Random random = random_stream(1, 0);
    for (int i = 0; i < 12; i++)
        points[i] = (GrowthPoint){100 + i, .cost = 100 + i};
    ck_assert_ptr_nonnull(fit_complexity(points, 0).unknown_reason);
    ck_assert_str_eq(fit_complexity(points, 3).unknown_reason, "too few sizes were measured");
    ck_assert_str_eq(fit_complexity(points, 12).unknown_reason, "the sizes span too little");
    for (int i = 0; i < 12; i++)
        points[i] = (GrowthPoint){exp2(i), .cost = exp2(20 * random_uniform(&random))};
    expect_class(fit_complexity(points, 12), "unknown");
    for (int i = 0; i < 5; i++)
        points[i] = (GrowthPoint){100 * (i + 1), 100 * (i + 1), 20 * (i + 1), .samples = 5};
    ck_assert_str_eq(fit_complexity(points, 5).unknown_reason, "two classes fit about equally well");
}
END_TEST

START_TEST(zero_cost_is_constant) {
    const GrowthPoint points[] = {{.size = 1}, {.size = 4}, {.size = 16}, {.size = 64}};
    expect_class(fit_complexity(points, 4), "1");
}
END_TEST

START_TEST(two_parameters_distinguish_sums_from_products) {
    const char *const classes[] = {"n + d", "nd", "n", "n^2 + d", "n log d", "n^2 + nd"};
    for (size_t index = 0; index < G_N_ELEMENTS(classes); index++) {
        GrowthPoint points[36];
        for (int i = 0; i < 36; i++) {
            double n = 4 << (i / 6), d = 4 << (i % 6);
            const double costs[] = {2 * n + 4 * d + 3, n * d + 2 * n + d,   5 * n + 1,
                                    n * n + n + 9 * d, n * log2(d) + 2 * n, n * n + n * d + n};
            points[i] = (GrowthPoint){n, costs[index], .second_size = d};
        }
        expect_class(fit_complexity(points, 36), classes[index]);
    }
}
END_TEST

SUITE(complexity, exact_counts_get_their_class, noisy_counts_are_rarely_misclassified,
      inconclusive_data_give_an_unknown_class, zero_cost_is_constant,
      two_parameters_distinguish_sums_from_products)

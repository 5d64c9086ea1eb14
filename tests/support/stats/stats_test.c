#include "harness/suite.h"
#include "support/stats/chi_square.h"
#include "support/stats/random.h"
#include "support/stats/significance.h"
#include "support/stats/win_probability.h"

#include <gsl/gsl_randist.h>
#include <math.h>

START_TEST(the_generator_is_xoshiro256_plus_plus) {
    /* rotl(1 + 4, 23) + 1, and then rotl(7 + 6 * 2^45, 23) + 7. */
    Random random = {{1, 2, 3, 4}};
    ck_assert_uint_eq(random_next(&random), 5 * (1 << 23) + 1);
    ck_assert_uint_eq(random_next(&random), 7 * (1 << 23) + 6 * 16 + 7);
}
END_TEST

START_TEST(neighbouring_streams_are_uniform_and_independent) {
    double pairs[25] = {0}, orders[9] = {0}, heads[4] = {0}, uniform_weights[25];
    for (uint64_t index = 0; index < 20000; index++) {
        Random one = random_stream(1, index), other = random_stream(1, index + 20000);
        gsl_rng source = random_as_gsl(&other);
        char items[] = {0, 1, 2};
        pairs[random_below(&one, 5) * 5 + (size_t)(random_uniform(&other) * 5)]++;
        random_shuffle(&one, items, 3, 1);
        orders[items[0] * 3 + items[1]]++;
        heads[gsl_ran_binomial(&source, 0.5, 3)]++;
        uniform_weights[index % 25] = 1;
    }
    ck_assert_double_gt(compute_chi_square_p(pairs, uniform_weights, 25), 0.001);
    ck_assert_double_gt(compute_chi_square_p(orders, (double[]){0, 1, 1, 1, 0, 1, 1, 1, 0}, 9), 0.001);
    ck_assert_double_gt(compute_chi_square_p(heads, (double[]){1, 3, 3, 1}, 4), 0.001);
}
END_TEST

START_TEST(a_summary_has_the_textbook_values) {
    Summary summary = summarise_sample((double[]){9, 2, 4, 4, 7, 4, 5, 5}, 8);
    ck_assert_double_eq_tol(summary.mean, 5, 1e-12);
    ck_assert_double_eq_tol(summary.deviation, sqrt(32.0 / 7), 1e-12);
    ck_assert(summary.min == 2 && summary.lower_quartile == 4 && summary.median == 4.5);
    ck_assert(summary.upper_quartile == 5.5 && summary.max == 9);
    ck_assert(summarise_sample((double[]){0.1, 0.1, 0.1}, 3).deviation == 0);
}
END_TEST

START_TEST(p_win_has_the_values_for_the_table_of_wah_and_others) {
    const Summary table[] = {{10, .mean = 43.2, .deviation = 13.5},
                             {12, .mean = 46.2, .deviation = 6.4},
                             {10, .mean = 44.9, .deviation = 2.5},
                             {8, .mean = 33.6, .deviation = 25.9}};
    const double expected[] = {0.478724, 0.797656, 0.600567, 0.123053};
    for (size_t i = 0; i < 4; i++) {
        ck_assert_double_eq_tol(compute_p_win(table, 4, i, HIGHER_WINS), expected[i], 1e-6);
        ck_assert_double_eq_tol(compute_p_win(table, 4, i, LOWER_WINS), 1 - expected[i], 1e-6);
    }
}
END_TEST

START_TEST(with_zero_variance_a_pair_wins_loses_or_ties) {
    const Summary table[] = {{2, .mean = 5}, {2, .mean = 5}, {2, .mean = 7}};
    ck_assert_double_eq(compute_p_win(table, 3, 0, LOWER_WINS), 0.75);
    ck_assert_double_eq(compute_p_win(table, 3, 2, LOWER_WINS), 0);
    ck_assert_double_eq(compute_p_win_against_bound(table, 5), 0);
    ck_assert_double_eq(compute_p_win_against_bound(table, 6), 1);
}
END_TEST

START_TEST(p_suc_weights_subspaces_equally) {
    const double samples[2][3][4] = {{{12, 14, 13, 15}, {11, 12, 13, 12}, {12, 13, 12, 13}},
                                     {{30, 32, 31, 35}, {31, 30, 34, 33}, {27, 29, 28, 30}}};
    const double expected[] = {0.1515, 0.5794, 0.7691};
    double wins[2 * 3];
    for (size_t d = 0; d < 2; d++) {
        Summary table[] = {summarise_sample(samples[d][0], 4), summarise_sample(samples[d][1], 4),
                           summarise_sample(samples[d][2], 4)};
        for (size_t i = 0; i < 3; i++)
            wins[d * 3 + i] = compute_p_win(table, 3, i, LOWER_WINS);
    }
    for (size_t i = 0; i < 3; i++)
        ck_assert_double_eq_tol(compute_p_suc(wins + i, 3, 2), expected[i], 1e-4);
}
END_TEST

START_TEST(p_win_against_a_bound_is_about_a_single_run) {
    const double wins[] = {compute_p_win_against_bound(&(Summary){50, .mean = 80, .deviation = 20}, 100),
                           compute_p_win_against_bound(&(Summary){50, .mean = 390, .deviation = 40}, 400),
                           compute_p_win_against_bound(&(Summary){50, .mean = 1000, .deviation = 100}, 900)};
    ck_assert_double_eq_tol(wins[0], 0.841345, 1e-6);
    ck_assert_double_eq_tol(compute_p_suc(wins, 1, 3), 0.532902, 1e-6);
}
END_TEST

START_TEST(the_exact_rank_test_counts_arrangements) {
    RankTest apart = run_mann_whitney_test((double[]){1, 2, 3}, 3, (double[]){4, 5, 6, INFINITY}, 4);
    ck_assert(apart.u == 0 && apart.a == 0);
    ck_assert_double_eq_tol(apart.p, 2.0 / 35, 1e-12);
    /* Of the six ways to split 1, 2, 2, 3 in halves, four are at least as extreme. */
    RankTest tied = run_mann_whitney_test((double[]){2, 3}, 2, (double[]){1, 2}, 2);
    ck_assert(tied.u == 3.5 && tied.a == 0.875);
    ck_assert_double_eq_tol(tied.p, 4.0 / 6, 1e-12);
}
END_TEST

START_TEST(the_large_rank_test_follows_the_formula_with_ties) {
    double first[40], second[40];
    for (int i = 0; i < 40; i++) {
        first[i] = i;
        second[i] = i + 10;
    }
    /* 30 values occur twice, and U is 30 * 30 / 2. */
    double variance = 1600.0 / 12 * (81 - 30 * 6.0 / (80 * 79));
    RankTest test = run_mann_whitney_test(first, 40, second, 40);
    ck_assert_double_eq(test.u, 450);
    ck_assert_double_eq_tol(test.p, erfc((800 - 450 - 0.5) / sqrt(2 * variance)), 1e-12);
    ck_assert_double_eq(run_mann_whitney_test((double[40]){0}, 40, (double[40]){0}, 40).p, 1);
}
END_TEST

START_TEST(chi_square_with_two_degrees_is_an_exponential) {
    ck_assert_double_eq_tol(compute_chi_square_p((double[]){15, 5, 10}, (double[]){1, 1, 1}, 3), exp(-2.5),
                            1e-12);
    ck_assert_double_eq(compute_chi_square_p((double[]){9, 9, 1}, (double[]){1, 1, 0}, 3), 0);
}
END_TEST

SUITE(stats, the_generator_is_xoshiro256_plus_plus, neighbouring_streams_are_uniform_and_independent,
      a_summary_has_the_textbook_values, p_win_has_the_values_for_the_table_of_wah_and_others,
      with_zero_variance_a_pair_wins_loses_or_ties, p_suc_weights_subspaces_equally,
      p_win_against_a_bound_is_about_a_single_run, the_exact_rank_test_counts_arrangements,
      the_large_rank_test_follows_the_formula_with_ties, chi_square_with_two_degrees_is_an_exponential)

#include "graph/heuristics/mutation.h"
#include "graph/heuristics/oracle.h"
#include "graph/heuristics/vertex_cover/evolutionary.h"
#include "graph/heuristics/vertex_cover/kernel_detector.h"
#include "harness/suite.h"
#include "support/stats/chi_square.h"

#include <math.h>

START_TEST(the_number_of_changes_is_poisson_or_binomial) {
    ChangeCountDistribution poisson = make_poisson_distribution(), binomial = make_binomial_distribution(4);
    Random random = random_stream(1, 0);
    double exchanges[6] = {0}, flips[5] = {0}, indices[4] = {0};
    for (int i = 0, flipped[MAX_MUTATION_CHANGES]; i < 100000; i++) {
        int changes = draw_change_count(&poisson, &random),
            count = draw_flips(&binomial, 4, &random, flipped);
        exchanges[MIN(changes, 5)]++;
        flips[count]++;
        while (count > 0)
            indices[flipped[--count]]++;
    }
    ck_assert_double_gt(compute_chi_square_p(exchanges, (double[]){24, 24, 12, 4, 1, 24 * G_E - 65}, 6),
                        0.001);
    ck_assert_double_gt(compute_chi_square_p(flips, (double[]){81, 108, 54, 12, 1}, 5), 0.001);
    ck_assert_double_gt(compute_chi_square_p(indices, (double[]){1, 1, 1, 1}, 4), 0.001);
}
END_TEST

START_TEST(semo_finds_the_known_pareto_fronts) {
    static const struct {
        const char *generator;
        guint length;
        double fronts[2][7];
    } cases[] = {{"cycle:3", 3, {{3, 1, 0}, {1.5, 1, 0}}},
                 {"cycle:5", 4, {{5, 3, 1, 0}, {2.5, 2, 1, 0}}},
                 {"petersen:5,2", 7, {{15, 12, 9, 6, 3, 2, 0}, {5, 4.5, 4, 3, 2, 1, 0}}}};
    static const char *const names[] = {"semo", "semo-standard", "semo-lp", "semo-lp-standard"};
    for (size_t i = 0; i < 4 * G_N_ELEMENTS(cases); i++) {
        g_autoptr(Graph) graph = graph_generate(1, nullptr, "%s", cases[i / 4].generator);
        g_autoptr(HeuristicRun) run = run_heuristic_by_name(&vertex_cover_problem, names[i % 4], graph,
                                                            (HeuristicLimits){UNKNOWN_VALUE, 20000, 0}, 1);
        ck_assert_uint_eq(run->front->len, cases[i / 4].length);
        for (guint size = 0; size < run->front->len; size++) {
            ck_assert_int_eq(g_array_index(run->front, ParetoPoint, size).size, size);
            ck_assert_double_eq(g_array_index(run->front, ParetoPoint, size).remainder,
                                cases[i / 4].fronts[i % 4 / 2][size]);
        }
    }
}
END_TEST

static double measure_mean_evaluations(void (*algorithm)(HeuristicRun *), int optimum, int size, int runs) {
    g_autoptr(Graph) graph = graph_generate(1, nullptr, "bipartite:%d,%d", optimum, size - optimum);
    double total = 0;
    int solved = 0;
    for (int seed = 0; seed < runs; seed++) {
        g_autoptr(HeuristicRun) run =
            run_new(&vertex_cover_problem, graph, (HeuristicLimits){optimum, 0, 0}, seed);
        algorithm(run);
        solved += run->value == optimum;
        total += (double)run->evaluations;
    }
    ck_assert_int_eq(solved, runs);
    return total / runs;
}

/* The reference means come from another implementation, with standard errors of up to 7%. */
START_TEST(semo_takes_the_reference_times_on_bipartite_graphs) {
    void (*const variants[])(HeuristicRun *) = {run_semo_f1_standard, run_semo_f1_alternative,
                                                run_semo_f2_standard, run_semo_f2_alternative};
    static const double means[4][3] = {
        {333, 964, 2372}, {462, 1126, 2345}, {257, 681, 1674}, {332, 838, 1695}};
    for (int i = 0; i < 12; i++)
        ck_assert_double_eq_tol(
            measure_mean_evaluations(variants[i / 3], 4, 20 << i % 3, 200) / means[i / 3][i % 3], 1, 0.25);
    ck_assert_double_eq_tol(measure_mean_evaluations(run_semo_f1_alternative, 10, 30, 100) / 1660, 1, 0.25);
    ck_assert_double_eq_tol(measure_mean_evaluations(run_semo_f2_alternative, 10, 30, 100) / 1170, 1, 0.25);
}
END_TEST

START_TEST(single_objective_ea_often_stalls_in_the_local_optimum) {
    g_autoptr(Graph) graph = graph_generate(1, nullptr, "bipartite:10,20");
    int missed = 0;
    for (int seed = 0; seed < 600; seed++) {
        g_autoptr(HeuristicRun) run =
            run_new(&vertex_cover_problem, graph, (HeuristicLimits){10, 5000, 0}, seed);
        run_cover_ea(run);
        missed += run->value > 10;
    }
    ck_assert_double_eq_tol(missed / 600.0, 0.14, 4 * sqrt(2 * 0.14 * 0.86 / 600));
}
END_TEST

static bool is_kernel(const Graph *graph, unsigned mask, const bool *set, bool uses_lp) {
    int optimum = compute_min_cover_size(graph, 0), exposed = 0, highest = 0;
    for (int vertex = 0; vertex < graph->vertex_count; vertex++) {
        int degree = count_uncovered_edges(graph, mask) - count_uncovered_edges(graph, mask | 1U << vertex);
        exposed += degree > 0;
        highest = MAX(highest, degree);
    }
    if (!uses_lp)
        return compute_min_cover_size(graph, mask) == optimum && highest <= optimum &&
               exposed <= optimum * (optimum + 1);
    int left = compute_doubled_residual_lp(graph, set);
    return left == compute_doubled_residual_lp(graph, (bool[8]){0}) - 2 * __builtin_popcount(mask) &&
           exposed == left;
}

START_TEST(kernels_are_recognised_by_their_definitions) {
    for (int seed = 0; seed < 40; seed++) {
        g_autoptr(Graph) graph = generate_random_graph(seed | 1, 2, 8, false);
        g_autoptr(HeuristicRun) run = run_new(&vertex_cover_problem, graph, NO_LIMITS, 1);
        g_autoptr(BitGraph) bit_graph = bit_graph_new(graph, seed % 2);
        KernelDetector *detector = kernel_detector_new(run, bit_graph);
        for (unsigned chosen = 0; chosen < 1U << graph->vertex_count; chosen++) {
            g_autoptr(BitCover) cover = bit_cover_new(bit_graph);
            bool set[8];
            for (int vertex = 0; vertex < 8; vertex++)
                set[vertex] = chosen >> vertex & 1;
            bit_cover_initialise(bit_graph, cover, set, nullptr);
            ck_assert(kernel_detector_is_kernel(detector, cover) == is_kernel(graph, chosen, set, seed % 2));
        }
        kernel_detector_free(detector);
    }
}
END_TEST

SUITE(semo, the_number_of_changes_is_poisson_or_binomial, semo_finds_the_known_pareto_fronts,
      semo_takes_the_reference_times_on_bipartite_graphs,
      single_objective_ea_often_stalls_in_the_local_optimum, kernels_are_recognised_by_their_definitions)

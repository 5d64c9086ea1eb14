#include "graph/heuristics/max_leaf/heuristics.h"
#include "graph/heuristics/oracle.h"
#include "harness/suite.h"
#include "support/stats/chi_square.h"

static const int gloc_trees[13] = {0, 0, 0, 28, 168, 303, 187, 33, 1};

START_TEST(gloc_has_the_known_edges_and_trees) {
    g_autoptr(Graph) graph = graph_generate(1, nullptr, "gloc:4,12");
    g_autoptr(GString) edges = g_string_new(nullptr);
    int by_leaves[13] = {0};
    for (int i = 0; i < graph->edge_count; i++)
        g_string_append_printf(edges, " %d-%d", graph->edges[i].from, graph->edges[i].to);
    ck_assert_str_eq(edges->str, " 0-1 0-2 1-2 0-3 1-3 0-8 1-9 4-5 4-6 5-6 4-7 5-7 4-8 5-9 8-9 8-10 10-11");
    ck_assert_int_eq(count_trees(graph, by_leaves), 8);
    ck_assert_mem_eq(by_leaves, gloc_trees, sizeof by_leaves);
}
END_TEST

START_TEST(random_trees_are_uniform) {
    g_autoptr(Graph) graph = graph_generate(1, nullptr, "gloc:4,12");
    double counts[13] = {0}, weights[13];
    for (int seed = 0; seed < 20000; seed++) {
        g_autoptr(HeuristicRun) run = run_new(&max_leaf_problem, graph, NO_LIMITS, seed);
        build_random_tree(run);
        counts[run->value]++;
    }
    for (int leaves = 0; leaves < 13; leaves++)
        weights[leaves] = gloc_trees[leaves];
    ck_assert_double_gt(compute_chi_square_p(counts, weights, 13), 0.001);
}
END_TEST

START_TEST(searches_reach_the_maximum_leaf_count_on_small_graphs) {
    static const char *const names[] = {"default", "random+local-search", "tree-ea", "bfs+tree-ea-strict",
                                        "generic-ea"};
    for (int seed = 0; seed < 150; seed++) {
        g_autoptr(Graph) graph = generate_random_graph(seed, 1, 9, true);
        int max_leaves = count_trees(graph, nullptr);
        ck_assert_int_ge(compute_leaf_upper_bound(graph), max_leaves);
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
            g_autoptr(HeuristicRun) run = run_heuristic_by_name(
                &max_leaf_problem, names[i], graph, (HeuristicLimits){max_leaves, 2000000, 0}, seed);
            ck_assert_int_eq(run->value, max_leaves);
        }
    }
}
END_TEST

START_TEST(leaf_count_is_correct_after_edge_exchanges) {
    void (*const searches[])(HeuristicRun *) = {run_generic_ea, run_tree_ea, run_strict_tree_ea,
                                                search_max_leaf_tree};
    for (int seed = 0; seed < 40; seed++) {
        g_autoptr(Graph) graph =
            graph_generate(seed, nullptr, "connected:%d,%d", 20 + 10 * seed, 30 + 25 * seed);
        g_autoptr(HeuristicRun) run =
            run_new(&max_leaf_problem, graph, (HeuristicLimits){UNKNOWN_VALUE, 5000, 0}, seed);
        searches[seed % 4](run);
        ck_assert_int_eq(run->value, max_leaf_problem.evaluate_solution(graph, run->chosen));
    }
}
END_TEST

/* Lemma 2 of Kratsch, Lehre, Neumann and Oliveto. */
START_TEST(leaf_count_bounds_edge_and_branch_vertex_counts) {
    for (int seed = 0; seed < 100; seed++) {
        g_autoptr(Graph) graph = generate_random_graph(seed, 3, 14, true);
        int k = count_trees(graph, nullptr), branching = 0;
        for (int vertex = 0; vertex < graph->vertex_count; vertex++)
            branching += graph_get_degree(graph, vertex) >= 3;
        ck_assert_int_le(graph->edge_count, graph->vertex_count + 5 * k * k - 7 * k);
        ck_assert_int_le(branching, 10 * k - 14);
    }
}
END_TEST

START_TEST(tree_input_takes_one_evaluation) {
    g_autoptr(Graph) graph = graph_generate(1, nullptr, "tree:50");
    g_autoptr(HeuristicRun) run = run_heuristic_by_name(&max_leaf_problem, "tree-ea", graph, NO_LIMITS, 1);
    ck_assert_int_eq(run->evaluations, 1);
}
END_TEST

SUITE(max_leaf, gloc_has_the_known_edges_and_trees, random_trees_are_uniform,
      searches_reach_the_maximum_leaf_count_on_small_graphs, leaf_count_is_correct_after_edge_exchanges,
      leaf_count_bounds_edge_and_branch_vertex_counts, tree_input_takes_one_evaluation)

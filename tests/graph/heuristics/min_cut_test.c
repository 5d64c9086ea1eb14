#include "graph/heuristics/min_cut/cuts.h"
#include "graph/heuristics/oracle.h"
#include "harness/cuts.h"
#include "harness/suite.h"

/* Two random halves, of which `bridges` random pairs are joined. */
static Graph *generate_planted_cut(uint64_t seed, const char *half, int bridges) {
    g_autoptr(Graph) one = graph_generate(seed, nullptr, "%s", half);
    g_autoptr(Graph) other = graph_generate(seed + 1000, nullptr, "%s", half);
    int count = one->vertex_count;
    EdgeList *list = edge_list_new(2 * count, 0, "planted");
    Random random = random_stream(seed, 0);
    for (int index = 0; index < one->edge_count; index++) {
        edge_list_add(list, 2 * one->edges[index].from, 2 * one->edges[index].to);
        edge_list_add(list, 2 * other->edges[index].from + 1, 2 * other->edges[index].to + 1);
    }
    while (bridges-- > 0) {
        int from = 2 * (int)random_below(&random, count);
        edge_list_add(list, from, 2 * (int)random_below(&random, count) + 1);
    }
    return graph_new(list);
}

START_TEST(karger_agrees_with_an_exact_algorithm) {
    static const char *const halves[] = {"regular:12,5",  "regular:40,8", "cycle:9",       "complete:7",
                                         "petersen:70,1", "gnm:20,40",    "regular:130,6", "grid:11,12"};
    for (uint64_t seed = 0; seed < 280; seed++) {
        g_autoptr(Graph) graph =
            generate_planted_cut(seed, halves[seed % G_N_ELEMENTS(halves)], (int)(seed % 7));
        g_autoptr(HeuristicRun) run =
            run_heuristic_by_name(&min_cut_problem, "karger", graph, NO_LIMITS, seed);
        ck_assert_int_eq(run->value, compute_exact_minimum_cut(graph));
        ck_assert_double_ge(run->confidence, 0.9999);
    }
}
END_TEST

START_TEST(the_tree_search_finds_the_best_cut_that_crosses_its_tree_at_most_twice) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        int count = 5 + (int)(seed % 7), size = 0;
        g_autoptr(Graph) graph = graph_generate(seed, nullptr, "connected:%d,%d", count, 2 * count);
        g_autoptr(HeuristicRun) run = run_new(&min_cut_problem, graph, NO_LIMITS, seed);
        g_auto(Multigraph) copy = multigraph_new(run);
        g_auto(DisjointSets) sets = disjoint_sets_new(count);
        Edge tree[11];
        random_shuffle(&run->random, copy.edges, copy.edge_count, sizeof(Edge));
        for (int index = 0; index < copy.edge_count; index++)
            if (disjoint_sets_union(&sets, copy.edges[index].from, copy.edges[index].to))
                tree[size++] = copy.edges[index];
        int64_t best = run->value = graph->edge_count + 1;
        for (int subset = 1; subset < 1 << (count - 1); subset++) {
            bool side[11];
            int crossings = 0;
            for (int vertex = 0; vertex < count; vertex++)
                side[vertex] = subset >> vertex & 1;
            for (int index = 0; index < size; index++)
                crossings += side[tree[index].from] != side[tree[index].to];
            if (crossings <= 2)
                best = MIN(best, min_cut_problem.evaluate_solution(graph, side));
        }
        search_tree_cuts(&copy, tree);
        ck_assert_int_eq(run->value, best);
        ck_assert_int_eq(min_cut_problem.evaluate_solution(graph, run->chosen), best);
    }
}
END_TEST

/* Two cliques of four joined by two edges: the bound is 2 / (8 * 7). */
START_TEST(contraction_success_rate_meets_its_lower_bound) {
    g_autoptr(Graph) graph = generate_planted_cut(1, "complete:4", 2);
    static const char *const names[] = {"contraction", "karger.gp2"};
    for (int name_index = 0; name_index < 2; name_index++) {
        int successes = 0, runs = 560;
        for (int seed = 0; seed < runs; seed++) {
            g_autoptr(HeuristicRun) run =
                run_heuristic_by_name(&min_cut_problem, names[name_index], graph, NO_LIMITS, seed);
            successes += run->value == compute_exact_minimum_cut(graph);
        }
        ck_assert_int_ge(successes, runs / 28);
        ck_assert_int_lt(successes, runs / 2);
    }
}
END_TEST

SUITE(min_cut, karger_agrees_with_an_exact_algorithm,
      the_tree_search_finds_the_best_cut_that_crosses_its_tree_at_most_twice,
      contraction_success_rate_meets_its_lower_bound)

#include "graph/heuristics/oracle.h"
#include "graph/heuristics/vertex_cover/branch_and_bound.h"
#include "graph/heuristics/vertex_cover/edge_weighting.h"
#include "graph/heuristics/vertex_cover/relaxation.h"
#include "graph/heuristics/vertex_cover/tabu_search.h"
#include "graph/igraph/conversion.h"
#include "graph/io/read.h"
#include "harness/suite.h"

static HeuristicRun *run_cover_heuristic(const char *name, const Graph *graph, uint64_t seed) {
    return run_heuristic_by_name(&vertex_cover_problem, name, graph, NO_LIMITS, seed);
}

static unsigned get_cover_mask(const HeuristicRun *run) {
    unsigned set = 0;
    for (int vertex = 0; vertex < run->graph->vertex_count; vertex++)
        set |= (unsigned)run->chosen[vertex] << vertex;
    return set;
}

static int compute_igraph_min_cover(const Graph *graph) {
    g_autoptr(Graph) complement = graph_build_complement(graph, nullptr);
    igraph_t copy;
    igraph_integer_t clique;
    graph_to_igraph(complement, &copy);
    igraph_clique_number(&copy, &clique);
    igraph_destroy(&copy);
    return graph->vertex_count - (int)clique;
}

START_TEST(compositions_give_the_worked_example) {
    static const struct {
        const char *name;
        unsigned cover;
    } cases[] = {{"greedy", 0x0F},       {"matching", 0x6F},       {"greedy+leaf", 0x0E},
                 {"greedy+prune", 0x0E}, {"matching+prune", 0x0E}, {"matching+greedy", 0x0F}};
    g_autoptr(Graph) graph =
        graph_new(edge_list_parse("g", "0 1\n0 2\n0 3\n1 4\n2 5\n3 6", (GraphReadOptions){}, nullptr));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(HeuristicRun) run = run_cover_heuristic(cases[i].name, graph, 1);
        ck_assert_uint_eq(get_cover_mask(run), cases[i].cover);
    }
}
END_TEST

static unsigned get_uncovered_neighbours(const Graph *graph, unsigned set, int vertex) {
    unsigned neighbour_mask = 0;
    FOR_EACH_ARC(arc, graph, vertex)
    neighbour_mask |= 1U << graph->neighbours[arc];
    return set >> vertex & 1 ? 0 : neighbour_mask & ~set;
}

/* A direct implementation of the rules' definitions, without priority queues. */
static unsigned select_by_definition(const Graph *graph, unsigned set, bool greedy, bool dominance) {
    int best = -1, best_degree = 0;
    for (int u = 0; u < graph->vertex_count; u++) {
        unsigned neighbour_mask = get_uncovered_neighbours(graph, set, u);
        int degree = __builtin_popcount(neighbour_mask);
        for (int v = 0; dominance && v < graph->vertex_count; v++)
            if (neighbour_mask >> v & 1 &&
                !(neighbour_mask & ~(get_uncovered_neighbours(graph, set, v) | 1U << v)))
                return 1U << v;
        if (degree && (best < 0 || (greedy ? degree > best_degree : degree < best_degree))) {
            best = u;
            best_degree = degree;
        }
    }
    return best < 0 ? 0 : greedy ? 1U << best : get_uncovered_neighbours(graph, set, best);
}

START_TEST(rules_follow_their_definitions) {
    static const char *const names[] = {"min-degree", "greedy", "min-degree+dominance", "greedy+dominance"};
    for (int seed = 0; seed < 800; seed++) {
        g_autoptr(Graph) graph = generate_random_graph(seed / 4, 1, 30, false);
        g_autoptr(HeuristicRun) run = run_cover_heuristic(names[seed % 4], graph, 1);
        unsigned set = 0;
        for (unsigned next; (next = select_by_definition(graph, set, seed & 1, seed & 2));)
            set |= next;
        ck_assert_uint_eq(get_cover_mask(run), set);
    }
}
END_TEST

START_TEST(swap_reaches_a_local_optimum) {
    for (int seed = 0; seed < 200; seed++) {
        g_autoptr(Graph) graph = generate_random_graph(seed, 3, 14, false);
        g_autoptr(HeuristicRun) run = run_cover_heuristic("random+shift+swap", graph, seed);
        unsigned cover = get_cover_mask(run), all = (1U << graph->vertex_count) - 1;
        bool swappable = false;
        for (unsigned pair = cover; pair; pair = (pair - 1) & cover)
            for (unsigned outside = all & ~cover; __builtin_popcount(pair) == 2 && outside;
                 outside &= outside - 1)
                swappable |= count_uncovered_edges(graph, cover ^ pair ^ (outside & -outside)) == 0;
        ck_assert(!swappable);
    }
}
END_TEST

START_TEST(matching_is_within_twice_the_optimum_and_reductions_solve_trees) {
    for (int seed = 0; seed < 200; seed++) {
        g_autoptr(Graph) graph = generate_random_graph(seed, 1, 16, false);
        g_autoptr(Graph) tree = graph_generate(seed, nullptr, "tree:16");
        g_autoptr(HeuristicRun) matched = run_cover_heuristic("matching", graph, 1);
        g_autoptr(HeuristicRun) reduced =
            run_cover_heuristic(seed % 2 ? "matching+leaf" : "random+lp+dominance", tree, 1);
        ck_assert_int_le(matched->value, 2 * compute_min_cover_size(graph, 0));
        ck_assert_int_eq(reduced->value, compute_min_cover_size(tree, 0));
    }
}
END_TEST

START_TEST(lp_value_is_correct_after_vertex_flips) {
    for (int seed = 0; seed < 40; seed++) {
        g_autoptr(Graph) graph = generate_random_graph(seed, 2, 60, false);
        g_autoptr(Relaxation) relaxation = relaxation_new(graph);
        g_autofree Matching *matching = matching_new(graph);
        Random random = random_stream(seed, 0);
        bool set[60] = {0};
        for (int step = 0; step < 40; step++) {
            relaxation_repair(relaxation, matching);
            ck_assert_int_eq(matching->size, compute_doubled_residual_lp(graph, set));
            for (int flips = step % 3; flips >= 0; flips--) {
                int vertex = (int)random_below(&random, graph->vertex_count);
                set[vertex] = !set[vertex];
                matching_flip(graph, matching, vertex);
            }
        }
    }
}
END_TEST

/* Nemhauser and Trotter's theorem, also on the residual graphs as vertices are taken. */
START_TEST(vertices_at_one_lie_in_a_minimum_cover) {
    int found = 0;
    for (int seed = 0; seed < 300; seed++) {
        g_autoptr(Graph) graph = generate_random_graph(seed, 2, 12, false);
        g_autoptr(Relaxation) relaxation = relaxation_new(graph);
        g_autofree Matching *matching = matching_new(graph);
        bool set[12] = {0};
        for (unsigned taken = 0, vertex = 0; (int)vertex < graph->vertex_count; taken |= 1U << vertex++) {
            int count;
            const int *ones = relaxation_find_ones(relaxation, matching, &count);
            unsigned with = taken;
            for (int i = 0; i < count; i++)
                with |= 1U << ones[i];
            found += count;
            ck_assert_int_eq(matching->size, compute_doubled_residual_lp(graph, set));
            ck_assert_int_eq(compute_min_cover_size(graph, with), compute_min_cover_size(graph, taken));
            relaxation_take(relaxation, matching, (int)vertex);
            set[vertex] = true;
        }
    }
    ck_assert_int_gt(found, 300);
}
END_TEST

START_TEST(lp_value_is_correct_after_taking_few_or_many_vertices) {
    constexpr int VERTEX_COUNT = 300;
    for (int seed = 0; seed < 12; seed++) {
        g_autoptr(Graph) graph =
            graph_generate(seed, nullptr, "gnm:%d,%d", VERTEX_COUNT, VERTEX_COUNT * (2 + seed % 4));
        g_autoptr(Relaxation) relaxation = relaxation_new(graph);
        g_autofree Matching *matching = matching_new(graph);
        bool set[VERTEX_COUNT] = {0};
        for (int vertex = 0, step = 0, ones; vertex < VERTEX_COUNT; step++) {
            relaxation_find_ones(relaxation, matching, &ones);
            ck_assert_int_eq(matching->size, compute_doubled_residual_lp(graph, set));
            for (int left = step % 9 == 8 ? 20 : 1 + step % 3; left > 0 && vertex < VERTEX_COUNT; left--) {
                relaxation_take(relaxation, matching, vertex);
                set[vertex++] = true;
            }
        }
    }
}
END_TEST

START_TEST(a_set_that_lowers_the_lp_by_its_size_is_pareto_optimal_and_extends) {
    for (int seed = 0; seed < 30; seed++) {
        g_autoptr(Graph) graph = generate_random_graph(2 * seed + 1, 2, 8, false);
        int full_lp = compute_doubled_lp_value(graph), optimum = compute_min_cover_size(graph, 0);
        for (unsigned bits = 0; bits < 1U << graph->vertex_count; bits++) {
            bool set[8];
            for (int vertex = 0; vertex < 8; vertex++)
                set[vertex] = bits >> vertex & 1;
            int slack = compute_doubled_residual_lp(graph, set) - (full_lp - 2 * __builtin_popcount(bits));
            ck_assert(slack > 0 || (slack == 0 && compute_min_cover_size(graph, bits) == optimum));
        }
    }
}
END_TEST

START_TEST(the_default_proves_the_minimum_of_small_graphs) {
    for (int seed = 0; seed < 1500; seed++) {
        g_autoptr(Graph) graph = generate_random_graph(seed, 1, 32, false);
        g_autoptr(HeuristicRun) run = run_cover_heuristic("default", graph, seed);
        int minimum = compute_min_cover_size(graph, 0);
        ck_assert_int_eq(run->value, minimum);
        ck_assert_int_eq(run->bound, minimum);
        ck_assert_int_le(vertex_cover_problem.compute_bound(graph), minimum);
    }
}
END_TEST

START_TEST(each_search_alone_finds_the_minimum) {
    static const char *const generators[] = {"gnp:45,0.2", "gnp:100,0.6", "gnp:140,0.7", "gnp:300,0.9",
                                             "gnp:540,0.95"};
    for (size_t i = 0; i < G_N_ELEMENTS(generators); i++) {
        g_autoptr(Graph) graph = graph_generate(i, nullptr, "%s", generators[i]);
        int minimum = compute_igraph_min_cover(graph), count = graph->vertex_count;
        Random random = random_stream(i, 0);
        for (int kind = 0; kind < (count <= MAX_BRANCH_AND_BOUND_VERTICES ? 3 : 2); kind++) {
            bool cover[540];
            int size = count;
            int64_t budget = 100000000;
            memset(cover, true, count);
            EdgeWeightingSearch *weighting = edge_weighting_new(graph, cover);
            TabuSearch *tabu_search = tabu_search_new(graph, cover, 0);
            while (kind == 0 && size > minimum && edge_weighting_improve(weighting, &random, &budget))
                size--;
            while (kind == 1 && size > minimum &&
                   tabu_search_improve(tabu_search, &random, cover, &size, &budget))
                continue;
            if (kind == 2) {
                BranchAndBound *branching = branch_and_bound_new(graph);
                ck_assert(branch_and_bound_improve(branching, cover, &size, &budget));
                branch_and_bound_free(branching);
            }
            ck_assert_int_eq(vertex_cover_problem.evaluate_solution(graph, cover), minimum);
            edge_weighting_free(weighting);
            tabu_search_free(tabu_search);
        }
    }
}
END_TEST

/* By König's theorem a grid's minimum cover is half of its vertices. The two sizes exercise the linear scan
 * and the tournament tree. */
START_TEST(edge_weighting_covers_sparse_graphs) {
    for (int width = 20; width <= 44; width += 24) {
        g_autoptr(Graph) graph = graph_generate(1, nullptr, "grid:%d,%d", width, width);
        g_autoptr(HeuristicRun) run = run_cover_heuristic("random+local-search", graph, 1);
        ck_assert_int_eq(run->value, width * width / 2);
    }
}
END_TEST

SUITE(vertex_cover, compositions_give_the_worked_example, rules_follow_their_definitions,
      swap_reaches_a_local_optimum, matching_is_within_twice_the_optimum_and_reductions_solve_trees,
      lp_value_is_correct_after_vertex_flips, vertices_at_one_lie_in_a_minimum_cover,
      lp_value_is_correct_after_taking_few_or_many_vertices,
      a_set_that_lowers_the_lp_by_its_size_is_pareto_optimal_and_extends,
      the_default_proves_the_minimum_of_small_graphs, each_search_alone_finds_the_minimum,
      edge_weighting_covers_sparse_graphs)

#include "graph/core/generate.h"
#include "graph/rewriting/isomorphism.h"
#include "graph/rewriting/support.h"
#include "harness/cuts.h"
#include "harness/suite.h"
#include "support/stats/chi_square.h"

#include <math.h>

constexpr int RUN_COUNT = 12000;
constexpr int MAX_OUTCOME_COUNT = 64;

constexpr double SIGNIFICANCE_LEVEL = 0.001;

/* Each outcome has a red node whose list is the number of the outcome. */
static void assert_distribution(const char *program, const char *host_text, const double *weights,
                                size_t outcomes) {
    g_autoptr(Host) host = load_test_host(host_text);
    g_autoptr(OutputTally) tally = run_test_tally(program, host, RUN_COUNT);
    ck_assert_uint_eq(tally->failures, 0);
    double counts[MAX_OUTCOME_COUNT] = {0};
    for (guint index = 0; index < tally->classes->len; index++) {
        const OutputClass *class = tally->classes->pdata[index];
        g_autoptr(Host) output = output_class_parse_host(class);
        const HostNode *red = &output->nodes[output->marked[ITEM_NODE][MARK_RED].items[0]];
        uint32_t outcome = atom_get_integer(atom_list_get_slice(&red->item.list));
        ck_assert_uint_lt(outcome, outcomes);
        counts[outcome] += (double)class->count;
    }
    ck_assert_double_gt(compute_chi_square_p(counts, weights, outcomes), SIGNIFICANCE_LEVEL);
}

/* `one` has one match, `three` has three, `none` has none and `never` has weight 0. */
#define RULES                                                                                                \
    " one() [2.0] [(a, 0)|] => [(a, 0 # red)|] interface = {a}"                                              \
    " three(n:int) [(a, n)|] => [(a, n # red)|] interface = {a} where n > 0"                                 \
    " none() [50.0] [(a, 9)|] => [(a, 9 # red)|] interface = {a}"                                            \
    " never() [0.0] [(a, 0)|] => [(a, 9 # red)|] interface = {a}"
#define FOUR_NODES "[(0, 0) (1, 1) (2, 2) (3, 3)|]"

START_TEST(a_call_picks_a_rule_by_weight_and_then_a_uniform_match) {
    assert_distribution("Main = [one, three, none, never]" RULES, FOUR_NODES, (double[]){6, 1, 1, 1}, 4);
}
END_TEST

START_TEST(a_pooled_call_weighs_each_match_by_its_rule) {
    assert_distribution("Main = g_uniform: [one, three, none, never]" RULES, FOUR_NODES,
                        (double[]){2, 1, 1, 1}, 4);
}
END_TEST

/* The two-edge paths, counted by their middle node: 0; 4 * 3 less the pair of parallel edges in both orders;
 * 3 * 2 less the same; 2 * 1; and 0. The high degree of node 1 must not bias its paths. */
START_TEST(symmetric_maps_and_parallel_edges_are_distinct_matches) {
    assert_distribution(
        "Main = [walk] walk(x,y,z:list) [(a, x) (b, y) (c, z)|(e(B), a, b, empty) (f(B), b, c, empty)]"
        " => [(a, x) (b, y # red) (c, z)|] interface = {a, b, c}",
        "[(0, 0) (1, 1) (2, 2) (3, 3) (4, 4)|(0, 0, 1, empty) (1, 1, 2, empty) (2, 1, 2, empty) (3, 2, "
        "3, empty)"
        " (4, 3, 1, empty) (5, 4, 4, empty)]",
        (double[]){0, 10, 4, 2, 0}, 5);
}
END_TEST

/* The first calls enumerate the matches, which gives the last one a budget large enough for rejection
 * sampling to succeed. */
START_TEST(sampling_and_enumeration_have_the_same_distribution) {
    assert_distribution(
        "Main = if [walk] then skip; if [walk] then skip; g_uniform: [walk, lone]"
        " walk(x,y,z:list) [(a, x) (b, y) (c, z)|(e, a, b, empty) (f, b, c, empty)]"
        " => [(a, x) (b, y # red) (c, z)|] interface = {a, b, c}"
        " lone(x:list) [3] [(a, x # any)|] => [(a, x # red)|] interface = {a}",
        "[(0, 0) (1, 1) (2, 2) (3, 3 # blue) (4, 4 # grey)|(0, 0, 1, empty) (1, 1, 2, empty) (2, 1, 2, empty)"
        " (3, 2, 0, empty) (4, 2, 0, empty) (5, 2, 0, empty)]",
        (double[]){3, 2, 6, 3, 3}, 5);
}
END_TEST

START_TEST(or_chooses_each_branch_with_equal_probability) {
    assert_distribution("Main = one or three" RULES, "[(0, 0) (1, 1)|]", (double[]){1, 1}, 2);
}
END_TEST

START_TEST(rand_int_is_uniform_including_its_bounds) {
    assert_distribution("Main = r r() [|] => [(a, rand_int(-1, 2) + 1 # red)|] interface = {}", "[|]",
                        (double[]){1, 1, 1, 1}, 4);
}
END_TEST

/* Each of two candidates passes with probability 1/2, so none does with 1/4. */
START_TEST(a_random_condition_is_drawn_once_for_each_candidate) {
    assert_distribution(
        "Main = try [r] else one r(n:int) [(a, n)|] => [(a, n # red)|] interface = {a} where n > 0 and "
        "rand_int(0, 1) = 1" RULES,
        "[(0, 0) (1, 1) (2, 2)|]", (double[]){2, 3, 3}, 3);
}
END_TEST

START_TEST(gnp_gives_each_graph_its_probability) {
    static const Edge pairs[] = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};
    for (EdgeStyle style = EDGES_LISTED; style <= EDGES_PAIRED; style++) {
        g_autoptr(Host) host = host_from_edges(4, nullptr, pairs, 6, style);
        g_autoptr(GString) atoms = g_string_new(nullptr);
        for (int32_t node = 0; node < 4; node++) {
            append_integer_atom(g_string_truncate(atoms, 0), node);
            host_set_list(host, ITEM_NODE, node, atom_list_copy(slice_from_string(atoms)));
        }
        g_autoptr(OutputTally) tally = run_test_tally("gnp", host, RUN_COUNT);
        ck_assert_uint_eq(tally->classes->len, 64);
        double counts[64], probabilities[64];
        for (guint index = 0; index < 64; index++) {
            const OutputClass *class = tally->classes->pdata[index];
            g_autoptr(Host) output = output_class_parse_host(class);
            int edges = output->count[ITEM_EDGE] / (style == EDGES_PAIRED ? 2 : 1);
            counts[index] = (double)class->count;
            probabilities[index] = pow(0.4, edges) * pow(0.6, 6 - edges);
        }
        ck_assert_double_gt(compute_chi_square_p(counts, probabilities, 64), SIGNIFICANCE_LEVEL);
    }
}
END_TEST

/* There are 11 graphs on four nodes (OEIS A000088). */
START_TEST(outcomes_are_grouped_by_isomorphism) {
    g_autoptr(Host) host = load_test_host("[(0, empty) (1, empty) (2, empty) (3, empty)|]");
    for (int32_t pair = 0; pair < 16; pair++)
        if (pair / 4 != pair % 4)
            host_add_edge(host, pair / 4, pair % 4, (AtomList){0}, MARK_NONE);
    g_autoptr(OutputTally) tally = run_test_tally("gnp", host, 4000);
    ck_assert_uint_eq(tally->classes->len, 11);
}
END_TEST

/* There are 104 relations on three points (OEIS A000595) and 218 digraphs on four (A000273). */
START_TEST(canonical_form_count_equals_unlabelled_digraph_count) {
    for (int nodes = 3; nodes <= 4; nodes++) {
        g_autoptr(GHashTable) forms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
        for (int arcs = 0; arcs < 1 << nodes * nodes; arcs++) {
            if (nodes == 4 && (arcs & 0x8421))
                continue;
            g_autoptr(Host) host = host_from_edges(nodes, nullptr, nullptr, 0, EDGES_LISTED);
            for (int arc = 0; arc < nodes * nodes; arc++)
                if (arcs >> arc & 1)
                    host_add_edge(host, arc / nodes, arc % nodes, (AtomList){0}, MARK_NONE);
            g_hash_table_add(forms, host_compute_canonical_form(host));
        }
        ck_assert_uint_eq(g_hash_table_size(forms), nodes == 3 ? 104 : 218);
    }
}
END_TEST

/* The permutations of six nodes have 11 cycle types, and colour refinement tells none of them apart. Swapping
 * the targets of two edges reaches those without a loop: 6, 4 + 2, 3 + 3 and 2 + 2 + 2. */
START_TEST(outcomes_with_equal_fingerprints_are_distinguished) {
    g_autoptr(Host) host =
        load_test_host("[(0, 0) (1, 0) (2, 0) (3, 0) (4, 0) (5, 0)|"
                       "(0, 0, 1, 0) (1, 1, 2, 0) (2, 2, 3, 0) (3, 3, 4, 0) (4, 4, 5, 0) (5, 5, 0, 0)]");
    g_autoptr(OutputTally) tally = run_test_tally(
        "Main = ([swap]; skip or break)! swap() [(a, 0) (b, 0) (c, 0) (d, 0)|(e, a, b, 0) (f, c, d, 0)]"
        " => [(a, 0) (b, 0) (c, 0) (d, 0)|(e, a, d, 0) (f, c, b, 0)] interface = {a, b, c, d}",
        host, 500);
    ck_assert_uint_eq(tally->classes->len, 4);
}
END_TEST

START_TEST(karger_success_rate_meets_its_lower_bound) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        int nodes = 6 + (int)seed, runs = 1000, successes = 0, copies = 1 + (int)(seed % 2);
        g_autoptr(Graph) graph = graph_generate(seed, nullptr, "connected:%d,%d", nodes, 2 * nodes);
        g_autoptr(Host) host = host_from_edges(nodes, nullptr, graph->edges, graph->edge_count, seed % 2);
        g_autoptr(OutputTally) tally = run_test_tally("karger", host, runs);
        int min_cut_size = compute_exact_minimum_cut(graph);
        for (guint index = 0; index < tally->classes->len; index++) {
            const OutputClass *class = tally->classes->pdata[index];
            g_autoptr(Host) output = output_class_parse_host(class);
            ck_assert_int_eq(output->count[ITEM_NODE], 2);
            ck_assert_int_ge(output->count[ITEM_EDGE], copies * min_cut_size);
            successes += output->count[ITEM_EDGE] == copies * min_cut_size ? (int)class->count : 0;
        }
        ck_assert_int_ge(successes * nodes * (nodes - 1), 2 * runs);
    }
}
END_TEST

/* A cycle meets the bound exactly: each of its n(n-1)/2 minimum cuts is as likely as any other. */
START_TEST(karger_finds_each_cut_of_a_cycle_equally_often) {
    g_autoptr(Host) host =
        load_test_host("[(0, empty) (1, empty) (2, empty) (3, empty) (4, empty)|"
                       "(0, 0, 1, 0) (1, 1, 2, 1) (2, 2, 3, 2) (3, 3, 4, 3) (4, 4, 0, 4)]");
    g_autoptr(OutputTally) tally = run_test_tally("karger", host, RUN_COUNT);
    ck_assert_uint_eq(tally->classes->len, 10);
    double counts[10], weights[10];
    for (guint index = 0; index < 10; index++) {
        counts[index] = (double)((const OutputClass *)tally->classes->pdata[index])->count;
        weights[index] = 1;
    }
    ck_assert_double_gt(compute_chi_square_p(counts, weights, 10), SIGNIFICANCE_LEVEL);
}
END_TEST

SUITE(pgp2, a_call_picks_a_rule_by_weight_and_then_a_uniform_match,
      a_pooled_call_weighs_each_match_by_its_rule, symmetric_maps_and_parallel_edges_are_distinct_matches,
      sampling_and_enumeration_have_the_same_distribution, or_chooses_each_branch_with_equal_probability,
      rand_int_is_uniform_including_its_bounds, a_random_condition_is_drawn_once_for_each_candidate,
      gnp_gives_each_graph_its_probability, outcomes_are_grouped_by_isomorphism,
      canonical_form_count_equals_unlabelled_digraph_count,
      outcomes_with_equal_fingerprints_are_distinguished, karger_success_rate_meets_its_lower_bound,
      karger_finds_each_cut_of_a_cycle_equally_often)

#include "graph/core/generate.h"
#include "graph/io/read.h"
#include "harness/suite.h"

START_TEST(loops_and_duplicates_are_counted_and_separated) {
    g_autoptr(Graph) graph =
        graph_new(edge_list_parse("g", "1 2\n2 1\n3 3\n1 2\n3 1\n", (GraphReadOptions){}, nullptr));
    g_autofree char *description = graph_describe(graph);
    ck_assert_str_eq(description, "3 vertices and 2 edges (edge list); 1 loop; 2 repeated edges merged");
    ck_assert_int_eq(graph->loop_vertices[0], 2);
}
END_TEST

START_TEST(a_pair_is_joined_in_the_graph_or_in_its_complement) {
    g_autoptr(Graph) graph = graph_generate(1, nullptr, "gnm:30,100");
    g_autoptr(Graph) complement = graph_build_complement(graph, nullptr);
    ck_assert_int_eq(complement->edge_count, 30 * 29 / 2 - 100);
    for (int one = 0; one < 30; one++)
        for (int other = 0; other < one; other++)
            ck_assert((graph_find_edge(graph, one, other) < 0) !=
                      (graph_find_edge(complement, other, one) < 0));
    for (int i = 0; i < graph->edge_count; i++)
        ck_assert_int_eq(graph_find_edge(graph, graph->edges[i].from, graph->edges[i].to), i);
}
END_TEST

START_TEST(generators_give_the_sizes_of_their_formulas) {
    static const struct {
        const char *specification;
        int vertices, edges;
    } cases[] = {{"gloc:4,12", 12, 17},     {"bipartite:4,6", 10, 24}, {"grid:3,4", 12, 17},
                 {"petersen:5,2", 10, 15},  {"complete:6", 6, 15},     {"cycle:5", 5, 5},
                 {"path:5", 5, 4},          {"tree:40", 40, 39},       {"connected:40,45", 40, 45},
                 {"connected:6,15", 6, 15}, {"regular:10,7", 10, 35},  {"preferential:20,2", 20, 37},
                 {"gnp:7,1", 7, 21},        {"geometric:7,1.5", 7, 21}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Graph) graph = graph_load(cases[i].specification, (GraphReadOptions){}, 1, nullptr);
        ck_assert_int_eq(graph->vertex_count, cases[i].vertices);
        ck_assert_int_eq(graph->edge_count, cases[i].edges);
        ck_assert_int_eq(graph_label_components(graph, nullptr), 1);
    }
}
END_TEST

START_TEST(invalid_specifications_are_refused) {
    static const char *const specifications[] = {
        "gnm",       "gnm:5",           "gnm:5,11",    "gnm:5.5,2", "gnp:5,2",
        "gloc:2,20", "complete:100000", "regular:5,3", "path:1e99", "connected:9,3"};
    for (size_t i = 0; i < G_N_ELEMENTS(specifications); i++) {
        g_autoptr(GError) error = nullptr;
        ck_assert_ptr_null(edge_list_generate(specifications[i], 1, &error));
        ck_assert(g_str_has_prefix(error->message, specifications[i]));
    }
}
END_TEST

SUITE(graph, loops_and_duplicates_are_counted_and_separated,
      a_pair_is_joined_in_the_graph_or_in_its_complement, generators_give_the_sizes_of_their_formulas,
      invalid_specifications_are_refused)

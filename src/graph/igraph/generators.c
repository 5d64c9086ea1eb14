/* The generators that graph/core/generators.def lists. */
#include "graph/igraph/conversion.h"
#include "graph/igraph/operations.h"

#if IGRAPH_VERSION_MAJOR >= 1
#define SIMPLE_UNDIRECTED IGRAPH_UNDIRECTED, IGRAPH_SIMPLE_SW, IGRAPH_EDGE_UNLABELED
#else
#define SIMPLE_UNDIRECTED IGRAPH_UNDIRECTED, IGRAPH_NO_LOOPS
#endif

/* Adds a path through the vertices from `first` up to `end`, attached to `anchor`. */
static void add_path(igraph_vector_int_t *ends, int anchor, int first, int end) {
    for (int vertex = first; vertex < end; anchor = vertex++) {
        igraph_vector_int_push_back(ends, anchor);
        igraph_vector_int_push_back(ends, vertex);
    }
}

static void add_edge(igraph_vector_int_t *ends, int from, int to) {
    add_path(ends, from, to, to + 1);
}

/* G_loc(r, n): in each of two components, u and v are both joined to the r - 2 others. */
static igraph_error_t generate_gloc(igraph_t *graph, double r, double n) {
    if (r < 3 || n < 2 * r + 3)
        IGRAPH_ERROR("R must be at least 3, and N at least 2R+3", IGRAPH_EINVAL);
    igraph_vector_int_t ends;
    igraph_vector_int_init(&ends, 0);
    int size = (int)r, x = 2 * size, y = x + 1;
    for (int u = 0; u < x; u += size) {
        add_edge(&ends, u, u + 1);
        for (int w = u + 2; w < u + size; w++) {
            add_edge(&ends, u, w);
            add_edge(&ends, u + 1, w);
        }
        add_edge(&ends, u, x);
        add_edge(&ends, u + 1, y);
    }
    add_edge(&ends, x, y);
    add_path(&ends, x, y + 1, (int)n);
    igraph_error_t code = igraph_create(graph, &ends, (int)n, IGRAPH_UNDIRECTED);
    igraph_vector_int_destroy(&ends);
    return code;
}

static igraph_error_t generate_gnm(igraph_t *graph, double n, double m) {
    return igraph_erdos_renyi_game_gnm(graph, (int)n, (int)m, SIMPLE_UNDIRECTED);
}

static igraph_error_t generate_gnp(igraph_t *graph, double n, double p) {
    return igraph_erdos_renyi_game_gnp(graph, (int)n, p, SIMPLE_UNDIRECTED);
}

/* A uniform tree, and then uniform edges among the other pairs. */
static igraph_error_t generate_connected(igraph_t *graph, double n, double m) {
    igraph_t tree, extra;
    if (m < n - 1)
        IGRAPH_ERROR("M must be at least N-1", IGRAPH_EINVAL);
    IGRAPH_CHECK(generate_gnm(&extra, n, m));
    igraph_tree_game(&tree, (int)n, IGRAPH_UNDIRECTED, IGRAPH_RANDOM_TREE_PRUFER);
    igraph_vector_int_t order, ends;
    igraph_vector_int_init_range(&order, 0, (int)m);
    igraph_vector_int_shuffle(&order);
    igraph_vector_int_init(&ends, 0);
    for (int i = 0, remaining_count = (int)(m - igraph_ecount(&tree)); remaining_count > 0; i++) {
        int from = (int)IGRAPH_FROM(&extra, VECTOR(order)[i]), to = (int)IGRAPH_TO(&extra, VECTOR(order)[i]);
        igraph_integer_t tree_edge;
        igraph_get_eid(&tree, &tree_edge, from, to, IGRAPH_UNDIRECTED, false);
        if (tree_edge < 0) {
            add_edge(&ends, from, to);
            remaining_count--;
        }
    }
    *graph = tree;
    igraph_add_edges(graph, &ends, nullptr);
    igraph_vector_int_destroy(&order);
    igraph_vector_int_destroy(&ends);
    igraph_destroy(&extra);
    return IGRAPH_SUCCESS;
}

static igraph_error_t generate_preferential(igraph_t *graph, double n, double k) {
    return igraph_barabasi_game(graph, (int)n, 1, (int)k, nullptr, true, 1, IGRAPH_UNDIRECTED,
                                IGRAPH_BARABASI_PSUMTREE, nullptr);
}

static igraph_error_t generate_geometric(igraph_t *graph, double n, double radius) {
    return igraph_grg_game(graph, (int)n, radius, false, nullptr, nullptr);
}

static igraph_error_t generate_regular(igraph_t *graph, double n, double k) {
    return igraph_k_regular_game(graph, (int)n, (int)k, IGRAPH_UNDIRECTED, false);
}

static igraph_error_t generate_bipartite(igraph_t *graph, double a, double b) {
    return igraph_full_bipartite(graph, nullptr, (int)a, (int)b, IGRAPH_UNDIRECTED, IGRAPH_ALL);
}

static igraph_error_t generate_grid(igraph_t *graph, double width, double height) {
    igraph_vector_int_t sides;
    igraph_vector_int_init_array(&sides, (igraph_integer_t[]){(int)width, (int)height}, 2);
    igraph_error_t code = igraph_square_lattice(graph, &sides, 1, IGRAPH_UNDIRECTED, false, nullptr);
    igraph_vector_int_destroy(&sides);
    return code;
}

static igraph_error_t generate_tree(igraph_t *graph, double n, G_GNUC_UNUSED double unused) {
    return igraph_tree_game(graph, (int)n, IGRAPH_UNDIRECTED, IGRAPH_RANDOM_TREE_PRUFER);
}

static igraph_error_t generate_complete(igraph_t *graph, double n, G_GNUC_UNUSED double unused) {
    return igraph_full(graph, (int)n, IGRAPH_UNDIRECTED, IGRAPH_NO_LOOPS);
}

static igraph_error_t generate_cycle(igraph_t *graph, double n, G_GNUC_UNUSED double unused) {
    return igraph_ring(graph, (int)n, IGRAPH_UNDIRECTED, false, true);
}

static igraph_error_t generate_path(igraph_t *graph, double n, G_GNUC_UNUSED double unused) {
    return igraph_ring(graph, (int)n, IGRAPH_UNDIRECTED, false, false);
}

static igraph_error_t generate_petersen(igraph_t *graph, double n, double k) {
    return igraph_generalized_petersen(graph, (int)n, (int)k);
}

static igraph_error_t (*const generator_functions[])(igraph_t *graph, double a, double b) = {
#define GENERATOR(name, parameters, size_formula) generate_##name,
#include "graph/core/generators.def"
#undef GENERATOR
};

EdgeList *generate_graph(size_t generator_index, const double numbers[2], uint64_t seed, char **cause) {
    igraph_t graph;
    igraph_rng_seed(igraph_rng_default(), seed);
    begin_igraph_error_capture();
    igraph_error_t code = generator_functions[generator_index](&graph, numbers[0], numbers[1]);
    g_autofree char *message = end_igraph_error_capture();
    if (code != IGRAPH_SUCCESS) {
        *cause = g_strdup(message ? message : igraph_strerror(code));
        return nullptr;
    }
    EdgeList *list = edge_list_from_igraph(&graph, "generated");
    igraph_destroy(&graph);
    return list;
}

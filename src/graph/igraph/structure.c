/* Articulation points and canonical labelings. */
#include "graph/igraph/conversion.h"
#include "graph/igraph/operations.h"

/* Copies `vector` to `array`, destroys `vector`, and returns its size. */
static int move_to_array(igraph_vector_int_t *vector, int *array) {
    int count = (int)igraph_vector_int_size(vector);
    for (int index = 0; index < count; index++)
        array[index] = (int)VECTOR(*vector)[index];
    igraph_vector_int_destroy(vector);
    return count;
}

int find_cut_vertices(const Graph *graph, int *cut_vertex_list) {
    igraph_t copy;
    igraph_vector_int_t result;
    graph_to_igraph(graph, &copy);
    igraph_vector_int_init(&result, 0);
    igraph_articulation_points(&copy, &result);
    igraph_destroy(&copy);
    return move_to_array(&result, cut_vertex_list);
}

void compute_canonical_labeling(int vertex_count, const int *colours, const GArray *arcs, int *labeling) {
    igraph_t graph;
    igraph_vector_int_t classes, result;
    edges_to_igraph(vertex_count, (const Edge *)arcs->data, (int)arcs->len, IGRAPH_DIRECTED, &graph);
    igraph_vector_int_init(&classes, vertex_count);
    for (int vertex = 0; vertex < vertex_count; vertex++)
        VECTOR(classes)[vertex] = colours[vertex];
    igraph_vector_int_init(&result, 0);
#if IGRAPH_VERSION_MAJOR >= 1
    /* igraph 1.0 maps canonical indices to vertices, which is the inverse of what 0.10 returns. */
    igraph_vector_int_t inverse;
    igraph_vector_int_init(&inverse, 0);
    igraph_canonical_permutation_bliss(&graph, &classes, &inverse, IGRAPH_BLISS_FL, nullptr);
    igraph_invert_permutation(&inverse, &result);
    igraph_vector_int_destroy(&inverse);
#else
    igraph_canonical_permutation(&graph, &classes, &result, IGRAPH_BLISS_FL, nullptr);
#endif
    igraph_vector_int_destroy(&classes);
    igraph_destroy(&graph);
    move_to_array(&result, labeling);
}

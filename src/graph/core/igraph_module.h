/* The operations that igraph provides. Loading igraph and its linear algebra libraries takes longer than most
 * small jobs, so src/graph/igraph/ is built as a module that is loaded on first use. */
#ifndef METAPHI_GRAPH_CORE_IGRAPH_MODULE_H
#define METAPHI_GRAPH_CORE_IGRAPH_MODULE_H

#include "graph/core/graph.h"
#include "graph/core/scanner.h"

typedef struct {
    /* A reader, as in formats.h. */
    EdgeList *(*read_gml)(Scanner *scanner);

    /* `generator_index` is a row of generators.def. Returns nullptr if no such graph exists; the caller then
     * frees *cause. */
    EdgeList *(*generate)(size_t generator_index, const double numbers[2], uint64_t seed, char **cause);

    /* Writes the articulation points to `cut_vertex_list` and returns their number. */
    int (*find_cut_vertices)(const Graph *graph, int *cut_vertex_list);

    /* Writes to `labeling` each vertex's index in the canonical order of a coloured digraph. `arcs` holds
     * Edge. */
    void (*compute_canonical_labeling)(int vertex_count, const int *colours, const GArray *arcs,
                                       int *labeling);
} IgraphModule;

const IgraphModule *get_igraph_module(void);

#endif

/* The implementations of the members of IgraphModule, which documents them. */
#ifndef METAPHI_GRAPH_IGRAPH_OPERATIONS_H
#define METAPHI_GRAPH_IGRAPH_OPERATIONS_H

#include "graph/core/igraph_module.h"

EdgeList *read_gml(Scanner *scanner);
EdgeList *generate_graph(size_t generator_index, const double numbers[2], uint64_t seed, char **cause);
int find_cut_vertices(const Graph *graph, int *cut_vertex_list);
void compute_canonical_labeling(int vertex_count, const int *colours, const GArray *arcs, int *labeling);

#endif

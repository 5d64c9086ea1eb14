#include "graph/igraph/operations.h"

__attribute__((visibility("default")))
const IgraphModule metaphi_igraph = {read_gml, generate_graph, find_cut_vertices, compute_canonical_labeling};

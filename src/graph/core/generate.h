/* Graph generators, specified as NAME:NUMBER,NUMBER, such as "gnm:100,300". Vertices are named from 0. The
 * caller owns each result. */
#ifndef METAPHI_GRAPH_CORE_GENERATE_H
#define METAPHI_GRAPH_CORE_GENERATE_H

#include "graph/core/graph.h"

/* Returns true if `text`, up to any colon, is the name of a generator. */
bool is_generator_name(const char *text);

/* Deterministic in `specification` and `seed`. */
EdgeList *edge_list_generate(const char *specification, uint64_t seed, GError **error);

/* Generates a simple graph from a specification given as printf arguments. */
Graph *graph_generate(uint64_t seed, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

#endif

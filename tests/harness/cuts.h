/* The oracle for minimum cuts: Stoer and Wagner's exact algorithm, from igraph. */
#ifndef METAPHI_TESTS_CUTS_H
#define METAPHI_TESTS_CUTS_H

#include "graph/igraph/conversion.h"

static inline int compute_exact_minimum_cut(const Graph *graph) {
    igraph_t copy;
    igraph_real_t size;
    graph_to_igraph(graph, &copy);
    igraph_mincut_value(&copy, &size, nullptr);
    igraph_destroy(&copy);
    return (int)size;
}

#endif

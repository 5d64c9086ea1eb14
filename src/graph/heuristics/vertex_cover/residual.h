/* A partial cover and the graph of its uncovered edges, with the priority queues from which the rules select
 * vertices. Updates run->chosen and run->evaluations. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_RESIDUAL_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_RESIDUAL_H

#include "graph/heuristics/min_tree.h"
#include "graph/heuristics/run.h"
#include "graph/heuristics/vertex_cover/relaxation.h"

typedef enum { ORDER_HIGHEST_DEGREE, ORDER_LOWEST_DEGREE, ORDER_CHANGED, ORDER_COUNT } VertexOrder;

typedef struct {
    MinTree tree;
    int log_position; /* the number of log entries applied to `tree` */
} VertexQueue;

typedef struct {
    HeuristicRun *run;
    const Graph *graph;
    bool *taken;
    int *degrees; /* 0 for a taken vertex */
    int size, uncovered;
    GArray *flipped; /* optional; receives each vertex that enters or leaves the cover; not owned */
    int *log;        /* the vertices whose degree has fallen, in order */
    int log_length;
    /* The remaining fields are built on first use. */
    VertexQueue queues[ORDER_COUNT];
    int first_edge; /* all earlier edges are covered */
    int *edge_pool; /* a superset of the uncovered edges */
    int pool_size;
    uint64_t *signatures; /* by vertex: bits modulo 64 for itself and a superset of its untaken neighbours */
    int *outside_counts;
    Relaxation *relaxation;
    Matching *matching;
} ResidualGraph;

ResidualGraph *residual_new(HeuristicRun *run);
void residual_free(ResidualGraph *residual);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResidualGraph, residual_free)

/* Adds `vertex` to the cover, unless it is already taken. */
void residual_take(ResidualGraph *residual, int vertex);

/* Moves `vertex` into or out of a complete cover. The caller must leave the cover complete. */
void residual_flip(ResidualGraph *residual, int vertex);

/* Returns, for each vertex, its number of neighbours outside the complete cover. residual_flip() updates the
 * counts. */
const int *residual_get_outside_counts(ResidualGraph *residual);

/* Returns the first vertex in `order` that has an uncovered edge, or -1. ORDER_CHANGED returns each vertex
 * once, and again after each decrease of its degree. */
int residual_next_vertex(ResidualGraph *residual, VertexOrder order);

#endif

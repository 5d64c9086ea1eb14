/* The LP relaxation of vertex cover on the vertices that are not taken. Its value is half the size of a
 * maximum matching of the bipartite double cover, which is repaired incrementally after each change. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_RELAXATION_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_RELAXATION_H

#include "graph/core/graph.h"

/* Contains no pointers, so it can be copied with memcpy() and matching_get_byte_count(). */
typedef struct {
    int size;    /* twice the LP value, once repaired */
    int mates[]; /* of left copies, then of right copies: a vertex, UNMATCHED or TAKEN */
} Matching;

constexpr int UNMATCHED = -1;
constexpr int TAKEN = -2;

/* Scratch space for repairs on one graph. The graph must outlive the Relaxation. */
typedef struct Relaxation Relaxation;

Relaxation *relaxation_new(const Graph *graph);
void relaxation_free(Relaxation *relaxation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Relaxation, relaxation_free)

/* Returns the number of vertices and edges visited since the previous call. */
int64_t relaxation_drain_ticks(Relaxation *relaxation);

size_t matching_get_byte_count(const Graph *graph);

/* Returns the empty matching, with no vertex taken. Free it with g_free(). */
Matching *matching_new(const Graph *graph);

/* Removes `vertex` from the graph, or restores it. */
void matching_flip(const Graph *graph, Matching *matching, int vertex);

/* Augments `matching` until it is maximum. */
void relaxation_repair(Relaxation *relaxation, Matching *matching);

/* Takes `vertex` permanently; relaxation_find_ones() must have been called first. Unlike matching_flip(),
 * records the copies to repair, so that the next relaxation_find_ones() needs no pass over the graph. */
void relaxation_take(Relaxation *relaxation, Matching *matching, int vertex);

/* Repairs `matching` and returns the *count vertices of value 1 in an optimal half-integral solution. The
 * array is valid until the next call. */
const int *relaxation_find_ones(Relaxation *relaxation, Matching *matching, int *count);

/* Returns twice the LP value of `graph`. */
int compute_doubled_lp_value(const Graph *graph);

#endif

/* A vertex set as a bit string, whose fitness is updated incrementally as bits flip. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_BIT_COVER_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_BIT_COVER_H

#include "graph/heuristics/vertex_cover/bitset.h"
#include "graph/heuristics/vertex_cover/relaxation.h"
#include "support/stats/random.h"

/* The non-zero words of the adjacency matrix. A row has at most one per neighbour, and far fewer in a dense
 * graph. */
typedef struct {
    const Graph *graph; /* not owned */
    int word_count;     /* of one bit string */
    int *offsets;       /* by vertex, into `word_indices` and `masks` */
    int *word_indices;
    uint64_t *masks;
    Relaxation *relaxation; /* nullptr if the remainder counts edges */
} BitGraph;

typedef struct {
    int size;
    int remainder;      /* the uncovered edges, or twice their LP value */
    Matching *matching; /* with the LP only */
    bool is_exposed_valid;
    uint64_t bits[]; /* the set, followed by the exposed vertices: the endpoints of uncovered edges */
} BitCover;

BitGraph *bit_graph_new(const Graph *graph, bool uses_lp);
void bit_graph_free(BitGraph *bit_graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BitGraph, bit_graph_free)

/* Returns the empty set. */
BitCover *bit_cover_new(const BitGraph *bit_graph);
void bit_cover_free(BitCover *cover);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BitCover, bit_cover_free)

/* Sets the empty `cover` to `chosen` or, if `chosen` is null, to a uniformly random set. */
void bit_cover_initialise(const BitGraph *bit_graph, BitCover *cover, const bool *chosen, Random *random);

void bit_cover_copy(const BitGraph *bit_graph, BitCover *copy, const BitCover *cover);
void bit_cover_write(const Graph *graph, const BitCover *cover, bool *chosen);

/* With the LP, cover->remainder is only a lower bound until bit_cover_repair() is called. */
void bit_cover_flip(const BitGraph *bit_graph, BitCover *cover, const int *vertices, int count);
void bit_cover_repair(const BitGraph *bit_graph, BitCover *cover);

/* Returns the endpoints of the uncovered edges; valid until `cover` changes. */
const uint64_t *bit_cover_get_exposed(const BitGraph *bit_graph, BitCover *cover);

/* Derives the exposed vertices of `child` incrementally. `child` must be `parent` with `vertices` flipped. */
void bit_cover_inherit_exposed(const BitGraph *bit_graph, BitCover *child, const BitCover *parent,
                               const int *vertices, int count);

/* Returns true if the uncovered edges incident to `vertices` outnumber limits[size of `set`]. Overwrites
 * `set`. */
bool bit_cover_exceeds_uncovered_limit(const BitGraph *bit_graph, const uint64_t *vertices, uint64_t *set,
                                       const int *limits);

#endif

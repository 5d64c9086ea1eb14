/* The data structure of the edge-weighting search: cover membership, edge weights and vertex scores. A
 * vertex's score is the weight of its edges to vertices outside the cover: the loss from removing it or the
 * gain from adding it. A dense graph is stored as a matrix, whose rows are added with SIMD instructions. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_VERTEX_SCORES_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_VERTEX_SCORES_H

#include "graph/core/graph.h"
#include "graph/heuristics/min_tree.h"

/* Flag bits above a score, which exclude the vertex from removal. */
constexpr int SCORE_OUTSIDE = 1 << 30;
constexpr int SCORE_TABU = 1 << 29;

/* An edge, with the index of its weight at each endpoint. */
typedef struct {
    int ends[2], weight_indices[2];
} WeightedEdge;

typedef struct {
    const Graph *graph;
    int padded_count; /* the vertex count, rounded up to a multiple of the SIMD width */
    int32_t *scores;  /* including the flag bits */
    uint32_t *tags;   /* the time of each vertex's last flip, above `tag_bits` bits that hold the vertex */
    int tag_bits;
    uint32_t now;
    uint16_t *weights;             /* by arc, or by row and column */
    int *reverse_arcs;             /* by arc: the edge's arc at its other endpoint; nullptr with a matrix */
    uint64_t *rows, *outside_bits; /* with a matrix, bit sets: adjacency rows, and the non-cover vertices */
    MinTree order;                 /* used only if cheaper than a linear scan */
    int64_t total_weight;
    bool is_weight_saturated; /* an edge weight has reached UINT16_MAX */
} VertexScores;

/* Initialises every edge weight to 1. `graph` must outlive the result. */
VertexScores scores_new(const Graph *graph, const bool *cover);
void scores_clear(VertexScores *scores);

/* Returns the non-tabu cover vertex of minimum score; on ties, the least recently flipped. */
int scores_find_min_vertex(const VertexScores *scores);

/* Removes `vertex` from the cover, writes the newly uncovered edges to `uncovered` and returns their
 * count. */
int scores_remove(VertexScores *scores, int vertex, WeightedEdge *uncovered);

/* Adds `vertex` to the cover and marks it tabu. */
void scores_add(VertexScores *scores, int vertex);

/* Multiplies every weight by `decay_factor`, keeping a minimum of 1. */
void scores_decay_weights(VertexScores *scores, double decay_factor);

/* Returns a value that is larger the more recently `vertex` was flipped. */
static inline uint32_t scores_get_recency(const VertexScores *scores, int vertex) {
    return scores->tags[vertex] - (scores->now << scores->tag_bits);
}

static inline void scores_change(VertexScores *scores, int vertex, int32_t amount) {
    int64_t score = scores->scores[vertex] += amount;
    if (scores->order.keys)
        min_tree_set(&scores->order, vertex, score << 32 | scores->tags[vertex]);
}

/* Adds 1 to the weight of the uncovered `edge`. */
static inline void scores_increment_weight(VertexScores *scores, WeightedEdge edge) {
    scores->is_weight_saturated |= ++scores->weights[edge.weight_indices[0]] == UINT16_MAX;
    scores->weights[edge.weight_indices[1]]++;
    scores_change(scores, edge.ends[0], 1);
    scores_change(scores, edge.ends[1], 1);
    scores->total_weight++;
}

#endif

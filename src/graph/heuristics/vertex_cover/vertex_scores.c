#include "graph/heuristics/vertex_cover/vertex_scores.h"

#include "graph/heuristics/vertex_cover/bitset.h"
#include "support/util/target_clones.h"

/* A linear scan, or a matrix, is used while the ratio of vertex count to average degree is at most its
 * limit. */
constexpr int LANE_COUNT = 32;
constexpr int MAX_SCAN_VERTICES = 8192;
constexpr int MAX_SCAN_SPARSITY = 400;
constexpr int MAX_MATRIX_SPARSITY = 24;

static int get_weight_index(const VertexScores *scores, int vertex, int arc) {
    return scores->rows ? vertex * scores->padded_count + scores->graph->neighbours[arc] : arc;
}

void scores_decay_weights(VertexScores *scores, double decay_factor) {
    const Graph *graph = scores->graph;
    int64_t doubled_total = 0;
    for (int vertex = 0; vertex < graph->vertex_count; vertex++) {
        int32_t score = 0;
        FOR_EACH_ARC(arc, graph, vertex) {
            uint16_t *weight = &scores->weights[get_weight_index(scores, vertex, arc)];
            *weight = MAX(1, (int)(*weight * decay_factor));
            score += scores->scores[graph->neighbours[arc]] >= SCORE_OUTSIDE ? *weight : 0;
            doubled_total += *weight;
        }
        scores_change(scores, vertex, score - scores->scores[vertex] % SCORE_TABU);
    }
    scores->total_weight = doubled_total / 2;
    scores->is_weight_saturated = false;
}

static int get_word_count(const VertexScores *scores) {
    return (scores->padded_count + 63) / 64;
}

static void allocate_matrix(VertexScores *scores, const bool *cover) {
    const Graph *graph = scores->graph;
    scores->weights = g_new0(uint16_t, graph->vertex_count * scores->padded_count);
    scores->rows = g_new0(uint64_t, graph->vertex_count *get_word_count(scores));
    scores->outside_bits = g_new0(uint64_t, get_word_count(scores));
    for (int vertex = 0; vertex < graph->vertex_count; vertex++) {
        if (!cover[vertex])
            flip_bit(scores->outside_bits, vertex);
        FOR_EACH_ARC(arc, graph, vertex)
        flip_bit(scores->rows + vertex * get_word_count(scores), graph->neighbours[arc]);
    }
}

static void allocate_lists(VertexScores *scores) {
    const Graph *graph = scores->graph;
    g_autofree int *next = g_memdup2(graph->offsets, graph->vertex_count * sizeof(int));
    scores->weights = g_new0(uint16_t, 2 * graph->edge_count);
    scores->reverse_arcs = g_new(int, 2 * graph->edge_count);
    for (int arc = 0; arc < 2 * graph->edge_count; arc++)
        scores->reverse_arcs[arc] = next[graph->neighbours[arc]]++;
}

VertexScores scores_new(const Graph *graph, const bool *cover) {
    int count = graph->vertex_count, padded_count = (count + LANE_COUNT - 1) & -LANE_COUNT;
    double sparsity = count > MAX_SCAN_VERTICES ? G_MAXDOUBLE : count / (2.0 * graph->edge_count / count);
    VertexScores scores = {graph, padded_count, g_new0(int32_t, padded_count), g_new0(uint32_t, padded_count),
                           .now = 1};
    if (sparsity <= MAX_SCAN_SPARSITY)
        scores.tag_bits = (int)g_bit_storage(padded_count - 1);
    else
        scores.order = min_tree_new(count);
    for (int vertex = 0; vertex < padded_count; vertex++) {
        scores.scores[vertex] = vertex < count && cover[vertex] ? 0 : SCORE_OUTSIDE;
        scores.tags[vertex] = scores.tag_bits ? vertex : 0;
    }
    if (sparsity <= MAX_MATRIX_SPARSITY)
        allocate_matrix(&scores, cover);
    else
        allocate_lists(&scores);
    scores_decay_weights(&scores, 0);
    return scores;
}

void scores_clear(VertexScores *scores) {
    min_tree_clear(&scores->order);
    g_free(scores->scores);
    g_free(scores->tags);
    g_free(scores->weights);
    g_free(scores->reverse_arcs);
    g_free(scores->rows);
    g_free(scores->outside_bits);
}

/* Masking `padded_count` tells the compiler that no scalar epilogue is needed. */
CLONED_FOR("avx512f", "avx2")
static uint32_t scan_for_min_score(const int32_t *scores, const uint32_t *tags, int padded_count,
                                   uint32_t now) {
    int32_t min_score = INT32_MAX;
    uint32_t oldest = UINT32_MAX;
    for (int i = 0; i < (padded_count & -LANE_COUNT); i++)
        min_score = MIN(min_score, scores[i]);
    for (int i = 0; i < (padded_count & -LANE_COUNT); i++) {
        uint32_t recency = (tags[i] - now) | -(uint32_t)(scores[i] != min_score);
        oldest = MIN(oldest, recency);
    }
    return oldest;
}

CLONED_FOR("arch=x86-64-v4", "avx2")
static void add_row(int32_t *restrict scores, const uint16_t *restrict row, int padded_count, int32_t sign) {
    for (int i = 0; i < (padded_count & -LANE_COUNT); i++)
        scores[i] += (row[i] ^ sign) - sign;
}

int scores_find_min_vertex(const VertexScores *scores) {
    if (scores->order.keys)
        return min_tree_get_min_item(&scores->order);
    uint32_t oldest = scan_for_min_score(scores->scores, scores->tags, scores->padded_count,
                                         scores->now << scores->tag_bits);
    /* A tag of all ones is indistinguishable from no match, but is then also the correct result. */
    return (int)(oldest & ((1U << scores->tag_bits) - 1));
}

static void flip_vertex(VertexScores *scores, int vertex, int32_t flags) {
    scores->tags[vertex] = scores->now++ << scores->tag_bits | (scores->tag_bits ? vertex : 0);
    scores_change(scores, vertex, flags - (scores->scores[vertex] & -SCORE_TABU));
    if (!scores->rows)
        return;
    flip_bit(scores->outside_bits, vertex);
    add_row(scores->scores, scores->weights + vertex * scores->padded_count, scores->padded_count,
            flags == SCORE_OUTSIDE ? 0 : -1);
}

int scores_remove(VertexScores *scores, int vertex, WeightedEdge *uncovered) {
    int count = 0, padded_count = scores->padded_count, word_count = get_word_count(scores);
    flip_vertex(scores, vertex, SCORE_OUTSIDE);
    if (scores->rows) {
        for (int word = 0; word < word_count; word++)
            for (uint64_t bits = scores->rows[vertex * word_count + word] & scores->outside_bits[word]; bits;
                 bits &= bits - 1) {
                int other = 64 * word + __builtin_ctzll(bits);
                uncovered[count++] = (WeightedEdge){
                    {vertex, other}, {vertex * padded_count + other, other * padded_count + vertex}};
            }
        return count;
    }
    FOR_EACH_ARC(arc, scores->graph, vertex) {
        int other = scores->graph->neighbours[arc];
        uncovered[count] = (WeightedEdge){{vertex, other}, {arc, scores->reverse_arcs[arc]}};
        count += scores->scores[other] >= SCORE_OUTSIDE;
        scores_change(scores, other, scores->weights[arc]);
    }
    return count;
}

void scores_add(VertexScores *scores, int vertex) {
    flip_vertex(scores, vertex, SCORE_TABU);
    if (!scores->rows)
        FOR_EACH_ARC(arc, scores->graph, vertex)
    scores_change(scores, scores->graph->neighbours[arc], -scores->weights[arc]);
}

#include "graph/heuristics/vertex_cover/bit_cover.h"

#include "support/util/target_clones.h"

BitGraph *bit_graph_new(const Graph *graph, bool uses_lp) {
    BitGraph *bit_graph = g_new(BitGraph, 1);
    *bit_graph = (BitGraph){.graph = graph,
                            .word_count = (graph->vertex_count + 63) / 64,
                            .offsets = g_new0(int, graph->vertex_count + 1),
                            .word_indices = g_new0(int, 2 * graph->edge_count + 1),
                            .masks = g_new0(uint64_t, 2 * graph->edge_count + 1),
                            .relaxation = uses_lp ? relaxation_new(graph) : nullptr};
    for (int vertex = 0, end = 0; vertex < graph->vertex_count; vertex++) {
        FOR_EACH_ARC(arc, graph, vertex) {
            int neighbour = graph->neighbours[arc];
            if (end == bit_graph->offsets[vertex] || bit_graph->word_indices[end - 1] != neighbour / 64)
                bit_graph->word_indices[end++] = neighbour / 64;
            bit_graph->masks[end - 1] |= (uint64_t)1 << neighbour % 64;
        }
        bit_graph->offsets[vertex + 1] = end;
    }
    return bit_graph;
}

void bit_graph_free(BitGraph *bit_graph) {
    g_clear_pointer(&bit_graph->relaxation, relaxation_free);
    g_free(bit_graph->offsets);
    g_free(bit_graph->word_indices);
    g_free(bit_graph->masks);
    g_free(bit_graph);
}

BitCover *bit_cover_new(const BitGraph *bit_graph) {
    BitCover *cover = g_malloc0(sizeof(BitCover) + 2 * sizeof(uint64_t) * bit_graph->word_count);
    cover->matching = bit_graph->relaxation ? matching_new(bit_graph->graph) : nullptr;
    cover->remainder = bit_graph->relaxation ? 0 : bit_graph->graph->edge_count;
    return cover;
}

void bit_cover_free(BitCover *cover) {
    g_free(cover->matching);
    g_free(cover);
}

void bit_cover_initialise(const BitGraph *bit_graph, BitCover *cover, const bool *chosen, Random *random) {
    for (int vertex = 0; vertex < bit_graph->graph->vertex_count; vertex++)
        if (chosen ? chosen[vertex] : random_below(random, 2))
            bit_cover_flip(bit_graph, cover, &vertex, 1);
    bit_cover_repair(bit_graph, cover);
}

void bit_cover_copy(const BitGraph *bit_graph, BitCover *copy, const BitCover *cover) {
    copy->size = cover->size;
    copy->remainder = cover->remainder;
    copy->is_exposed_valid = false;
    memcpy(copy->bits, cover->bits, bit_graph->word_count * sizeof(uint64_t));
    if (cover->matching)
        memcpy(copy->matching, cover->matching, matching_get_byte_count(bit_graph->graph));
}

void bit_cover_write(const Graph *graph, const BitCover *cover, bool *chosen) {
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        chosen[vertex] = has_bit(cover->bits, vertex);
}

static inline int count_neighbours_outside(const BitGraph *bit_graph, const uint64_t *set, int vertex) {
    int count = 0;
    for (int i = bit_graph->offsets[vertex]; i < bit_graph->offsets[vertex + 1]; i++)
        count += __builtin_popcountll(bit_graph->masks[i] & ~set[bit_graph->word_indices[i]]);
    return count;
}

CLONED_FOR("popcnt")
static void flip_bits(const BitGraph *bit_graph, BitCover *cover, const int *vertices, int count) {
    for (int i = 0; i < count; i++) {
        int vertex = vertices[i], change = has_bit(cover->bits, vertex) ? -1 : 1;
        flip_bit(cover->bits, vertex);
        cover->size += change;
        if (cover->matching)
            matching_flip(bit_graph->graph, cover->matching, vertex);
        else
            cover->remainder -= change * count_neighbours_outside(bit_graph, cover->bits, vertex);
    }
}

void bit_cover_flip(const BitGraph *bit_graph, BitCover *cover, const int *vertices, int count) {
    flip_bits(bit_graph, cover, vertices, count);
    cover->is_exposed_valid = false;
    if (cover->matching)
        cover->remainder = cover->matching->size;
}

void bit_cover_repair(const BitGraph *bit_graph, BitCover *cover) {
    if (!cover->matching)
        return;
    relaxation_repair(bit_graph->relaxation, cover->matching);
    cover->remainder = cover->matching->size;
}

const uint64_t *bit_cover_get_exposed(const BitGraph *bit_graph, BitCover *cover) {
    uint64_t *exposed = cover->bits + bit_graph->word_count;
    if (cover->is_exposed_valid)
        return exposed;
    memset(exposed, 0, bit_graph->word_count * sizeof(uint64_t));
    for (int vertex = 0; vertex < bit_graph->graph->vertex_count; vertex++)
        if (!has_bit(cover->bits, vertex))
            for (int i = bit_graph->offsets[vertex]; i < bit_graph->offsets[vertex + 1]; i++)
                exposed[bit_graph->word_indices[i]] |=
                    bit_graph->masks[i] & ~cover->bits[bit_graph->word_indices[i]];
    cover->is_exposed_valid = true;
    return exposed;
}

static inline void update_exposed(const BitGraph *bit_graph, BitCover *cover, int vertex) {
    uint64_t outside = 0, *word = &cover->bits[bit_graph->word_count + (vertex >> 6)];
    if (!has_bit(cover->bits, vertex))
        for (int i = bit_graph->offsets[vertex]; i < bit_graph->offsets[vertex + 1] && !outside; i++)
            outside = bit_graph->masks[i] & ~cover->bits[bit_graph->word_indices[i]];
    *word = (*word & ~((uint64_t)1 << (vertex & 63))) | (uint64_t)(outside != 0) << (vertex & 63);
}

void bit_cover_inherit_exposed(const BitGraph *bit_graph, BitCover *child, const BitCover *parent,
                               const int *vertices, int count) {
    uint64_t *exposed = child->bits + bit_graph->word_count;
    int64_t vertex_count = bit_graph->graph->vertex_count;
    /* If over a quarter of the vertices are affected, recomputing is as fast. */
    if (!parent->is_exposed_valid ||
        4 * (count + 2 * (int64_t)count * bit_graph->graph->edge_count / vertex_count) > vertex_count)
        return;
    memcpy(exposed, parent->bits + bit_graph->word_count, bit_graph->word_count * sizeof(uint64_t));
    for (int i = 0; i < count; i++) {
        update_exposed(bit_graph, child, vertices[i]);
        FOR_EACH_ARC(arc, bit_graph->graph, vertices[i])
        update_exposed(bit_graph, child, bit_graph->graph->neighbours[arc]);
    }
    child->is_exposed_valid = true;
}

/* Each vertex is added to `set` once its edges are counted, so that no edge is counted twice. */
CLONED_FOR("popcnt")
static bool exceeds_uncovered_limit(const BitGraph *bit_graph, const uint64_t *vertices, uint64_t *set,
                                    const int *limits) {
    int size = 0;
    for (int word = 0; word < bit_graph->word_count; word++)
        size += __builtin_popcountll(set[word]);
    for (int word = 0, slack = limits[size]; word < bit_graph->word_count; word++)
        for (uint64_t remaining = vertices[word] & ~set[word]; remaining; remaining &= remaining - 1) {
            if ((slack -= count_neighbours_outside(bit_graph, set, 64 * word + __builtin_ctzll(remaining))) <
                0)
                return true;
            set[word] |= remaining & -remaining;
        }
    return false;
}

bool bit_cover_exceeds_uncovered_limit(const BitGraph *bit_graph, const uint64_t *vertices, uint64_t *set,
                                       const int *limits) {
    return exceeds_uncovered_limit(bit_graph, vertices, set, limits);
}

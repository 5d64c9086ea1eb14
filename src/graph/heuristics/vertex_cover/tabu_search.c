#include "graph/heuristics/vertex_cover/tabu_search.h"

#include "graph/heuristics/vertex_cover/bitset.h"
#include "support/util/target_clones.h"

#define INLINE static inline __attribute__((always_inline))

constexpr int LANE_COUNT = 8;
constexpr int BLOCK_BITS = 64 * LANE_COUNT;
constexpr int MAX_BLOCK_COUNT = MAX_TABU_SEARCH_VERTICES / BLOCK_BITS;
constexpr int MAX_BIT_PLANES = 12;
/* An evicted vertex is tabu for a random tenure, which grows with the set and is below TIMER_WHEEL_SIZE. On
 * average once in PERTURBATION_PERIOD moves, a random vertex is inserted. */
constexpr int MIN_TENURE_RANGE = 8;
constexpr int TIMER_WHEEL_SIZE = 128;
constexpr int PERTURBATION_PERIOD = 2048;

typedef uint64_t BitBlock __attribute__((vector_size(8 * LANE_COUNT)));

typedef union {
    BitBlock blocks[MAX_BLOCK_COUNT];
    uint64_t words[MAX_BLOCK_COUNT * LANE_COUNT];
} TabuVertexSet;

struct TabuSearch {
    TabuVertexSet outside, tabu;
    TabuVertexSet expiring[TIMER_WHEEL_SIZE]; /* ring buffer by move: the vertices whose tabu expires */
    TabuVertexSet counts[MAX_BIT_PLANES];     /* bit p of each vertex's number of neighbours in the set */
    BitBlock *rows;                           /* of the adjacency matrix */
    int vertex_count, block_count, plane_count;
    int size; /* of the cover */
    unsigned time;
};

/* Writes a whole block, because a vector load after a one-word store stalls store forwarding. */
INLINE void toggle_bit(TabuVertexSet *set, unsigned vertex) {
    static const BitBlock lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    set->blocks[vertex / BLOCK_BITS] ^=
        (BitBlock)(lanes == (uint64_t)(vertex / 64 % LANE_COUNT)) & (uint64_t)1 << vertex % 64;
}

/* A ripple-carry adder over all counts at once; `borrow` is all ones to subtract. */
INLINE void flip_vertex(TabuSearch *search, int vertex, uint64_t borrow) {
    toggle_bit(&search->outside, vertex);
    search->size += borrow ? 1 : -1;
    for (int block = 0; block < search->block_count; block++) {
        BitBlock carry = search->rows[vertex * search->block_count + block];
        for (int plane = 0; plane < search->plane_count; plane++) {
            BitBlock before = search->counts[plane].blocks[block];
            search->counts[plane].blocks[block] = before ^ carry;
            carry &= before ^ borrow;
        }
    }
}

TabuSearch *tabu_search_new(const Graph *graph, const bool *cover, int bound) {
    int count = graph->vertex_count, block_count = (count + BLOCK_BITS - 1) / BLOCK_BITS, highest_degree = 0;
    size_t bytes = sizeof(TabuSearch) + count * block_count * sizeof(BitBlock);
    TabuSearch *search = memset(aligned_alloc(sizeof(BitBlock), bytes), 0, bytes);
    search->rows = (BitBlock *)(search + 1);
    search->vertex_count = search->size = count;
    search->block_count = block_count;
    for (int vertex = 0; vertex < count; vertex++) {
        toggle_bit(&search->outside, vertex);
        highest_degree = MAX(highest_degree, graph_get_degree(graph, vertex));
        FOR_EACH_ARC(arc, graph, vertex) {
            int other = graph->neighbours[arc];
            search->rows[vertex * block_count + other / BLOCK_BITS][other / 64 % LANE_COUNT] |= (uint64_t)1
                                                                                                << other % 64;
        }
    }
    search->plane_count = (int)g_bit_storage(MIN(highest_degree, count - bound) | 3);
    for (int vertex = 0; vertex < count; vertex++)
        if (!cover[vertex])
            flip_vertex(search, vertex, 0);
    return search;
}

void tabu_search_free(TabuSearch *search) {
    free(search);
}

/* Returns a mask with one bit for each non-zero word of `set`. */
INLINE uint32_t get_nonzero_words(const TabuVertexSet *set, int block_count) {
    uint32_t words = 0;
    for (int block = 0; block < block_count; block++)
#pragma GCC unroll 8
        for (int lane = 0; lane < LANE_COUNT; lane++)
            words |= (uint32_t)(set->blocks[block][lane] != 0) << (block * LANE_COUNT + lane);
    return words;
}

/* Returns the first member of `set` after a random position, which approximates a uniform choice; -1 if `set`
 * is empty. */
INLINE int draw_member(const TabuVertexSet *set, int block_count, uint64_t random_bits) {
    uint64_t words = get_nonzero_words(set, block_count);
    if (!words)
        return -1;
    for (int skipped = (int)((random_bits & 0xFFFF) * __builtin_popcountll(words) >> 16); skipped > 0;
         skipped--)
        words &= words - 1;
    int word = __builtin_ctzll(words), rotation = (int)(random_bits >> 16 & 63);
    uint64_t bits = set->words[word];
    return 64 * word + (__builtin_ctzll(bits >> rotation | bits << (-rotation & 63)) + rotation) % 64;
}

INLINE int choose_vertex(TabuSearch *search, Random *random, uint64_t random_bits) {
    const int block_count = search->block_count;
    TabuVertexSet candidates[3]; /* the candidates with 0, 1 and 2 neighbours in the set */
    TabuVertexSet *expiring = &search->expiring[++search->time % TIMER_WHEEL_SIZE];
    for (int block = 0; block < block_count; block++) {
        BitBlock low = search->counts[0].blocks[block], next = search->counts[1].blocks[block];
        BitBlock low_count_mask = search->outside.blocks[block],
                 tabu = search->tabu.blocks[block] &= ~expiring->blocks[block];
        expiring->blocks[block] = (BitBlock){0};
        for (int plane = 2; plane < search->plane_count; plane++)
            low_count_mask &= ~search->counts[plane].blocks[block];
        candidates[0].blocks[block] = low_count_mask & ~low & ~next;
        candidates[1].blocks[block] = low_count_mask & low & ~next & ~tabu;
        candidates[2].blocks[block] = low_count_mask & ~low & next & ~tabu;
    }
    int vertex = draw_member(&candidates[0], block_count, random_bits);
    for (int count = 1; vertex < 0 && count < 3 && (random_bits >> 24) % PERTURBATION_PERIOD; count++)
        vertex = draw_member(&candidates[count], block_count, random_bits);
    return vertex >= 0 ? vertex : draw_member(&search->outside, block_count, random_next(random));
}

CLONED_FOR("arch=x86-64-v4", "arch=x86-64-v3")
static int64_t move_until_below(TabuSearch *search, Random *random, int size, int64_t moves) {
    const int block_count = search->block_count;
    for (; moves > 0 && search->size >= size; moves--) {
        uint64_t random_bits = random_next(random);
        int vertex = choose_vertex(search, random, random_bits);
        uint64_t tenure_range =
            MIN(MIN_TENURE_RANGE + (search->vertex_count - search->size) / 4, TIMER_WHEEL_SIZE - 2);
        TabuVertexSet *expiring =
                          &search->expiring[(search->time + 2 + ((random_bits >> 48) * tenure_range >> 16)) %
                                            TIMER_WHEEL_SIZE],
                      evicted;
        for (int block = 0; block < block_count; block++) {
            evicted.blocks[block] =
                search->rows[vertex * block_count + block] & ~search->outside.blocks[block];
            search->tabu.blocks[block] |= evicted.blocks[block];
            expiring->blocks[block] |= evicted.blocks[block];
        }
        for (uint32_t words = get_nonzero_words(&evicted, block_count); words; words &= words - 1)
            for (uint64_t bits = evicted.words[__builtin_ctz(words)]; bits; bits &= bits - 1)
                flip_vertex(search, 64 * __builtin_ctz(words) + __builtin_ctzll(bits), UINT64_MAX);
        flip_vertex(search, vertex, 0);
    }
    return moves;
}

bool tabu_search_improve(TabuSearch *search, Random *random, bool *cover, int *size, int64_t *moves) {
    *moves = move_until_below(search, random, *size, *moves);
    if (search->size >= *size)
        return false;
    *size = search->size;
    for (int vertex = 0; vertex < search->vertex_count; vertex++)
        cover[vertex] = has_bit(search->outside.words, vertex);
    return true;
}

#include "graph/heuristics/vertex_cover/branch_and_bound.h"

#include "graph/heuristics/min_tree.h"

constexpr int MAX_WORD_COUNT = MAX_BRANCH_AND_BOUND_VERTICES / 64;

typedef struct {
    uint64_t words[MAX_WORD_COUNT];
} BranchVertexSet;

typedef struct {
    uint16_t position;
    uint16_t clique_count; /* the number of cliques that contain this candidate and the earlier ones */
} CliqueBranch;

typedef struct {
    BranchVertexSet candidates;
    int first, end; /* the untried branches, taken from the end */
    int chosen;
} BranchLevel;

struct BranchAndBound {
    int vertex_count, word_count;
    int *vertices;               /* by position */
    BranchVertexSet *neighbours; /* by position */
    BranchLevel *levels;         /* level d has d vertices in the independent set */
    int depth;
    CliqueBranch *branches;
};

/* The unordered vertex of highest degree goes last, and so is branched on first. */
static void order_vertices(const Graph *graph, int *vertices, int *positions) {
    g_auto(MinTree) tree = min_tree_new(graph->vertex_count);
    for (int vertex = 0; vertex < graph->vertex_count; vertex++)
        min_tree_set(&tree, vertex, -graph_get_degree(graph, vertex));
    for (int position = graph->vertex_count - 1; position >= 0; position--) {
        int vertex = vertices[position] = min_tree_get_min_item(&tree);
        positions[vertex] = position;
        min_tree_set(&tree, vertex, MIN_TREE_ABSENT);
        FOR_EACH_ARC(arc, graph, vertex)
        if (tree.keys[graph->neighbours[arc]] != MIN_TREE_ABSENT)
            min_tree_set(&tree, graph->neighbours[arc], tree.keys[graph->neighbours[arc]] + 1);
    }
}

static inline uint64_t get_bit_mask(int position) {
    return (uint64_t)1 << (position & 63);
}

/* Partitions level->candidates into cliques. Only candidates outside the first `pruned_cliques` cliques can
 * improve the set, and become branches. Returns the ticks used. */
static inline __attribute__((always_inline)) int
partition_into_cliques(BranchAndBound *search, BranchLevel *level, int pruned_cliques, int word_count) {
    BranchVertexSet unassigned = level->candidates;
    int end = level->first, ticks = 0;
    for (int clique_count = 1, previous_ticks = -1; previous_ticks != ticks; clique_count++) {
        BranchVertexSet joinable = unassigned;
        previous_ticks = ticks;
#pragma GCC unroll 8
        for (int word = 0; word < word_count; word++)
            for (; joinable.words[word]; ticks++) {
                int position = 64 * word + __builtin_ctzll(joinable.words[word]);
                unassigned.words[word] &= ~get_bit_mask(position);
#pragma GCC unroll 8
                for (int later = word; later < word_count; later++)
                    joinable.words[later] &= search->neighbours[position].words[later];
                search->branches[end] = (CliqueBranch){position, clique_count};
                end += clique_count > pruned_cliques;
            }
    }
    level->end = end;
    return ticks;
}

/* With a constant number of words, the sets stay in registers. */
static int generate_branches(BranchAndBound *search, BranchLevel *level, int pruned_cliques) {
    return search->word_count <= 2   ? partition_into_cliques(search, level, pruned_cliques, 2)
           : search->word_count <= 4 ? partition_into_cliques(search, level, pruned_cliques, 4)
                                     : partition_into_cliques(search, level, pruned_cliques, MAX_WORD_COUNT);
}

BranchAndBound *branch_and_bound_new(const Graph *graph) {
    int count = graph->vertex_count, positions[MAX_BRANCH_AND_BOUND_VERTICES];
    BranchAndBound *search = g_new(BranchAndBound, 1);
    *search = (BranchAndBound){.vertex_count = count,
                               .word_count = (count + 63) / 64,
                               .vertices = g_new0(int, count),
                               .neighbours = g_new0(BranchVertexSet, count),
                               .levels = g_new0(BranchLevel, count + 1),
                               .branches = g_new(CliqueBranch, count * (count + 1) / 2 + 1)};
    order_vertices(graph, search->vertices, positions);
    for (int position = 0; position < count; position++) {
        search->levels[0].candidates.words[position / 64] |= get_bit_mask(position);
        FOR_EACH_ARC(arc, graph, search->vertices[position]) {
            int other = positions[graph->neighbours[arc]];
            search->neighbours[position].words[other / 64] |= get_bit_mask(other);
        }
    }
    generate_branches(search, search->levels, 0);
    return search;
}

void branch_and_bound_free(BranchAndBound *search) {
    g_free(search->vertices);
    g_free(search->neighbours);
    g_free(search->levels);
    g_free(search->branches);
    g_free(search);
}

static void write_cover(const BranchAndBound *search, bool *cover) {
    memset(cover, true, search->vertex_count);
    for (int depth = 0; depth < search->depth; depth++)
        cover[search->vertices[search->levels[depth].chosen]] = false;
}

bool branch_and_bound_improve(BranchAndBound *search, bool *cover, int *size, int64_t *ticks) {
    while (search->depth >= 0 && *ticks > 0) {
        BranchLevel *level = &search->levels[search->depth], *next = level + 1;
        int independent = search->vertex_count - *size;
        if (level->end == level->first ||
            search->depth + search->branches[level->end - 1].clique_count <= independent) {
            search->depth--;
            continue;
        }
        level->chosen = search->branches[--level->end].position;
        level->candidates.words[level->chosen / 64] &= ~get_bit_mask(level->chosen);
        for (int word = 0; word < MAX_WORD_COUNT; word++)
            next->candidates.words[word] =
                level->candidates.words[word] & ~search->neighbours[level->chosen].words[word];
        next->first = level->end;
        if (++search->depth > independent) {
            write_cover(search, cover);
            *size = search->vertex_count - ++independent;
        }
        *ticks -= 8 + generate_branches(search, next, independent - search->depth);
    }
    return search->depth < 0;
}

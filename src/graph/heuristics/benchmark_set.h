/* The trials of a tournament: graphs grouped into subspaces, each with the seed that every heuristic
 * receives. A benchmark set owns its graphs. */
#ifndef METAPHI_GRAPH_HEURISTICS_BENCHMARK_SET_H
#define METAPHI_GRAPH_HEURISTICS_BENCHMARK_SET_H

#include "graph/heuristics/problem.h"
#include "graph/io/read.h"

typedef enum { PARTITION_BY_DEGREE, PARTITION_BY_SIZE } SubspacePartition;

typedef struct {
    const GraphProblem *problem;
    SubspacePartition partition;
    /* Null-terminated list of files or generators. If empty, graphs are generated from `family`, `degrees`
     * and `sizes`. */
    const char *const *sources;
    const char *family; /* gnm, connected, preferential, geometric or regular; nullptr for the default */
    const char *degrees, *sizes; /* comma-separated numbers; nullptr for the defaults */
    GraphReadOptions read_options;
    bool drop_loops;
    bool complement;
    int trials; /* in each generated subspace, or on each source */
    uint64_t seed;
} BenchmarkOptions;

typedef struct {
    const Graph *graph;
    int key;    /* of its subspace: the rounded average degree, or the number of vertices */
    int number; /* within the subspace, from 1 */
    uint64_t seed;
    int64_t target; /* or UNKNOWN_VALUE */
} BenchmarkTrial;

typedef struct {
    const GraphProblem *problem;
    SubspacePartition partition;
    GArray *trials; /* sorted by number and then key, so that every prefix spans the subspaces */
    GArray *keys;   /* of the subspaces, in increasing order */
    GPtrArray *graphs;
} BenchmarkSet;

BenchmarkSet *benchmark_set_new(const BenchmarkOptions *options, GError **error);
void benchmark_set_free(BenchmarkSet *benchmark);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BenchmarkSet, benchmark_set_free)

static inline BenchmarkTrial *benchmark_set_get_trial(const BenchmarkSet *benchmark, size_t index) {
    return &g_array_index(benchmark->trials, BenchmarkTrial, index);
}

/* Returns a name such as "degree 4" or "n=100". The caller frees the result. */
char *format_subspace_name(const BenchmarkSet *benchmark, int key);

#endif

#include "graph/heuristics/benchmark_set.h"

#include "graph/core/generate.h"
#include "support/util/counts.h"

#include <math.h>

/* All graphs of a benchmark set are in memory at once. */
constexpr int MAX_TOTAL_GRAPH_ELEMENTS = 50000000;
constexpr int MAX_TRIAL_COUNT = 1000000;

typedef struct {
    BenchmarkSet *benchmark;
    const BenchmarkOptions *options;
    GHashTable *counts; /* key -> trials so far */
    int64_t element_count;
} BenchmarkBuilder;

static bool add_graph(BenchmarkBuilder *builder, Graph *graph, const char *source, GError **error) {
    if (graph && builder->options->complement) {
        g_autoptr(Graph) original = graph;
        graph = graph_build_complement(original, error);
    }
    if (!graph)
        return false;
    if (builder->options->drop_loops)
        graph->loop_count = 0;
    g_ptr_array_add(builder->benchmark->graphs, graph);
    const GraphProblem *problem = builder->options->problem;
    const char *infeasibility_reason =
        problem->check_feasibility ? problem->check_feasibility(graph) : nullptr;
    if (infeasibility_reason)
        return fail_at(error, source, 0, "%s; choose other graphs", infeasibility_reason);
    builder->element_count += graph->edge_count + graph->vertex_count;
    return builder->element_count <= MAX_TOTAL_GRAPH_ELEMENTS ||
           fail(error,
                "the graphs have more than the limit of %d vertices and edges in all; use fewer or smaller "
                "ones",
                MAX_TOTAL_GRAPH_ELEMENTS);
}

static const Graph *get_last_graph(const BenchmarkBuilder *builder) {
    return builder->benchmark->graphs->pdata[builder->benchmark->graphs->len - 1];
}

static bool add_trial(BenchmarkBuilder *builder, int key, uint64_t seed, GError **error) {
    int number = 1 + GPOINTER_TO_INT(g_hash_table_lookup(builder->counts, GINT_TO_POINTER(key)));
    BenchmarkTrial trial = {get_last_graph(builder), key, number, seed, UNKNOWN_VALUE};
    g_hash_table_insert(builder->counts, GINT_TO_POINTER(key), GINT_TO_POINTER(number));
    g_array_append_val(builder->benchmark->trials, trial);
    return builder->benchmark->trials->len <= MAX_TRIAL_COUNT ||
           fail(error, "more than the limit of %d trials; lower --trials", MAX_TRIAL_COUNT);
}

/* A file is read once. A generator produces a new graph for each trial, and all go in the first graph's
 * subspace. */
static bool add_source(BenchmarkBuilder *builder, const char *source, uint64_t seed, GError **error) {
    const BenchmarkOptions *options = builder->options;
    for (int i = 0, key = 0; i < options->trials; i++) {
        uint64_t trial_seed = random_derive(seed, i);
        if ((i == 0 || g_str_equal(get_last_graph(builder)->format, "generated")) &&
            !add_graph(builder, graph_load(source, options->read_options, trial_seed, error), source, error))
            return false;
        const Graph *graph = get_last_graph(builder);
        if (i == 0)
            key = options->partition == PARTITION_BY_SIZE
                      ? graph->vertex_count
                      : (int)lround(2.0 * graph->edge_count / MAX(graph->vertex_count, 1));
        if (!add_trial(builder, key, trial_seed, error))
            return false;
    }
    return true;
}

static Graph *generate_family_graph(const char *family, int size, int degree, uint64_t seed) {
    if (g_str_equal(family, "gnm") || g_str_equal(family, "connected"))
        return graph_generate(seed, nullptr, "%s:%d,%" G_GINT64_FORMAT, family, size,
                              (int64_t)size * degree / 2);
    if (g_str_equal(family, "geometric"))
        return graph_generate(seed, nullptr, "geometric:%d,%f", size, sqrt(degree / G_PI / size));
    return graph_generate(seed, nullptr, "%s:%d,%d", family, size,
                          g_str_equal(family, "preferential") ? (degree + 1) / 2 : degree);
}

/* Parses `list` and rejects duplicates, whose graphs would be counted twice. */
static GArray *parse_distinct_counts(const char *list, GError **error) {
    g_autoptr(GArray) counts = parse_counts(list, MAX_VERTICES, error);
    for (guint later = 1; counts && later < counts->len; later++)
        for (guint earlier = 0; earlier < later; earlier++)
            if (g_array_index(counts, int64_t, earlier) == g_array_index(counts, int64_t, later)) {
                fail(error, "\"%s\" has a number twice; give each once", list);
                return nullptr;
            }
    return g_steal_pointer(&counts);
}

static bool add_generated_graphs(BenchmarkBuilder *builder, GError **error) {
    const BenchmarkOptions *options = builder->options;
    bool by_size = options->partition == PARTITION_BY_SIZE;
    const char *family = options->family ? options->family : options->problem->family;
    const char *default_sizes = by_size ? "25,50,100,200,400" : "100",
               *default_degrees = by_size ? "4" : "3,4,6,8,12";
    g_autoptr(GArray) sizes = parse_distinct_counts(options->sizes ? options->sizes : default_sizes, error);
    g_autoptr(GArray) degrees =
        sizes ? parse_distinct_counts(options->degrees ? options->degrees : default_degrees, error) : nullptr;
    for (guint pair = 0; degrees && pair < sizes->len * degrees->len; pair++) {
        int size = (int)g_array_index(sizes, int64_t, pair / degrees->len);
        int degree = (int)g_array_index(degrees, int64_t, pair % degrees->len);
        for (int i = 0; i < options->trials; i++) {
            uint64_t seed = random_derive(random_derive(random_derive(options->seed, size), degree), i);
            Graph *graph = generate_family_graph(family, size, degree, seed);
            if (!graph)
                return fail(error,
                            "no %s graph of %d vertices and average degree %d can be made; change --sizes "
                            "or --degrees",
                            family, size, degree);
            if (!add_graph(builder, graph, family, error) ||
                !add_trial(builder, by_size ? size : degree, seed, error))
                return false;
        }
    }
    return degrees != nullptr;
}

static int compare_trials(const void *left, const void *right) {
    const BenchmarkTrial *first = left, *second = right;
    return first->number != second->number ? first->number - second->number : first->key - second->key;
}

BenchmarkSet *benchmark_set_new(const BenchmarkOptions *options, GError **error) {
    if (options->sources && options->sources[0] && (options->family || options->sizes || options->degrees)) {
        fail(error, "--family, --sizes and --degrees are for generated graphs; leave them or the graphs out");
        return nullptr;
    }
    g_autoptr(BenchmarkSet) benchmark = g_new(BenchmarkSet, 1);
    *benchmark = (BenchmarkSet){
        options->problem, options->partition, g_array_new(false, false, sizeof(BenchmarkTrial)),
        g_array_new(false, false, sizeof(int)), g_ptr_array_new_with_free_func((GDestroyNotify)graph_free)};
    g_autoptr(GHashTable) counts = g_hash_table_new(nullptr, nullptr);
    BenchmarkBuilder builder = {benchmark, options, counts, 0};
    for (int i = 0; options->sources && options->sources[i]; i++)
        if (!add_source(&builder, options->sources[i], random_derive(options->seed, i), error))
            return nullptr;
    if (benchmark->trials->len == 0 && !add_generated_graphs(&builder, error))
        return nullptr;
    g_array_sort(benchmark->trials, compare_trials);
    for (guint i = 0; i < g_hash_table_size(counts); i++)
        g_array_append_val(benchmark->keys, benchmark_set_get_trial(benchmark, i)->key);
    return g_steal_pointer(&benchmark);
}

void benchmark_set_free(BenchmarkSet *benchmark) {
    g_array_unref(benchmark->trials);
    g_array_unref(benchmark->keys);
    g_ptr_array_unref(benchmark->graphs);
    g_free(benchmark);
}

char *format_subspace_name(const BenchmarkSet *benchmark, int key) {
    return g_strdup_printf(benchmark->partition == PARTITION_BY_SIZE ? "n=%d" : "degree %d", key);
}

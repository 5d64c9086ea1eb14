#include "graph/heuristics/experiment.h"

static NameTable name_table_new(void) {
    return (NameTable){g_ptr_array_new_with_free_func(g_free), g_hash_table_new(g_str_hash, g_str_equal)};
}

static size_t intern_name(NameTable *table, const char *name) {
    size_t index_plus_one = GPOINTER_TO_SIZE(g_hash_table_lookup(table->indices, name));
    if (index_plus_one)
        return index_plus_one - 1;
    char *copy = g_strdup(name);
    g_ptr_array_add(table->names, copy);
    g_hash_table_insert(table->indices, copy, GSIZE_TO_POINTER(table->names->len));
    return table->names->len - 1;
}

static void name_table_clear(NameTable *table) {
    g_hash_table_unref(table->indices);
    g_ptr_array_unref(table->names);
}

Experiment *experiment_new(Direction direction, const char *measure) {
    Experiment *experiment = g_new(Experiment, 1);
    *experiment =
        (Experiment){name_table_new(),
                     name_table_new(),
                     g_array_new(false, false, sizeof(double)),
                     g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)g_array_unref),
                     direction,
                     g_strdup(measure),
                     false};
    return experiment;
}

void experiment_free(Experiment *experiment) {
    name_table_clear(&experiment->heuristics);
    name_table_clear(&experiment->subspaces);
    g_array_unref(experiment->sizes);
    g_hash_table_unref(experiment->samples);
    g_free(experiment->measure);
    g_free(experiment);
}

/* Uses Cantor's pairing function, because GLib hashes only the low half of a pointer. */
static void *make_sample_key(size_t heuristic, size_t subspace) {
    return GSIZE_TO_POINTER((heuristic + subspace) * (heuristic + subspace + 1) / 2 + subspace);
}

void experiment_add(Experiment *experiment, const char *heuristic, const char *subspace, double size,
                    double value) {
    void *key = make_sample_key(intern_name(&experiment->heuristics, heuristic),
                                intern_name(&experiment->subspaces, subspace));
    GArray *sample = g_hash_table_lookup(experiment->samples, key);
    if (!sample)
        g_hash_table_insert(experiment->samples, key, sample = g_array_new(false, false, sizeof(double)));
    if (experiment->sizes->len < experiment->subspaces.names->len)
        g_array_append_val(experiment->sizes, size);
    g_array_append_val(sample, value);
    experiment->has_misses |= value == TARGET_MISSED;
}

const GArray *experiment_get_sample(const Experiment *experiment, size_t heuristic, size_t subspace) {
    return g_hash_table_lookup(experiment->samples, make_sample_key(heuristic, subspace));
}

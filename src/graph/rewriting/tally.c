#include "graph/rewriting/tally.h"

#include "graph/rewriting/host_file.h"
#include "graph/rewriting/isomorphism.h"
#include "support/process/workers.h"
#include "support/util/bytes.h"

constexpr int ITEMS_PER_BATCH = 20000;
constexpr int MAX_TEXT_CACHE_BYTES = 64 << 20;
constexpr int CLASS_OVERHEAD_BYTES = 200;

/* The header of a worker's result. The count and null-terminated text of each distinct output follow it. */
typedef struct {
    uint64_t runs, failures;
    RewriteResult first_failure;
} TallyBatch;

typedef struct {
    const TallyOptions *options;
    uint64_t batch_size;
    Gp2Interpreter *interpreter;
    OutputTally *tally;
    /* Three maps to OutputClass, cheapest first. A fingerprint maps to its only class, or to nullptr once it
     * has two; only then are canonical forms computed. */
    GHashTable *by_text, *by_fingerprint, *by_form;
    size_t cache_bytes, class_bytes;
} TallyState;

Host *output_class_parse_host(const OutputClass *class) {
    return host_parse("output", class->text, strlen(class->text), nullptr);
}

/* Counts one occurrence of `text`. `count_offsets` maps each text to the offset of its count in `result`. */
static void record_output(GByteArray *result, GHashTable *count_offsets, const GString *text) {
    gpointer offset = g_hash_table_lookup(count_offsets, text->str);
    uint64_t count = 1;
    if (offset) {
        memcpy(&count, result->data + GPOINTER_TO_SIZE(offset), sizeof count);
        count++;
        memcpy(result->data + GPOINTER_TO_SIZE(offset), &count, sizeof count);
        return;
    }
    g_hash_table_insert(count_offsets, g_strdup(text->str), GSIZE_TO_POINTER(result->len));
    append_bytes(result, &count, sizeof count);
    append_bytes(result, text->str, text->len + 1);
}

static void run_batch(size_t index, GByteArray *result, void *context) {
    const TallyState *state = context;
    const TallyOptions *options = state->options;
    g_autoptr(GHashTable) count_offsets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GString) text = g_string_new(nullptr);
    TallyBatch batch = {0};
    g_byte_array_set_size(result, sizeof batch);
    uint64_t first = index * state->batch_size, end = MIN(first + state->batch_size, options->runs);
    for (uint64_t run = first; run < end && !batch.first_failure.halt; run++) {
        g_autoptr(Host) host = host_copy(options->host);
        Random random = random_stream(options->seed, run);
        RewriteResult outcome = interpreter_run(state->interpreter, host, &random);
        if (outcome.succeeded) {
            append_host_text(g_string_truncate(text, 0), host, nullptr);
            record_output(result, count_offsets, text);
            if (result->len > MIN(options->limits.bytes, G_MAXINT))
                outcome.halt = HALT_MEMORY;
        }
        if (outcome.halt || (!outcome.succeeded && batch.failures++ == 0))
            batch.first_failure = outcome;
        batch.runs += outcome.succeeded || !outcome.halt;
    }
    memcpy(result->data, &batch, sizeof batch);
}

static OutputClass *add_class(TallyState *state, const char *text) {
    OutputClass *class = g_new(OutputClass, 1);
    *class = (OutputClass){0, g_strdup(text)};
    g_ptr_array_add(state->tally->classes, class);
    state->class_bytes += strlen(text) + CLASS_OVERHEAD_BYTES;
    return class;
}

static void add_canonical_form(TallyState *state, char *form, OutputClass *class) {
    state->class_bytes += strlen(form);
    g_hash_table_insert(state->by_form, form, class);
}

static OutputClass *classify_output(TallyState *state, const char *text) {
    g_autoptr(Host) host = host_parse("output", text, strlen(text), nullptr);
    gpointer fingerprint = GSIZE_TO_POINTER(host_compute_fingerprint(host)), only_class;
    if (!g_hash_table_lookup_extended(state->by_fingerprint, fingerprint, nullptr, &only_class)) {
        OutputClass *class = add_class(state, text);
        g_hash_table_insert(state->by_fingerprint, fingerprint, class);
        return class;
    }
    if (only_class && !strcmp(((OutputClass *)only_class)->text, text))
        return only_class;
    if (only_class) {
        g_autoptr(Host) earlier = output_class_parse_host(only_class);
        add_canonical_form(state, host_compute_canonical_form(earlier), only_class);
        g_hash_table_insert(state->by_fingerprint, fingerprint, nullptr);
    }
    g_autofree char *form = host_compute_canonical_form(host);
    OutputClass *class = g_hash_table_lookup(state->by_form, form);
    if (!class)
        add_canonical_form(state, g_steal_pointer(&form), class = add_class(state, text));
    return class;
}

static OutputClass *get_output_class(TallyState *state, const char *text) {
    OutputClass *class = g_hash_table_lookup(state->by_text, text);
    if (class)
        return class;
    class = classify_output(state, text);
    if ((state->cache_bytes += strlen(text)) < MAX_TEXT_CACHE_BYTES)
        g_hash_table_insert(state->by_text, g_strdup(text), class);
    return class;
}

static bool receive_batch(size_t index, const void *bytes, size_t length, void *context) {
    (void)index;
    TallyState *state = context;
    OutputTally *tally = state->tally;
    const TallyBatch *batch = bytes;
    for (const char *cursor = (const char *)(batch + 1); cursor < (const char *)bytes + length;
         cursor += strlen(cursor) + 1) {
        uint64_t count;
        cursor = unpack_bytes(cursor, &count, sizeof count);
        get_output_class(state, cursor)->count += count;
    }
    if (batch->first_failure.halt || tally->failures == 0)
        tally->first_failure = batch->first_failure;
    tally->runs += batch->runs;
    tally->failures += batch->failures;
    return !tally->first_failure.halt && state->class_bytes <= state->options->limits.bytes;
}

static void free_class(void *class) {
    g_free(((OutputClass *)class)->text);
    g_free(class);
}

static int compare_by_descending_count(const void *first, const void *second) {
    uint64_t one = (*(OutputClass *const *)first)->count, other = (*(OutputClass *const *)second)->count;
    return (one < other) - (one > other);
}

OutputTally *tally_runs(const TallyOptions *options, GError **error) {
    g_autoptr(OutputTally) tally = g_new0(OutputTally, 1);
    tally->classes = g_ptr_array_new_with_free_func(free_class);
    g_autoptr(Gp2Interpreter) interpreter = interpreter_new(options->program, options->limits);
    g_autoptr(GHashTable) by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GHashTable) by_fingerprint = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) by_form = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    uint64_t items = 10 + options->host->count[ITEM_NODE] + options->host->count[ITEM_EDGE];
    uint64_t batch_size = 1 + MIN(ITEMS_PER_BATCH / items, options->runs / 64);
    TallyState state = {options, batch_size, interpreter, tally, by_text, by_fingerprint, by_form, 0, 0};
    ParallelMap map = {(options->runs + batch_size - 1) / batch_size,
                       options->workers,
                       run_batch,
                       receive_batch,
                       &state,
                       .in_order = true};
    if (!parallel_map(&map, error))
        return nullptr;
    if (state.class_bytes > options->limits.bytes) {
        fail(error, "the distinct outputs fill %zu MiB; ask for fewer --runs, or raise --memory",
             state.class_bytes >> 20);
        return nullptr;
    }
    g_ptr_array_sort(tally->classes, compare_by_descending_count);
    return g_steal_pointer(&tally);
}

void tally_free(OutputTally *tally) {
    g_ptr_array_unref(tally->classes);
    g_free(tally);
}

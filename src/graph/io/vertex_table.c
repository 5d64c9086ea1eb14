#include "graph/io/vertex_table.h"

typedef struct {
    int64_t number;
    const char *word; /* nullptr if the name is a number */
} Name;

struct VertexTable {
    STACK_OF(Name) names;
    int64_t max_number;
    /* Small numbers are looked up in an array, which is several times faster than hashing them. */
    int *direct_index; /* by number: the vertex plus one */
    int direct_limit;
    GHashTable *hashed_index; /* name -> the vertex plus one */
    GStringChunk *strings;
    GString *key;
    bool has_words;
};

VertexTable *vertex_table_new(size_t size) {
    int limit = (int)MIN(size, 2 * (size_t)MAX_VERTICES) + 1;
    VertexTable *table = g_new(VertexTable, 1);
    *table = (VertexTable){.direct_index = g_new0(int, limit),
                           .direct_limit = limit,
                           .hashed_index = g_hash_table_new(g_str_hash, g_str_equal),
                           .strings = g_string_chunk_new(1 << 16),
                           .key = g_string_new(nullptr)};
    return table;
}

void vertex_table_free(VertexTable *table) {
    g_free(table->names.items);
    g_free(table->direct_index);
    g_hash_table_unref(table->hashed_index);
    g_string_chunk_free(table->strings);
    g_string_free(table->key, true);
    g_free(table);
}

static int add_name(VertexTable *table, int64_t number, const char *word) {
    stack_push(table->names, (Name){number, word});
    table->max_number = MAX(table->max_number, number);
    table->has_words |= word != nullptr;
    return (int)table->names.count;
}

int vertex_table_get_count(const VertexTable *table) {
    return (int)table->names.count;
}

int vertex_table_get_direct_limit(const VertexTable *table) {
    return table->direct_limit;
}

int vertex_table_intern_number(VertexTable *table, int number) {
    if (!table->direct_index[number])
        table->direct_index[number] = add_name(table, number, nullptr);
    return table->direct_index[number] - 1;
}

int vertex_table_intern(VertexTable *table, Token name) {
    int64_t number = 0;
    /* 007 is a word, so that it is printed as it was written. */
    bool numeric = parse_token_integer(name, &number) && (*name.start != '0' || name.length == 1);
    if (numeric && number < table->direct_limit)
        return vertex_table_intern_number(table, (int)number);
    g_string_append_len(g_string_truncate(table->key, 0), name.start, name.length);
    int entry = GPOINTER_TO_INT(g_hash_table_lookup(table->hashed_index, table->key->str));
    if (entry)
        return entry - 1;
    /* Unicode-equivalent names are one vertex, which keeps the first spelling. */
    char *text = g_string_chunk_insert(table->strings, table->key->str);
    g_autofree char *normalized =
        g_str_is_ascii(text) ? nullptr : g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    entry = normalized ? GPOINTER_TO_INT(g_hash_table_lookup(table->hashed_index, normalized)) : 0;
    if (!entry)
        entry = add_name(table, number, numeric ? nullptr : text);
    g_hash_table_insert(table->hashed_index, text, GINT_TO_POINTER(entry));
    if (normalized)
        g_hash_table_insert(table->hashed_index, g_string_chunk_insert(table->strings, normalized),
                            GINT_TO_POINTER(entry));
    return entry - 1;
}

static int compare_numbers(const void *left, const void *right, void *names) {
    int64_t one = ((Name *)names)[*(const int *)left].number,
            other = ((Name *)names)[*(const int *)right].number;
    return (one > other) - (one < other);
}

/* Returns the provisional indices, sorted by vertex number. */
static int *compute_numerical_order(const VertexTable *table) {
    int count = (int)table->names.count, *order = g_new0(int, count + 1);
    if (table->max_number < table->direct_limit) {
        for (int number = 0, found = 0; found < count; number++) {
            order[found] = table->direct_index[number] - 1;
            found += table->direct_index[number] != 0;
        }
        return order;
    }
    for (int vertex = 0; vertex < count; vertex++)
        order[vertex] = vertex;
    g_qsort_with_data(order, count, sizeof(int), compare_numbers, table->names.items);
    return order;
}

static void sort_numerically(const VertexTable *table, EdgeList *list) {
    int count = list->vertex_count;
    g_autofree int *order = compute_numerical_order(table), *new_index = g_new0(int, count);
    g_autofree char **labels = g_memdup2(list->names.labels, count * sizeof(char *));
    list->names.numbers = g_new(int64_t, count);
    for (int vertex = 0; vertex < count; vertex++) {
        list->names.numbers[vertex] = table->names.items[order[vertex]].number;
        new_index[order[vertex]] = vertex;
        if (labels)
            list->names.labels[vertex] = labels[order[vertex]];
    }
    for (size_t i = 0; i < list->edges.count; i++) {
        Edge *edge = &list->edges.items[i];
        *edge = (Edge){new_index[edge->from], new_index[edge->to]};
    }
}

void vertex_table_finish(const VertexTable *table, EdgeList *list) {
    list->vertex_count = (int)table->names.count;
    if (!table->has_words) {
        if (list->vertex_count)
            sort_numerically(table, list);
        return;
    }
    list->names.words = g_new0(char *, list->vertex_count + 1);
    for (int vertex = 0; vertex < list->vertex_count; vertex++) {
        const Name *name = &table->names.items[vertex];
        list->names.words[vertex] =
            name->word ? g_strdup(name->word) : g_strdup_printf("%" G_GINT64_FORMAT, name->number);
    }
}

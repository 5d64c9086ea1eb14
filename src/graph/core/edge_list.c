#include "graph/core/edge_list.h"

#include "support/util/decimal.h"

EdgeList *edge_list_new(int vertex_count, int first_name, const char *format) {
    EdgeList *list = g_new(EdgeList, 1);
    *list = (EdgeList){.vertex_count = vertex_count, .names.first = first_name, .format = format};
    return list;
}

EdgeList *edge_list_new_simple(int vertex_count, const char *format) {
    EdgeList *list = edge_list_new(vertex_count, 0, format);
    list->simple = true;
    return list;
}

void edge_list_free(EdgeList *list) {
    if (!list)
        return;
    g_free(list->edges.items);
    vertex_names_clear(&list->names);
    g_free(list);
}

int64_t get_vertex_number(const VertexNames *names, int vertex) {
    return names->numbers ? names->numbers[vertex] : names->first + vertex;
}

char *format_vertex_name(const VertexNames *names, int vertex) {
    if (names->words)
        return g_strdup(names->words[vertex]);
    char digits[DECIMAL_BYTES + 1] = {0};
    return g_strdup(format_decimal(digits + DECIMAL_BYTES, get_vertex_number(names, vertex)));
}

json_t *vertex_to_json(const VertexNames *names, int vertex) {
    return names->words ? json_string(names->words[vertex]) : json_integer(get_vertex_number(names, vertex));
}

char *find_case_variants(const VertexNames *names) {
    g_autoptr(GHashTable) folded_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (char **word = names->words; word && *word; word++) {
        char *folded = g_str_is_ascii(*word) ? g_ascii_strdown(*word, -1) : g_utf8_casefold(*word, -1);
        const char *variant = g_hash_table_lookup(folded_names, folded);
        g_hash_table_insert(folded_names, folded, *word);
        if (variant)
            return g_strdup_printf("%s and %s", variant, *word);
    }
    return nullptr;
}

VertexNames vertex_names_copy(const VertexNames *names, int vertex_count) {
    return (VertexNames){names->first, g_memdup2(names->numbers, vertex_count * sizeof(int64_t)),
                         g_strdupv(names->words), g_strdupv(names->labels)};
}

void vertex_names_clear(VertexNames *names) {
    g_free(names->numbers);
    g_strfreev(names->words);
    g_strfreev(names->labels);
    *names = (VertexNames){0};
}

#include "graph/rewriting/host_file.h"

#include "graph/core/generate.h"
#include "graph/rewriting/syntax.h"
#include "support/util/files.h"

constexpr int MAX_HOST_FILE_BYTES = 1 << 30;
constexpr int MAX_HOST_ITEMS = 50000000;

void named_host_clear(NamedHost *named) {
    g_clear_pointer(&named->host, host_free);
    g_strfreev(named->names);
}

Host *host_parse(const char *file, const char *text, size_t length, GError **error) {
    g_auto(HostBuilder) builder = host_builder_new();
    Gp2ParserState syntax = {
        .file = file, .text = text, .length = length, .error = error, .builder = &builder};
    return syntax_parse(&syntax) ? g_steal_pointer(&builder.host) : nullptr;
}

Host *host_from_edges(int node_count, const VertexNames *ids, const Edge *edges, size_t edge_count,
                      EdgeStyle style) {
    Host *host = host_new();
    for (int node = 0; node < node_count; node++)
        host_add_node(host, ids ? get_vertex_number(ids, node) : node, (AtomList){0}, MARK_NONE, false);
    g_autoptr(GString) atoms = g_string_new(nullptr);
    for (size_t index = 0; index < edge_count; index++) {
        if (style == EDGES_PAIRED)
            append_integer_atom(g_string_truncate(atoms, 0), (int32_t)index + 1);
        host_add_edge(host, edges[index].from, edges[index].to, atom_list_copy(slice_from_string(atoms)),
                      MARK_NONE);
        if (style == EDGES_PAIRED)
            host_add_edge(host, edges[index].to, edges[index].from, atom_list_copy(slice_from_string(atoms)),
                          MARK_NONE);
    }
    return host;
}

/* Numeric names become ids; other names are copied to named->names. */
static void build_named_host(NamedHost *named, const VertexNames *names, int count, const Edge *edges,
                             size_t edge_count, EdgeStyle style) {
    named->host = host_from_edges(count, names->words ? nullptr : names, edges, edge_count, style);
    named->names = g_strdupv(names->words);
    named->name_count = names->words ? count : 0;
}

/* Takes ownership of `list`. */
static bool convert_edge_list(NamedHost *named, const char *source, EdgeList *list, EdgeStyle style,
                              GError **error) {
    if (list->vertex_count + list->edges.count * (style == EDGES_PAIRED ? 2 : 1) > MAX_HOST_ITEMS) {
        edge_list_free(list);
        return fail_at(error, source, 0, "a host has at most %d nodes and edges; use a smaller graph",
                       MAX_HOST_ITEMS);
    }
    if (style == EDGES_PAIRED) {
        g_autoptr(Graph) graph = graph_new(list);
        build_named_host(named, &graph->names, graph->vertex_count, graph->edges, graph->edge_count, style);
    } else {
        build_named_host(named, &list->names, list->vertex_count, list->edges.items, list->edges.count,
                         style);
        edge_list_free(list);
    }
    return true;
}

/* No other format starts with a bracket. */
static bool is_gp2_host(const char *path, const char *text) {
    for (text += strspn(text, " \t\r\n"); g_str_has_prefix(text, "//"); text += strspn(text, " \t\r\n"))
        text += strcspn(text, "\r\n");
    return *text == '[' || has_extension(path, "host");
}

bool host_load(const char *source, GraphReadOptions options, EdgeStyle style, uint64_t seed, NamedHost *named,
               GError **error) {
    EdgeList *list;
    if (is_generator_name(source)) {
        list = edge_list_load(source, options, seed, error);
    } else {
        size_t length;
        g_autofree char *text = read_data_file(source, options.encoding, MAX_HOST_FILE_BYTES, &length, error);
        if (text && options.format == GRAPH_AUTO && is_gp2_host(source, text))
            return (named->host = host_parse(source, text, length, error));
        list = text ? edge_list_parse(source, text, options, error) : nullptr;
    }
    return list && convert_edge_list(named, source, list, style, error);
}

static char *prepend_text(char *end, const char *text) {
    for (size_t remaining = strlen(text); remaining > 0;)
        *--end = text[--remaining];
    return end;
}

/* Formats `numbers` right to left into one buffer, because a large graph has millions of them. */
static void append_item(GString *text, const HostItem *item, const int64_t *numbers, int count) {
    char buffer[4 * DECIMAL_BYTES], *end = buffer + sizeof buffer, *start = end;
    while (count-- > 0) {
        start = item->root ? prepend_text(start, "(R), ") : prepend_text(start, ", ");
        start = format_decimal(start, numbers[count]);
    }
    start = prepend_text(start, "  (");
    g_string_append_len(text, start, end - start);
    append_label_text(text, atom_list_get_slice(&item->list), item->mark);
    g_string_append_c(text, ')');
}

static void append_nodes(GString *text, const Host *host, const NamedHost *names) {
    FOR_EACH_HOST_ITEM(index, host, ITEM_NODE) {
        const HostNode *node = &host->nodes[index];
        append_item(text, &node->item, &node->id, 1);
        const char *name = get_node_name(names, node);
        if (name) {
            g_string_append(text, " // ");
            for (; *name; name++)
                g_string_append_c(text, g_ascii_iscntrl(*name) ? ' ' : *name);
        }
        g_string_append_c(text, '\n');
    }
}

static void append_edges(GString *text, const Host *host) {
    int32_t id = 0;
    FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
        const HostEdge *edge = &host->edges[index];
        int64_t numbers[] = {id++, host->nodes[edge->end[RING_OUT]].id, host->nodes[edge->end[RING_IN]].id};
        append_item(text, &edge->item, numbers, 3);
        g_string_append_c(text, '\n');
    }
}

void append_host_text(GString *text, const Host *host, const NamedHost *names) {
    if (host->count[ITEM_NODE] == 0) {
        g_string_append(text, "[ | ]\n");
        return;
    }
    append_nodes(g_string_append(text, "[\n"), host, names);
    append_edges(g_string_append(text, "|\n"), host);
    g_string_append(text, "]\n");
}

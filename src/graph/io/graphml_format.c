/* GraphML. igraph's reader is unsuitable: it ignores nested graphs, creates undeclared nodes, swaps the ends
 * of undirected edges and reports no line numbers. */
#include "graph/io/formats.h"
#include "graph/io/vertex_table.h"

enum { LABEL, NAME, LABEL_KIND_COUNT };

typedef struct {
    int first_reference_line; /* the line of the first edge that references the node, or 0 once the node is
                                 declared */
    const char *id, *label_texts[LABEL_KIND_COUNT];
} Node;

typedef struct {
    Scanner *scanner;
    EdgeList *list;
    VertexTable *vertex_table;
    GStringChunk *strings;
    STACK_OF(Node) nodes;
    STACK_OF(int) open_elements; /* for each open element: the node that it declares, or -1 */
    const char *keys[LABEL_KIND_COUNT], *defaults[LABEL_KIND_COUNT];
    int key;                  /* the label kind of the latest <key>, or LABEL_KIND_COUNT */
    const char **text_target; /* the destination of the open element's text, or nullptr */
    size_t data_depth;        /* of the open element whose content is not interpreted, or 0 */
    int graph_count;
    bool is_refused;
} Reader;

static const char *get_attribute(const char **names, const char **values, const char *name) {
    while (*names && !g_str_equal(*names, name))
        names++, values++;
    return *names && **values ? *values : nullptr;
}

static int find_node(Reader *reader, const char *id) {
    int vertex = vertex_table_intern(reader->vertex_table, (Token){id, (int)strlen(id)});
    if ((size_t)vertex == reader->nodes.count)
        stack_push(reader->nodes,
                   (Node){(int)reader->scanner->line, g_string_chunk_insert(reader->strings, id), {0}});
    return vertex;
}

static int find_label_kind(const char *const choices[LABEL_KIND_COUNT], const char *text) {
    int label_kind = text ? 0 : LABEL_KIND_COUNT;
    while (label_kind < LABEL_KIND_COUNT && g_strcmp0(choices[label_kind], text))
        label_kind++;
    return label_kind;
}

static void read_key(Reader *reader, const char **names, const char **values) {
    const char *id = get_attribute(names, values, "id"), *owner = get_attribute(names, values, "for");
    bool for_nodes = id && (!owner || g_str_equal(owner, "node") || g_str_equal(owner, "all"));
    reader->key = find_label_kind((const char *[]){"label", "name"},
                                  for_nodes ? get_attribute(names, values, "attr.name") : nullptr);
    if (reader->key < LABEL_KIND_COUNT)
        reader->keys[reader->key] = g_string_chunk_insert(reader->strings, id);
}

/* Returns an error message, or nullptr. `parent` is the node that contains `element`, or -1. */
static const char *read_element(Reader *reader, const char *element, const char **names, const char **values,
                                int parent) {
    if (reader->open_elements.count == 1 && !g_str_equal(element, "graphml"))
        return "this is not valid GraphML, which opens with <graphml>; export the graph in that format";
    if (g_str_equal(element, "edge")) {
        const char *source = get_attribute(names, values, "source"),
                   *target = get_attribute(names, values, "target");
        if (!source || !target)
            return "this is not valid GraphML, as the edge lacks an end; give it a source and a target";
        int from = find_node(reader, source);
        edge_list_add(reader->list, from, find_node(reader, target));
    } else if (g_str_equal(element, "node")) {
        const char *id = get_attribute(names, values, "id");
        if (!id)
            return "this is not valid GraphML, as the node has no id; give it one";
        int vertex = stack_top(reader->open_elements) = find_node(reader, id);
        reader->nodes.items[vertex].first_reference_line = 0;
    } else if (g_str_equal(element, "data")) {
        int label_kind = find_label_kind(reader->keys, get_attribute(names, values, "key"));
        reader->data_depth = reader->open_elements.count;
        if (parent >= 0 && label_kind < LABEL_KIND_COUNT)
            reader->text_target = &reader->nodes.items[parent].label_texts[label_kind];
    } else if (g_str_equal(element, "default")) {
        reader->data_depth = reader->open_elements.count;
        reader->text_target = reader->key < LABEL_KIND_COUNT ? &reader->defaults[reader->key] : nullptr;
    } else if (g_str_equal(element, "key"))
        read_key(reader, names, values);
    else if (g_str_equal(element, "graph") && reader->open_elements.count == 2 && reader->graph_count++)
        return "a second graph starts here; put all nodes and edges in one, or give each graph a file";
    else if (g_str_equal(element, "hyperedge"))
        return "a hyperedge has no unique meaning in a graph; write an <edge> for each pair that it should "
               "join";
    else if (g_str_equal(element, "locator"))
        return "this part of the graph is in another file; put its nodes and edges here";
    return nullptr;
}

static void open_element(GMarkupParseContext *context, const char *element, const char **names,
                         const char **values, void *data, GError **error) {
    Reader *reader = data;
    int parent = reader->open_elements.count ? stack_top(reader->open_elements) : -1, line = 0, column = 0;
    stack_push(reader->open_elements, -1);
    if (reader->data_depth)
        return;
    /* A line end that follows the tag is counted already. */
    g_markup_parse_context_get_position(context, &line, &column);
    reader->scanner->line = line - (column == 1);
    const char *colon = strchr(element, ':');
    const char *message = read_element(reader, colon ? colon + 1 : element, names, values, parent);
    if ((reader->is_refused = message != nullptr))
        fail(error, "%s", message);
}

static void close_element(G_GNUC_UNUSED GMarkupParseContext *context, G_GNUC_UNUSED const char *element,
                          void *data, G_GNUC_UNUSED GError **error) {
    Reader *reader = data;
    if (reader->open_elements.count-- == reader->data_depth) {
        reader->data_depth = 0;
        reader->text_target = nullptr;
    }
}

/* An XML comment or CDATA section splits a text across several calls. */
static void add_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, size_t length, void *data,
                     G_GNUC_UNUSED GError **error) {
    Reader *reader = data;
    if (!reader->text_target)
        return;
    g_autofree char *joined =
        g_strdup_printf("%s%.*s", *reader->text_target ? *reader->text_target : "", (int)length, text);
    *reader->text_target = g_string_chunk_insert(reader->strings, joined);
}

static bool parse_document(Reader *reader) {
    static const GMarkupParser parser = {open_element, close_element, add_text, nullptr, nullptr};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, reader, nullptr);
    g_autoptr(GError) cause = nullptr;
    Scanner *scanner = reader->scanner;
    if (g_markup_parse_context_parse(context, scanner->next_line, -1, &cause) &&
        g_markup_parse_context_end_parse(context, &cause))
        return reader->graph_count ||
               scanner_fail(scanner, "there is no <graph> here; export the graph again");
    if (reader->is_refused)
        return scanner_fail(scanner, "%s", cause->message);
    int line = 0;
    g_markup_parse_context_get_position(context, &line, nullptr);
    return fail_at(scanner->error, scanner->path, line,
                   "this is not valid GraphML (%s); correct the file or export it again", cause->message);
}

static bool assign_vertex_names(const Reader *reader) {
    int label_kind = reader->keys[LABEL] ? LABEL : NAME;
    const char *default_label = reader->defaults[label_kind] ? reader->defaults[label_kind] : "";
    char **labels = reader->list->names.labels =
        reader->keys[label_kind] ? g_new0(char *, reader->nodes.count + 1) : nullptr;
    for (size_t vertex = 0; vertex < reader->nodes.count; vertex++) {
        const Node *node = &reader->nodes.items[vertex];
        if (node->first_reference_line)
            return fail_at(
                reader->scanner->error, reader->scanner->path, node->first_reference_line,
                "this edge names the node \"%s\", which is not declared; add it or correct the name",
                node->id);
        if (labels)
            labels[vertex] =
                g_strdup(node->label_texts[label_kind] ? node->label_texts[label_kind] : default_label);
    }
    vertex_table_finish(reader->vertex_table, reader->list);
    return true;
}

EdgeList *read_graphml(Scanner *scanner) {
    g_autoptr(EdgeList) list = edge_list_new(0, 0, "GraphML");
    g_autoptr(VertexTable) vertex_table = vertex_table_new(strlen(scanner->next_line));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1 << 12);
    Reader reader = {.scanner = scanner,
                     .list = list,
                     .vertex_table = vertex_table,
                     .strings = strings,
                     .key = LABEL_KIND_COUNT};
    bool succeeded = parse_document(&reader) && assign_vertex_names(&reader);
    g_free(reader.nodes.items);
    g_free(reader.open_elements.items);
    return succeeded ? g_steal_pointer(&list) : nullptr;
}

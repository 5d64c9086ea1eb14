/* GML, which igraph parses. A vertex is named by its id, which is what the edges refer to. */
#include "graph/igraph/conversion.h"
#include "graph/igraph/operations.h"
#include "graph/io/vertex_table.h"

#include <math.h>

static bool has_attribute(const igraph_t *graph, const char *name) {
    return igraph_cattribute_has_attr(graph, IGRAPH_ATTRIBUTE_VERTEX, name);
}

/* Returns the character that `name` stands for between & and ;, or 0. GML has the entities of ISO 8859-1. */
static gunichar get_entity_character(const char *name) {
    static const char *const xml_names[] = {"quot", "amp", "apos", "lt", "gt"};
    static const char *const latin1_names[] = {
        "nbsp",   "iexcl",  "cent",   "pound",  "curren", "yen",    "brvbar", "sect",   "uml",    "copy",
        "ordf",   "laquo",  "not",    "shy",    "reg",    "macr",   "deg",    "plusmn", "sup2",   "sup3",
        "acute",  "micro",  "para",   "middot", "cedil",  "sup1",   "ordm",   "raquo",  "frac14", "frac12",
        "frac34", "iquest", "Agrave", "Aacute", "Acirc",  "Atilde", "Auml",   "Aring",  "AElig",  "Ccedil",
        "Egrave", "Eacute", "Ecirc",  "Euml",   "Igrave", "Iacute", "Icirc",  "Iuml",   "ETH",    "Ntilde",
        "Ograve", "Oacute", "Ocirc",  "Otilde", "Ouml",   "times",  "Oslash", "Ugrave", "Uacute", "Ucirc",
        "Uuml",   "Yacute", "THORN",  "szlig",  "agrave", "aacute", "acirc",  "atilde", "auml",   "aring",
        "aelig",  "ccedil", "egrave", "eacute", "ecirc",  "euml",   "igrave", "iacute", "icirc",  "iuml",
        "eth",    "ntilde", "ograve", "oacute", "ocirc",  "otilde", "ouml",   "divide", "oslash", "ugrave",
        "uacute", "ucirc",  "uuml",   "yacute", "thorn",  "yuml"};
    static_assert(G_N_ELEMENTS(latin1_names) == 0x100 - 0xA0);
    if (*name == '#') {
        bool is_hex = g_ascii_tolower(name[1]) == 'x';
        guint64 code = 0;
        g_ascii_string_to_unsigned(name + 1 + is_hex, is_hex ? 16 : 10, 1, G_MAXINT32, &code, nullptr);
        return g_unichar_validate(code) ? code : 0;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(xml_names); index++)
        if (g_str_equal(name, xml_names[index]))
            return "\"&'<>"[index];
    for (size_t index = 0; index < G_N_ELEMENTS(latin1_names); index++)
        if (g_str_equal(name, latin1_names[index]))
            return 0xA0 + index;
    return 0;
}

/* Leaves an unknown entity as it is. The caller frees the result. */
static char *decode_entities(const char *text) {
    GString *decoded = g_string_new(nullptr);
    for (; *text; text++) {
        size_t length = *text == '&' ? strspn(text + 1, "#" G_CSET_DIGITS G_CSET_a_2_z G_CSET_A_2_Z) : 0;
        g_autofree char *name = length && text[length + 1] == ';' ? g_strndup(text + 1, length) : nullptr;
        gunichar character = name ? get_entity_character(name) : 0;
        if (character) {
            g_string_append_unichar(decoded, character);
            text += length + 1;
        } else
            g_string_append_c(decoded, *text);
    }
    return g_string_free(decoded, false);
}

/* igraph's getters fail on an attribute of the other type, so the type is looked up first. */
static char **get_attribute_strings(const igraph_t *graph, const char *name) {
    igraph_strvector_t names;
    igraph_vector_int_t types;
    igraph_strvector_init(&names, 0);
    igraph_vector_int_init(&types, 0);
    igraph_cattribute_list(graph, nullptr, nullptr, &names, &types, nullptr, nullptr);
    igraph_integer_t type = IGRAPH_ATTRIBUTE_UNSPECIFIED, count = igraph_vcount(graph);
    for (igraph_integer_t i = igraph_strvector_size(&names) - 1; i >= 0; i--)
        if (g_str_equal(igraph_strvector_get(&names, i), name))
            type = VECTOR(types)[i];
    igraph_strvector_destroy(&names);
    igraph_vector_int_destroy(&types);
    if (type != IGRAPH_ATTRIBUTE_STRING && type != IGRAPH_ATTRIBUTE_NUMERIC)
        return nullptr;
    char **strings = g_new0(char *, count + 1);
    for (igraph_integer_t vertex = 0; vertex < count; vertex++)
        strings[vertex] = type == IGRAPH_ATTRIBUTE_STRING ? decode_entities(VAS(graph, name, vertex))
                          : isnan(VAN(graph, name, vertex))
                              ? g_strdup("")
                              : g_strdup_printf("%.16g", VAN(graph, name, vertex));
    return strings;
}

static EdgeList *build_named_edge_list(Scanner *scanner, const igraph_t *graph) {
    g_autoptr(EdgeList) list = edge_list_from_igraph(graph, "GML");
    g_autoptr(VertexTable) vertex_table = vertex_table_new(list->vertex_count);
    g_auto(GStrv) ids = get_attribute_strings(graph, "id");
    for (int vertex = 0; vertex < list->vertex_count; vertex++)
        if (!ids || !ids[vertex] || !*ids[vertex] ||
            vertex_table_intern(vertex_table, (Token){ids[vertex], (int)strlen(ids[vertex])}) != vertex) {
            scanner_fail(scanner, "node number %d has no id of its own; give each node one", vertex + 1);
            return nullptr;
        }
    list->names.labels = get_attribute_strings(graph, has_attribute(graph, "label") ? "label" : "name");
    vertex_table_finish(vertex_table, list);
    return g_steal_pointer(&list);
}

/* Returns the next bracket outside strings and comments, or nullptr. */
static const char *find_bracket(const char *cursor) {
    while ((cursor = strpbrk(cursor, "[]\"#")) && (*cursor == '"' || *cursor == '#')) {
        cursor += 1 + strcspn(cursor + 1, *cursor == '"' ? "\"" : "\r\n");
        cursor += *cursor != '\0';
    }
    return cursor;
}

static Token find_preceding_key(const char *end, const char *text) {
    while (end > text && g_ascii_isspace(end[-1]))
        end--;
    const char *start = end;
    while (start > text && (g_ascii_isalnum(start[-1]) || start[-1] == '_'))
        start--;
    return (Token){start, (int)(end - start)};
}

/* igraph does not preserve the source and target of an undirected edge, so "directed 1" is inserted at both
 * ends of the graph. igraph also ignores additional graphs, so they are refused. */
static char *preprocess_gml(Scanner scanner) {
    g_autoptr(GString) text = g_string_new(nullptr);
    const char *copied = scanner.next_line;
    int depth = 0, graph_count = 0, extra_graph_depth = 0; /* of the additional graph that is open */
    bool inside = false;
    for (const char *bracket = copied; (bracket = find_bracket(bracket)); bracket++) {
        Token key = find_preceding_key(bracket, scanner.next_line);
        bool opens = *bracket == '[', graph = opens && token_equals(key, "graph");
        depth += opens ? 1 : -1;
        if (graph && depth == 1 ? graph_count++ == 0 : inside && depth == 0) {
            g_string_append(g_string_append_len(text, copied, bracket + opens - copied), " directed 1 ");
            copied = bracket + opens;
            inside = opens;
        } else if (graph && !extra_graph_depth)
            extra_graph_depth = depth;
        else if (depth < extra_graph_depth)
            extra_graph_depth = 0;
        else if (extra_graph_depth && opens && (token_equals(key, "node") || token_equals(key, "edge"))) {
            scan_lines_to(&scanner, bracket);
            scanner_fail(&scanner, "this belongs to a second graph; put all nodes and edges in one, or give "
                                   "each graph a file");
            return nullptr;
        }
    }
    /* igraph decodes only some entities. Escaping hides them all, so that decode_entities() decodes each
     * once. */
    g_auto(GStrv) pieces = g_strsplit(g_string_append(text, copied)->str, "&", -1);
    return g_strjoinv("&amp;", pieces);
}

static long parse_error_line(const char *message) {
    const char *match = strstr(message, "line ");
    return match && g_ascii_isdigit(match[5]) ? strtol(match + 5, nullptr, 10) : 0;
}

EdgeList *read_gml(Scanner *scanner) {
    g_autofree char *text = preprocess_gml(*scanner);
    if (!text)
        return nullptr;
    FILE *stream = fmemopen(text, strlen(text), "r");
    igraph_attribute_table_t *attributes = igraph_set_attribute_table(&igraph_cattribute_table);
    igraph_t graph;
    begin_igraph_error_capture();
    igraph_error_t code = igraph_read_graph_gml(&graph, stream);
    g_autofree char *message = end_igraph_error_capture();
    fclose(stream);
    EdgeList *list = nullptr;
    if (code == IGRAPH_SUCCESS) {
        list = build_named_edge_list(scanner, &graph);
        igraph_destroy(&graph);
    } else {
        const char *cause = message ? g_strchomp(g_strdelimit(message, "\n", ' ')) : igraph_strerror(code);
        fail_at(scanner->error, scanner->path, parse_error_line(cause),
                "this is not valid GML (%s); correct the file or export it again", cause);
    }
    igraph_set_attribute_table(attributes);
    return list;
}

#include "graph/rewriting/host_report.h"

#include "support/report/drawing.h"
#include "support/report/rows.h"

#include <inttypes.h>

static const char *format_label(GString *text, const HostItem *item) {
    append_label_text(g_string_truncate(text, 0), atom_list_get_slice(&item->list), item->mark);
    return text->str;
}

static int64_t get_endpoint_id(const Host *host, int32_t edge, EdgeRing end) {
    return host->nodes[host->edges[edge].end[end]].id;
}

json_t *host_to_json(const Host *host, const NamedHost *names) {
    g_autoptr(GString) text = g_string_new(nullptr);
    json_t *nodes = json_array(), *edges = json_array();
    FOR_EACH_HOST_ITEM(index, host, ITEM_NODE) {
        const HostNode *node = &host->nodes[index];
        json_array_append_new(nodes, json_pack("{sI ss sb ss*}", "id", (json_int_t)node->id, "label",
                                               format_label(text, &node->item), "root", node->item.root,
                                               "name", get_node_name(names, node)));
    }
    FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
        json_array_append_new(edges, json_pack("{sI sI ss}", "source",
                                               (json_int_t)get_endpoint_id(host, index, RING_OUT), "target",
                                               (json_int_t)get_endpoint_id(host, index, RING_IN), "label",
                                               format_label(text, &host->edges[index].item)));
    }
    return json_pack("{so so}", "nodes", nodes, "edges", edges);
}

/* Appends the list of `item`, if it is not empty, to the caption `text`. The mark is shown as a colour
 * instead. */
static const char *append_list_caption(GString *text, const HostItem *item) {
    if (item->list.size > 0)
        append_label_text(g_string_append(text, text->len ? " = " : ""), atom_list_get_slice(&item->list),
                          MARK_NONE);
    return text->str;
}

static const char *format_node_caption(GString *text, const HostNode *node, const NamedHost *names) {
    if (get_node_name(names, node))
        g_string_assign(text, get_node_name(names, node));
    else
        append_decimal(g_string_truncate(text, 0), node->id);
    if (node->item.root)
        g_string_append(text, "(R)");
    return append_list_caption(text, &node->item);
}

static void append_dot_attributes(GString *dot, const char *caption, const HostItem *item) {
    g_string_append(dot, " [label=\"");
    for (; *caption; caption++) {
        if (*caption == '"' || *caption == '\\')
            g_string_append_c(dot, '\\');
        if (*caption == '&')
            g_string_append(dot, "&amp;");
        else
            g_string_append_c(dot, g_ascii_iscntrl(*caption) ? ' ' : *caption);
    }
    g_string_append_c(dot, '"');
    if (item->mark != MARK_NONE)
        g_string_append_printf(dot, ", %s=%s", item->mark == MARK_DASHED ? "style" : "color",
                               get_mark_name(item->mark));
    g_string_append(dot, item->root ? ", peripheries=2];\n" : "];\n");
}

void append_host_dot(GString *dot, const Host *host, const NamedHost *names) {
    g_autoptr(GString) text = g_string_new(nullptr);
    g_string_append(dot, "digraph host {\n");
    FOR_EACH_HOST_ITEM(index, host, ITEM_NODE) {
        const HostNode *node = &host->nodes[index];
        g_string_append_printf(dot, "  %" PRId64, node->id);
        append_dot_attributes(dot, format_node_caption(text, node, names), &node->item);
    }
    FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
        const HostItem *item = &host->edges[index].item;
        g_string_append_printf(dot, "  %" PRId64 " -> %" PRId64, get_endpoint_id(host, index, RING_OUT),
                               get_endpoint_id(host, index, RING_IN));
        append_dot_attributes(dot, append_list_caption(g_string_truncate(text, 0), item), item);
    }
    g_string_append(dot, "}\n");
}

void report_host_drawing(Report *report, const char *title, const Host *host, const NamedHost *names) {
    static const DrawingStyle inks[HOST_MARK_COUNT] = {STYLE_PLAIN, STYLE_RED,  STYLE_GREEN,
                                                       STYLE_BLUE,  STYLE_GREY, STYLE_DIMMED};
    Drawing *drawing = report_add_drawing(report, title, DRAWING_DIRECTED_GRAPH);
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autofree size_t *drawing_indices = g_new(size_t, host->used[ITEM_NODE]);
    FOR_EACH_HOST_ITEM(index, host, ITEM_NODE) {
        const HostNode *node = &host->nodes[index];
        drawing_indices[index] =
            drawing_add_node(drawing, format_node_caption(text, node, names), inks[node->item.mark]);
    }
    FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
        const HostEdge *edge = &host->edges[index];
        const char *caption = append_list_caption(g_string_truncate(text, 0), &edge->item);
        drawing_add_edge(drawing, drawing_indices[edge->end[RING_OUT]], drawing_indices[edge->end[RING_IN]],
                         *caption ? caption : nullptr, inks[edge->item.mark]);
    }
}

static void add_node_cell(Rows *rows, const HostNode *node, const NamedHost *names) {
    char digits[DECIMAL_BYTES + 1] = {0};
    rows_add_text(rows, get_node_name(names, node) ? get_node_name(names, node)
                                                   : format_decimal(digits + DECIMAL_BYTES, node->id));
}

void report_host_rows(Report *report, const Host *host, const NamedHost *names) {
    Rows *rows = report_add_rows(report, "Nodes and edges");
    ROWS_COLUMNS(rows, "kind", "node", "target", "label");
    g_autoptr(GString) text = g_string_new(nullptr);
    FOR_EACH_HOST_ITEM(index, host, ITEM_NODE) {
        rows_add_text(rows, host->nodes[index].item.root ? "root" : "node");
        add_node_cell(rows, &host->nodes[index], names);
        rows_add_text(rows, "");
        rows_add_text(rows, format_label(text, &host->nodes[index].item));
    }
    FOR_EACH_HOST_ITEM(index, host, ITEM_EDGE) {
        rows_add_text(rows, "edge");
        for (EdgeRing ring = RING_OUT; ring <= RING_IN; ring++)
            add_node_cell(rows, &host->nodes[host->edges[index].end[ring]], names);
        rows_add_text(rows, format_label(text, &host->edges[index].item));
    }
}

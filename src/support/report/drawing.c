#include "support/report/layout.h"
#include "support/report/markup.h"
#include "support/report/page.h"

#include <math.h>

constexpr int BORDER = 8;
constexpr int LOOP_HEIGHT = 30;
constexpr int MAX_INDENT_DEPTH = 40;

static const struct {
    const char *class, *sgr;
} STYLES[] = {
    [STYLE_PLAIN] = {"plain", nullptr}, [STYLE_HIGHLIGHTED] = {"strong", "1;33"},
    [STYLE_DIMMED] = {"faint", "2"},    [STYLE_RED] = {"red", "31"},
    [STYLE_GREEN] = {"green", "32"},    [STYLE_BLUE] = {"blue", "34"},
    [STYLE_GREY] = {"grey", "90"},
};

static void render_drawing_text(const ReportBlock *block, ReportFormat format, GString *out) {
    const Drawing *drawing = (const Drawing *)block;
    if (drawing->kind != DRAWING_TREE)
        return;
    g_autoptr(GArray) preorder = list_tree_preorder(drawing);
    g_autofree bool *closed = g_new0(bool, preorder->len + 1);
    append_title(out, format, block->title);
    for (guint i = 0; i < preorder->len; i++) {
        const PreorderEntry *entry = &g_array_index(preorder, PreorderEntry, i);
        const DrawnNode *node = &g_array_index(drawing->nodes, DrawnNode, entry->node);
        closed[entry->depth] = entry->last;
        for (size_t depth = 1; depth < MIN(entry->depth, MAX_INDENT_DEPTH); depth++)
            g_string_append(out, closed[depth] ? "   " : "│  ");
        if (entry->edge) {
            g_string_append(out, entry->last ? "└─ " : "├─ ");
            append_line(out, entry->edge->label);
            g_string_append(out, *entry->edge->label ? ": " : "");
        }
        append_styled(out, format, STYLES[node->style].sgr, node->label);
        g_string_append_c(out, '\n');
    }
    if (preorder->len < drawing->nodes->len)
        g_string_append_printf(out, "… and %u more nodes\n", drawing->nodes->len - preorder->len);
}

typedef struct {
    double x, y;
} DrawingPoint;

/* A cubic Bézier curve. */
typedef struct {
    DrawingPoint start, control1, control2, end;
} BezierCurve;

static DrawingPoint find_border_point(const NodeBox *box, DrawingPoint towards) {
    double dx = towards.x - box->x, dy = towards.y - box->y;
    double fraction = 1 / fmax(1, 2 * fmax(fabs(dx) / box->width, fabs(dy) / box->height));
    return (DrawingPoint){box->x + dx * fraction, box->y + dy * fraction};
}

/* `parallel_count` earlier edges join the same two nodes; each further edge curves more. */
static BezierCurve route_edge(const NodeBox *from, const NodeBox *to, LayoutDirection direction,
                              int parallel_count) {
    if (from == to) {
        double top = from->y - from->height / 2, reach = LOOP_HEIGHT + 8 * parallel_count;
        return (BezierCurve){
            {from->x - 4, top}, {from->x - 24, top - reach}, {from->x + 24, top - reach}, {from->x + 4, top}};
    }
    if (direction == LAYOUT_DOWN) {
        DrawingPoint start = {from->x, from->y + from->height / 2}, end = {to->x, to->y - to->height / 2};
        return (BezierCurve){start, {start.x, start.y + 22}, {end.x, start.y + 8}, end};
    }
    if (direction == LAYOUT_RIGHT) {
        DrawingPoint start = {from->x + from->width / 2, from->y},
                     end = {to->x - to->width / 2, to->y + 5 * parallel_count};
        return (BezierCurve){start, {start.x + 28, start.y}, {start.x + 4, end.y}, end};
    }
    double length = hypot(to->x - from->x, to->y - from->y) + 1e-9;
    double bend =
        (parallel_count % 2 ? parallel_count + 1 : -parallel_count) * (from < to ? 11 : -11) / length;
    DrawingPoint middle = {(from->x + to->x) / 2 + (to->y - from->y) * bend,
                           (from->y + to->y) / 2 - (to->x - from->x) * bend};
    return (BezierCurve){find_border_point(from, middle), middle, middle, find_border_point(to, middle)};
}

static void draw_arrowhead(const BezierCurve *curve, GString *out) {
    double angle = atan2(curve->end.y - curve->control2.y, curve->end.x - curve->control2.x);
    g_string_append_printf(out,
                           "<path d=\"M0 0l-8 3.2v-6.4z\" transform=\"translate(%.1f %.1f)rotate(%.0f)\"/>",
                           curve->end.x, curve->end.y, angle * 180 / G_PI);
}

static void draw_edge_label(const char *text, const BezierCurve *curve, LayoutDirection direction,
                            GString *out) {
    g_autofree char *label = truncate_text(text, MAX_LABEL_WIDTH);
    if (direction == LAYOUT_DOWN)
        svg_draw_text(out, "note tick", curve->end.x, curve->end.y - 14, label);
    else if (direction == LAYOUT_RIGHT)
        svg_draw_text(out, "note tick end", curve->end.x - 8, curve->end.y, label);
    else
        svg_draw_text(out, "note tick",
                      (curve->start.x + 3 * curve->control1.x + 3 * curve->control2.x + curve->end.x) / 8,
                      (curve->start.y + 3 * curve->control1.y + 3 * curve->control2.y + curve->end.y) / 8,
                      label);
}

static int count_parallel_edges(GHashTable *pairs, const DrawnEdge *edge, size_t nodes) {
    void *pair = GSIZE_TO_POINTER(MIN(edge->from, edge->to) * nodes + MAX(edge->from, edge->to));
    int parallel_count = GPOINTER_TO_INT(g_hash_table_lookup(pairs, pair));
    g_hash_table_insert(pairs, pair, GINT_TO_POINTER(parallel_count + 1));
    return parallel_count;
}

static void draw_edges(const Drawing *drawing, const DrawingLayout *layout, GString *out) {
    g_autoptr(GHashTable) pairs = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GString) labels = g_string_new(nullptr);
    for (guint i = 0; i < drawing->edges->len; i++) {
        const DrawnEdge *edge = &g_array_index(drawing->edges, DrawnEdge, i);
        const NodeBox *from = &layout->boxes[edge->from], *to = &layout->boxes[edge->to];
        if (from->width == 0 || to->width == 0)
            continue;
        BezierCurve curve =
            route_edge(from, to, layout->direction, count_parallel_edges(pairs, edge, drawing->nodes->len));
        g_string_append_printf(
            out, "<g class=\"%s\"><path class=\"edge\" d=\"M%.1f %.1fC%.1f %.1f %.1f %.1f %.1f %.1f\"/>",
            STYLES[edge->style].class, curve.start.x, curve.start.y, curve.control1.x, curve.control1.y,
            curve.control2.x, curve.control2.y, curve.end.x, curve.end.y);
        if (drawing->kind == DRAWING_DIRECTED_GRAPH || drawing->kind == DRAWING_LAYERS)
            draw_arrowhead(&curve, out);
        svg_end_group(out, nullptr);
        if (*edge->label && layout->labelled)
            draw_edge_label(edge->label, &curve, layout->direction, labels);
    }
    g_string_append(out, labels->str);
}

static void draw_node(const DrawnNode *node, const NodeBox *box, bool labelled, GString *out) {
    g_autofree char *label = truncate_text(node->label, MAX_LABEL_WIDTH);
    double left = box->x - box->width / 2, top = box->y - box->height / 2;
    g_string_append_printf(out, "<g class=\"%s\">", STYLES[node->style].class);
    svg_draw_box(out, "node", left, top, box->width, box->height);
    if (node->style != STYLE_PLAIN)
        svg_draw_box(out, "tint", left, top, box->width, box->height);
    if (labelled)
        svg_draw_text(out, "name", box->x, box->y, label);
    svg_end_group(out, labelled && g_str_equal(label, node->label) ? nullptr : node->label);
}

/* Translates the node boxes into the picture, and returns the picture's size. */
static DrawingPoint fit_picture(DrawingLayout *layout, size_t count) {
    double border = layout->direction == LAYOUT_FREE ? BORDER + LOOP_HEIGHT : BORDER;
    DrawingPoint top_left = {INFINITY, INFINITY}, size = {0, 0};
    for (const NodeBox *box = layout->boxes; box < layout->boxes + count; box++)
        if (box->width > 0)
            top_left = (DrawingPoint){fmin(top_left.x, box->x - box->width / 2),
                                      fmin(top_left.y, box->y - box->height / 2)};
    for (NodeBox *box = layout->boxes; box < layout->boxes + count; box++)
        if (box->width > 0) {
            box->x += BORDER + LOOP_HEIGHT - top_left.x;
            box->y += border - top_left.y;
            size = (DrawingPoint){fmax(size.x, box->x + box->width / 2 + BORDER + LOOP_HEIGHT),
                                  fmax(size.y, box->y + box->height / 2 + BORDER)};
        }
    return size;
}

static bool is_too_large(const Drawing *drawing) {
    return drawing->nodes->len > MAX_DRAWN_NODES || drawing->edges->len > MAX_DRAWN_EDGES;
}

static void draw_svg(const Drawing *drawing, bool standalone, GString *out) {
    if (drawing->nodes->len == 0 || (drawing->kind != DRAWING_TREE && is_too_large(drawing)))
        return;
    DrawingLayout layout = lay_out_drawing(drawing);
    DrawingPoint size = fit_picture(&layout, drawing->nodes->len);
    (standalone ? svg_document_open : svg_open)(out, drawing->block.title, size.x, size.y);
    draw_edges(drawing, &layout, out);
    for (guint i = 0; i < drawing->nodes->len; i++)
        if (layout.boxes[i].width > 0)
            draw_node(&g_array_index(drawing->nodes, DrawnNode, i), &layout.boxes[i], layout.labelled, out);
    svg_close(out);
    g_free(layout.boxes);
}

static void render_drawing_html(const ReportBlock *block, GString *out) {
    const Drawing *drawing = (const Drawing *)block;
    guint nodes = drawing->nodes->len, edges = drawing->edges->len;
    bool tree = drawing->kind == DRAWING_TREE;
    g_autofree char *note = tree ? g_strdup_printf("The first %d of %u nodes.", MAX_DRAWN_NODES, nodes)
                                 : g_strdup_printf("Too large to draw: %u nodes and %u edges.", nodes, edges);
    figure_open(out, block->title);
    draw_svg(drawing, false, out);
    figure_close(out, is_too_large(drawing) ? note : nullptr);
}

static void render_drawing_svg(const ReportBlock *block, GString *out) {
    draw_svg((const Drawing *)block, true, out);
}

static void render_drawing_csv(const ReportBlock *block, GString *out) {
    const Drawing *drawing = (const Drawing *)block;
    g_string_append(out, "from,to,label\n");
    for (guint i = 0; i < drawing->edges->len; i++) {
        const DrawnEdge *edge = &g_array_index(drawing->edges, DrawnEdge, i);
        csv_write_text(out, g_array_index(drawing->nodes, DrawnNode, edge->from).label);
        csv_write_text(out, g_array_index(drawing->nodes, DrawnNode, edge->to).label);
        csv_write_text(out, edge->label);
        csv_end_row(out);
    }
}

static void drawing_clear(ReportBlock *block) {
    g_array_unref(((Drawing *)block)->nodes);
    g_array_unref(((Drawing *)block)->edges);
}

Drawing *report_add_drawing(Report *report, const char *title, DrawingKind kind) {
    static const ReportBlockKind block_kind = {render_drawing_text, render_drawing_html, render_drawing_csv,
                                               .clear = drawing_clear, .svg = render_drawing_svg};
    Drawing *drawing = block_new(report, &block_kind, sizeof *drawing, title);
    drawing->kind = kind;
    drawing->nodes = g_array_new(false, false, sizeof(DrawnNode));
    drawing->edges = g_array_new(false, false, sizeof(DrawnEdge));
    return drawing;
}

size_t drawing_add_node(Drawing *drawing, const char *label, DrawingStyle style) {
    DrawnNode node = {.label = label ? block_copy_string(&drawing->block, label) : "", .style = style};
    return g_array_append_val(drawing->nodes, node)->len - 1;
}

void drawing_add_edge(Drawing *drawing, size_t from, size_t to, const char *label, DrawingStyle style) {
    g_assert(from < drawing->nodes->len && to < drawing->nodes->len);
    DrawnEdge edge = {from, to, label ? block_copy_string(&drawing->block, label) : "", style};
    g_array_append_val(drawing->edges, edge);
}

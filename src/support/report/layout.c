#include "support/report/layout.h"

#include "support/report/markup.h"
#include "support/report/page.h"

#include <math.h>
#include <string.h>

constexpr int GAP = 14;
constexpr int LEVEL_HEIGHT = 76;
constexpr int ROW_HEIGHT = 32;
constexpr int MAX_DOWNWARD_TREE_WIDTH = 1100;
constexpr int MAX_LABELLED_NODES = 100;
constexpr int DOT_SIZE = 9;

static const size_t NONE = SIZE_MAX;

static double measure_label(const char *label) {
    return MIN(measure_text(label), MAX_LABEL_WIDTH) * CHARACTER_WIDTH;
}

GArray *list_tree_preorder(const Drawing *drawing) {
    const DrawnEdge *edges = (const DrawnEdge *)drawing->edges->data;
    size_t count = drawing->nodes->len;
    /* Each node's edges form a linked list in reverse order, which the stack reverses again. */
    g_autofree size_t *last_edge = g_new(size_t, count + 1);
    g_autofree size_t *previous_edge = g_new(size_t, drawing->edges->len + 1);
    g_autofree bool *has_parent = g_new0(bool, count + 1);
    memset(last_edge, 0xFF, count * sizeof *last_edge);
    for (size_t i = 0; i < drawing->edges->len; i++)
        if (!has_parent[edges[i].to]) {
            has_parent[edges[i].to] = true;
            previous_edge[i] = last_edge[edges[i].from];
            last_edge[edges[i].from] = i;
        }
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(PreorderEntry));
    for (size_t node = count; node-- > 0;)
        if (!has_parent[node])
            g_array_append_vals(stack, &(PreorderEntry){.node = node}, 1);
    GArray *preorder = g_array_new(false, false, sizeof(PreorderEntry));
    while (stack->len && preorder->len < MAX_DRAWN_NODES) {
        PreorderEntry entry = g_array_index(stack, PreorderEntry, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        g_array_append_val(preorder, entry);
        for (size_t i = last_edge[entry.node]; i != NONE; i = previous_edge[i])
            g_array_append_vals(
                stack, &(PreorderEntry){edges[i].to, entry.depth + 1, &edges[i], i == last_edge[entry.node]},
                1);
    }
    return preorder;
}

static void fit_box_to_label(const Drawing *drawing, size_t node, NodeBox *box) {
    box->width = fmax(NODE_HEIGHT, measure_label(g_array_index(drawing->nodes, DrawnNode, node).label) + GAP);
    box->height = NODE_HEIGHT;
}

/* Gives each subtree a vertical strip of the width that it needs, with its root centred. Returns the total
 * width. */
static double lay_out_downwards(const Drawing *drawing, const GArray *preorder, NodeBox *boxes) {
    g_autofree double *below = g_new0(double, drawing->nodes->len);
    g_autofree double *strip = g_new0(double, drawing->nodes->len);
    g_autofree double *next = g_new0(double, drawing->nodes->len);
    for (guint i = preorder->len; i-- > 0;) {
        const PreorderEntry *entry = &g_array_index(preorder, PreorderEntry, i);
        double own =
            fmax(boxes[entry->node].width, entry->edge ? measure_label(entry->edge->label) * 1.3 : 0);
        strip[entry->node] = fmax(own + GAP, below[entry->node]);
        if (entry->edge)
            below[entry->edge->from] += strip[entry->node];
    }
    double total = 0;
    for (guint i = 0; i < preorder->len; i++) {
        const PreorderEntry *entry = &g_array_index(preorder, PreorderEntry, i);
        double *start = entry->edge ? &next[entry->edge->from] : &total;
        NodeBox *box = &boxes[entry->node];
        box->x = *start + strip[entry->node] / 2;
        box->y = (double)entry->depth * LEVEL_HEIGHT;
        next[entry->node] = box->x - below[entry->node] / 2;
        *start += strip[entry->node];
    }
    return total;
}

/* Gives each leaf its own row, and puts a parent in the row of its first child. */
static void lay_out_rightwards(const GArray *preorder, NodeBox *boxes) {
    g_autofree double *label_widths = g_new0(double, preorder->len + 1);
    const PreorderEntry *entry = (const PreorderEntry *)preorder->data;
    for (guint i = 0; i < preorder->len; i++)
        if (entry[i].edge)
            label_widths[entry[i].depth] =
                fmax(label_widths[entry[i].depth], measure_label(entry[i].edge->label));
    for (guint i = 0, line = 0; i < preorder->len; i++) {
        NodeBox *box = &boxes[entry[i].node];
        const NodeBox *parent = entry[i].edge ? &boxes[entry[i].edge->from] : nullptr;
        line += i > 0 && entry[i].depth <= entry[i - 1].depth;
        box->x =
            box->width / 2 + (parent ? parent->x + parent->width / 2 + 40 + label_widths[entry[i].depth] : 0);
        box->y = line * ROW_HEIGHT;
    }
}

static LayoutDirection lay_out_tree(const Drawing *drawing, NodeBox *boxes) {
    g_autoptr(GArray) preorder = list_tree_preorder(drawing);
    for (guint i = 0; i < preorder->len; i++) {
        size_t node = g_array_index(preorder, PreorderEntry, i).node;
        fit_box_to_label(drawing, node, &boxes[node]);
    }
    if (lay_out_downwards(drawing, preorder, boxes) <= MAX_DOWNWARD_TREE_WIDTH)
        return LAYOUT_DOWN;
    lay_out_rightwards(preorder, boxes);
    return LAYOUT_RIGHT;
}

/* Returns the length of the longest path to each node. The lengths are capped, so this terminates on a cyclic
 * graph too. */
static size_t *assign_layers(const Drawing *drawing) {
    size_t count = drawing->nodes->len, *layers = g_new0(size_t, count);
    for (bool changed = true; changed;) {
        changed = false;
        for (guint i = 0; i < drawing->edges->len; i++) {
            const DrawnEdge *edge = &g_array_index(drawing->edges, DrawnEdge, i);
            if (layers[edge->to] <= layers[edge->from] && layers[edge->from] + 1 < count) {
                layers[edge->to] = layers[edge->from] + 1;
                changed = true;
            }
        }
    }
    return layers;
}

static int compare_y(const void *one, const void *other) {
    double difference = (*(NodeBox *const *)one)->y - (*(NodeBox *const *)other)->y;
    return (difference > 0) - (difference < 0);
}

static double compute_barycentre(const Drawing *drawing, size_t node, const NodeBox *boxes) {
    double sum = 0, inputs = 0;
    for (guint i = 0; i < drawing->edges->len; i++) {
        const DrawnEdge *edge = &g_array_index(drawing->edges, DrawnEdge, i);
        if (edge->to == node) {
            sum += boxes[edge->from].y;
            inputs++;
        }
    }
    return inputs ? sum / inputs : 0;
}

/* The barycentre heuristic: nodes in a layer are ordered by the mean position of their inputs, which avoids
 * most crossings. */
static void lay_out_layers(const Drawing *drawing, NodeBox *boxes) {
    g_autofree size_t *layers = assign_layers(drawing);
    double left = 0;
    for (size_t layer = 0; layer < drawing->nodes->len; layer++) {
        g_autoptr(GPtrArray) members = g_ptr_array_new();
        double width = 0;
        for (size_t node = 0; node < drawing->nodes->len; node++)
            if (layers[node] == layer) {
                fit_box_to_label(drawing, node, &boxes[node]);
                boxes[node].y = compute_barycentre(drawing, node, boxes);
                width = fmax(width, boxes[node].width);
                g_ptr_array_add(members, &boxes[node]);
            }
        g_ptr_array_sort(members, compare_y);
        /* Layers are staggered, so that an edge that skips some does not run through their nodes. */
        double stagger = ((double)(layer * 2 % 3) - 1) / 3;
        for (guint i = 0; i < members->len; i++) {
            NodeBox *box = members->pdata[i];
            box->x = left + width / 2;
            box->y = (i - (members->len - 1) / 2.0 + stagger) * 1.7 * ROW_HEIGHT;
        }
        left += members->len ? width + 50 : 0;
    }
}

typedef struct {
    double x, y;
} LayoutVector;

static void add_pair_force(const NodeBox *boxes, LayoutVector *forces, size_t one, size_t other,
                           bool joined) {
    double dx = boxes[one].x - boxes[other].x, dy = boxes[one].y - boxes[other].y;
    double square = dx * dx + dy * dy + 1e-6, strength = joined ? -sqrt(square) : 1 / square;
    forces[one].x += dx * strength;
    forces[one].y += dy * strength;
    forces[other].x -= dx * strength;
    forces[other].y -= dy * strength;
}

/* The Fruchterman-Reingold force-directed layout, starting from a spiral. A force towards the centre keeps
 * the components together. */
static void relax_springs(const Drawing *drawing, NodeBox *boxes) {
    size_t count = drawing->nodes->len;
    int rounds = count > 400 ? 80 : 300;
    g_autofree LayoutVector *forces = g_new0(LayoutVector, count);
    for (size_t i = 0; i < count; i++) {
        boxes[i].x = sqrt((double)i) * cos((double)i * 2.4);
        boxes[i].y = sqrt((double)i) * sin((double)i * 2.4);
    }
    for (int round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            forces[i] = (LayoutVector){-0.1 * boxes[i].x, -0.15 * boxes[i].y};
            for (size_t j = 0; j < i; j++)
                add_pair_force(boxes, forces, i, j, false);
        }
        for (guint i = 0; i < drawing->edges->len; i++) {
            const DrawnEdge *edge = &g_array_index(drawing->edges, DrawnEdge, i);
            add_pair_force(boxes, forces, edge->from, edge->to, true);
        }
        double stride = sqrt((double)count) * 0.4 * pow(1 - (double)round / rounds, 2);
        for (size_t i = 0; i < count; i++) {
            double fraction = fmin(1, stride / (hypot(forces[i].x, forces[i].y) + 1e-9));
            boxes[i].x += forces[i].x * fraction;
            boxes[i].y += forces[i].y * fraction;
        }
    }
}

static bool lay_out_graph(const Drawing *drawing, NodeBox *boxes) {
    size_t count = drawing->nodes->len;
    for (size_t i = 0; i < count; i++)
        boxes[i] = (NodeBox){0, 0, DOT_SIZE, DOT_SIZE};
    relax_springs(drawing, boxes);
    LayoutVector minimum = {INFINITY, INFINITY}, maximum = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        minimum = (LayoutVector){fmin(minimum.x, boxes[i].x), fmin(minimum.y, boxes[i].y)};
        maximum = (LayoutVector){fmax(maximum.x, boxes[i].x), fmax(maximum.y, boxes[i].y)};
    }
    double side = fmin(130 * sqrt((double)count), 860);
    double scale = side / fmax(fmax(maximum.x - minimum.x, (maximum.y - minimum.y) * 1.15), 1e-9);
    for (size_t i = 0; i < count; i++) {
        boxes[i].x = (boxes[i].x - minimum.x) * scale;
        boxes[i].y = (boxes[i].y - minimum.y) * scale;
        if (count <= MAX_LABELLED_NODES)
            fit_box_to_label(drawing, i, &boxes[i]);
    }
    return count <= MAX_LABELLED_NODES;
}

DrawingLayout lay_out_drawing(const Drawing *drawing) {
    DrawingLayout layout = {g_new0(NodeBox, drawing->nodes->len), LAYOUT_RIGHT, true};
    if (drawing->kind == DRAWING_TREE) {
        layout.direction = lay_out_tree(drawing, layout.boxes);
    } else if (drawing->kind == DRAWING_LAYERS) {
        lay_out_layers(drawing, layout.boxes);
    } else {
        layout.direction = LAYOUT_FREE;
        layout.labelled = lay_out_graph(drawing, layout.boxes);
    }
    return layout;
}

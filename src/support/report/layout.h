/* Private to report/: the data of a drawing, and its layout algorithms. None of them is recursive. */
#ifndef METAPHI_SUPPORT_REPORT_LAYOUT_H
#define METAPHI_SUPPORT_REPORT_LAYOUT_H

#include "support/report/block.h"
#include "support/report/drawing.h"

constexpr int MAX_DRAWN_NODES = 1500;
constexpr int MAX_DRAWN_EDGES = 10000;
constexpr int MAX_LABEL_WIDTH = 48;
constexpr int NODE_HEIGHT = 24;

typedef struct {
    const char *label;
    DrawingStyle style;
} DrawnNode;

typedef struct {
    size_t from, to;
    const char *label;
    DrawingStyle style;
} DrawnEdge;

struct Drawing {
    ReportBlock block;
    DrawingKind kind;
    GArray *nodes, *edges;
};

typedef struct {
    size_t node, depth;
    const DrawnEdge *edge; /* from its parent; nullptr for a root */
    bool last;             /* of its parent's children */
} PreorderEntry;

/* Returns the first MAX_DRAWN_NODES nodes of a tree in preorder, as an array of PreorderEntry that the caller
 * frees. */
GArray *list_tree_preorder(const Drawing *drawing);

/* A node's centre and size in pixels. A node that is not drawn has no width. */
typedef struct {
    double x, y, width, height;
} NodeBox;

typedef enum { LAYOUT_DOWN, LAYOUT_RIGHT, LAYOUT_FREE } LayoutDirection;

typedef struct {
    NodeBox *boxes; /* one for each node; the caller frees them */
    LayoutDirection direction;
    bool labelled; /* otherwise nodes are dots, with their labels as tooltips */
} DrawingLayout;

DrawingLayout lay_out_drawing(const Drawing *drawing);

#endif

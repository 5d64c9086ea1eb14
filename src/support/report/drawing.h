/* Drawings of trees and graphs in a report. The text formats show a tree as an outline; the other kinds
 * appear only in HTML and SVG. Beyond 1,500 nodes or 10,000 edges, a tree is truncated and a graph is
 * omitted, with a note. */
#ifndef METAPHI_SUPPORT_REPORT_DRAWING_H
#define METAPHI_SUPPORT_REPORT_DRAWING_H

#include "support/report/report.h"

typedef struct Drawing Drawing;

typedef enum {
    DRAWING_TREE,   /* edges lead from parent to child; children keep the order of their edges */
    DRAWING_LAYERS, /* an acyclic graph, such as a circuit, flowing from left to right */
    DRAWING_GRAPH,
    DRAWING_DIRECTED_GRAPH,
} DrawingKind;

typedef enum {
    STYLE_PLAIN,
    STYLE_HIGHLIGHTED, /* part of the answer */
    STYLE_DIMMED,      /* dashed: pruned or unused */
    STYLE_RED,
    STYLE_GREEN,
    STYLE_BLUE,
    STYLE_GREY,
} DrawingStyle;

Drawing *report_add_drawing(Report *report, const char *title, DrawingKind kind);

/* Nodes are numbered from 0 as they are added. Labels may be nullptr. */
size_t drawing_add_node(Drawing *drawing, const char *label, DrawingStyle style);
void drawing_add_edge(Drawing *drawing, size_t from, size_t to, const char *label, DrawingStyle style);

#endif

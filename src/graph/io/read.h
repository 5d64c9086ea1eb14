/* Reads a graph in any supported format. The caller owns each result; nullptr means that *error is set. */
#ifndef METAPHI_GRAPH_IO_READ_H
#define METAPHI_GRAPH_IO_READ_H

#include "graph/core/graph.h"

/* The choices of --format, in the order of GraphFormat. */
#define GRAPH_FORMAT_NAMES "auto|dimacs|pace|metis|mtx|edges|counted|gml|graphml|tgf"

typedef enum {
    GRAPH_AUTO, /* detected from the content or the extension */
    GRAPH_DIMACS,
    GRAPH_PACE,
    GRAPH_METIS,
    GRAPH_MATRIX_MARKET,
    GRAPH_EDGES,
    GRAPH_COUNTED_EDGES,
    GRAPH_GML,
    GRAPH_GRAPHML,
    GRAPH_TGF,
} GraphFormat;

/* The zero value detects the format and the end columns, and reads UTF-8. */
typedef struct {
    GraphFormat format;
    const char *columns;  /* the value of --columns: the two end columns of an edge list, by name or number */
    const char *encoding; /* of the file */
} GraphReadOptions;

/* `text` is valid UTF-8, and `path` is its name in messages. */
EdgeList *edge_list_parse(const char *path, const char *text, GraphReadOptions options, GError **error);

/* `source` is a file or, if there is none of that name, a generator such as "gnm:100,300" (generate.h). */
EdgeList *edge_list_load(const char *source, GraphReadOptions options, uint64_t seed, GError **error);

/* As edge_list_load(), but returns the simple graph. */
Graph *graph_load(const char *source, GraphReadOptions options, uint64_t seed, GError **error);

#endif

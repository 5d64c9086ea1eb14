/* A graph as its source lists it: edges keep their order and direction, and loops and duplicates are
 * retained. Readers and generators produce an EdgeList; graph_new() converts it to the simple graph that
 * algorithms use. */
#ifndef METAPHI_GRAPH_CORE_EDGE_LIST_H
#define METAPHI_GRAPH_CORE_EDGE_LIST_H

#include "support/util/error.h"
#include "support/util/stack.h"

#include <jansson.h>
#include <stdint.h>

constexpr int MAX_VERTICES = 20000000;
constexpr int MAX_EDGES = 100000000;

/* Vertices are indexed from 0 internally, regardless of their names in the file. */
typedef struct {
    int from, to;
} Edge;

/* The name of each vertex in the source. Owns the arrays and their strings. */
typedef struct {
    int first;        /* if `numbers` and `words` are nullptr, vertex v is named first + v */
    int64_t *numbers; /* or nullptr */
    char **words;     /* or nullptr; ends with nullptr */
    char **labels;    /* descriptions beside the names, as in GML, or nullptr; ends with nullptr */
} VertexNames;

typedef struct {
    int vertex_count;
    STACK_OF(Edge) edges;
    VertexNames names;
    bool simple;         /* guaranteed to have no loop and no duplicate edge */
    const char *format;  /* the display name, such as "DIMACS"; static */
    long heading_count;  /* title and header rows skipped in a plain edge list */
    long comment_count;  /* comment rows skipped */
    const char *warning; /* describes an alternative interpretation of the file, or nullptr; static */
} EdgeList;

EdgeList *edge_list_new(int vertex_count, int first_name, const char *format);
/* For a caller that adds no loop and no duplicate edge. The vertices are named from 0. */
EdgeList *edge_list_new_simple(int vertex_count, const char *format);
void edge_list_free(EdgeList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdgeList, edge_list_free)

static inline void edge_list_add(EdgeList *list, int from, int to) {
    stack_push(list->edges, (Edge){from, to});
}

/* Requires `names->words` to be nullptr. */
int64_t get_vertex_number(const VertexNames *names, int vertex);

/* The caller frees the result. */
char *format_vertex_name(const VertexNames *names, int vertex);

/* Returns a new JSON number if every name in `names` is an integer, else a new JSON string. */
json_t *vertex_to_json(const VertexNames *names, int vertex);

/* Returns two names that differ only in letter case, as in "Ann and ANN", or nullptr. The caller frees the
 * result. */
char *find_case_variants(const VertexNames *names);

VertexNames vertex_names_copy(const VertexNames *names, int vertex_count);
void vertex_names_clear(VertexNames *names);

#endif

/* Interns the vertex names of a file. If every name is an integer, the vertices are sorted numerically;
 * otherwise they keep the order of first appearance. */
#ifndef METAPHI_GRAPH_IO_VERTEX_TABLE_H
#define METAPHI_GRAPH_IO_VERTEX_TABLE_H

#include "graph/core/scanner.h"

typedef struct VertexTable VertexTable;

/* `size` approximates the file's size in bytes or names, and bounds the directly indexed numbers. */
VertexTable *vertex_table_new(size_t size);
void vertex_table_free(VertexTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VertexTable, vertex_table_free)

/* Returns the provisional index of the vertex `name`, counting from 0 in order of appearance. */
int vertex_table_intern(VertexTable *table, Token name);

/* The fast path, for a name that is a `number` below the direct limit. */
int vertex_table_get_direct_limit(const VertexTable *table);
int vertex_table_intern_number(VertexTable *table, int number);

int vertex_table_get_count(const VertexTable *table);

/* Sets the vertex count and names of `list`, and replaces the provisional indices in its edges and labels. */
void vertex_table_finish(const VertexTable *table, EdgeList *list);

#endif

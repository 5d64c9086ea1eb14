/* One reader for each format; read.c dispatches among them. Each takes a scanner positioned before the first
 * line, and returns a new list, or nullptr with the scanner's error set. */
#ifndef METAPHI_GRAPH_IO_FORMATS_H
#define METAPHI_GRAPH_IO_FORMATS_H

#include "graph/core/scanner.h"

EdgeList *read_dimacs(Scanner *scanner);
EdgeList *read_metis(Scanner *scanner);
EdgeList *read_matrix_market(Scanner *scanner);
EdgeList *read_graphml(Scanner *scanner);
EdgeList *read_tgf(Scanner *scanner);

/* Reads every row as an edge, except comments and headings. `columns` is the value of --columns, or nullptr.
 */
EdgeList *read_edges(Scanner *scanner, const char *columns);
/* Reads an edge list whose first row has the numbers of vertices and edges. */
EdgeList *read_counted_edges(Scanner *scanner, const char *columns);
/* Detects which of those two formats the text has, and fails if it could be either, or another notation. */
EdgeList *read_any_edges(Scanner *scanner, const char *columns);

#endif

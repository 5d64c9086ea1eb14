/* The RULE_IMPROVE rules. Each transforms a complete cover into one that is no larger, and returns true if
 * the cover changed. */
#ifndef METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_IMPROVE_H
#define METAPHI_GRAPH_HEURISTICS_VERTEX_COVER_IMPROVE_H

#include "graph/heuristics/vertex_cover/residual.h"

/* In vertex order, drops each vertex whose neighbours are all in the cover. */
bool prune_cover(ResidualGraph *residual);

/* Repeatedly replaces two cover vertices by one, and drops redundant vertices. */
bool swap_cover(ResidualGraph *residual);

/* In random order, exchanges each vertex that has exactly one neighbour outside the cover with that
 * neighbour. The size is unchanged, but the other two rules may then apply. */
bool shift_cover(ResidualGraph *residual);

#endif

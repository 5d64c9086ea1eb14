/* The native operations available to a Prolog heuristic during one run: those behind background/graphs.pl,
 * and those that pass the edge list in and the solution out. */
#ifndef METAPHI_GRAPH_HEURISTICS_PRIMITIVES_H
#define METAPHI_GRAPH_HEURISTICS_PRIMITIVES_H

#include "graph/heuristics/problem.h"
#include "support/swipl/native.h"

typedef struct PrimitiveContext PrimitiveContext;

/* State 0 is run->chosen, which afterwards holds the most recently used state. */
PrimitiveContext *primitive_context_new(HeuristicRun *run);
void primitive_context_free(PrimitiveContext *primitives);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrimitiveContext, primitive_context_free)

/* The native-call handler; `context` is a PrimitiveContext. */
NativeOutcome call_primitive(const char *operation, const GArray *in, GArray *out, void *context);

#endif

/* The backend that runs calls and programs in the embedded SWI-Prolog. */
#ifndef METAPHI_ILP_BACKEND_PROLOG_BACKEND_H
#define METAPHI_ILP_BACKEND_PROLOG_BACKEND_H

#include "ilp/model/pareto_front.h"
#include "ilp/model/problem.h"
#include "support/swipl/bridge.h"

/* The result lives in `arena`. */
Backend *prolog_backend_new(Arena *arena, Bridge *bridge);

/* The backend of `problem` must come from prolog_backend_new. */
Bridge *get_bridge(const Problem *problem);

/* Returns a list with step(Clauses, [IsTabled, Cost, Seconds]) for each Solution. */
Term encode_solutions(Bridge *bridge, const GArray *solutions);

#endif

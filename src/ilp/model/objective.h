/* What a search minimises. To add an objective, define `const Objective NAME_objective` in objectives/NAME.c
 * and list that file under OBJECTIVES in src/ilp/local.mk; `--cost NAME` then selects it. */
#ifndef METAPHI_ILP_MODEL_OBJECTIVE_H
#define METAPHI_ILP_MODEL_OBJECTIVE_H

typedef struct Program Program;

/* What accumulates along a proof as a lower bound on the cost of an example. */
typedef enum { MEASURE_NONE, MEASURE_INFERENCES, MEASURE_RESOURCES } CostMeasure;

typedef struct {
    const char *name;
    /* What the backend measures when it verifies a program: size, tree, runtime, resource or user. */
    const char *backend_cost;
    /* With MEASURE_NONE nothing is pruned by cost, unless the cost is the size. */
    CostMeasure measure;
    bool is_size; /* the first consistent program of a size is as good as any other */
    /* Returns the cost of `program`, whose backend cost is `measured`; nullptr means `measured` itself.
     * Unless `measure` is MEASURE_NONE, the difference must not be negative, and must not fall when a clause
     * is added. */
    double (*get_cost)(const Program *program, double measured);
} Objective;

#define OBJECTIVE(name) extern const Objective name##_objective;
#include "ilp/model/objectives.def"
#undef OBJECTIVE

/* Ends with nullptr. */
extern const Objective *const OBJECTIVES[];

/* Returns nullptr if no objective has that `name`. */
const Objective *find_objective(const char *name);

/* Returns true if every consistent program must be verified in every clause order. */
static inline bool objective_is_opaque(const Objective *objective) {
    return !objective->is_size && objective->measure == MEASURE_NONE;
}

#endif

/* The values observed for each heuristic in each subspace, from a tournament or from a table of results. */
#ifndef METAPHI_GRAPH_HEURISTICS_EXPERIMENT_H
#define METAPHI_GRAPH_HEURISTICS_EXPERIMENT_H

#include "support/stats/win_probability.h"
#include "support/util/error.h"

#include <math.h>

/* The cost of a run that ended without reaching its target. */
#define TARGET_MISSED INFINITY

typedef struct {
    GPtrArray *names; /* in order of appearance */
    GHashTable *indices;
} NameTable;

/* Owns copies of all names and values. */
typedef struct {
    NameTable heuristics, subspaces;
    GArray *sizes;       /* by subspace: n, or NaN */
    GHashTable *samples; /* a heuristic and a subspace -> GArray of double */
    Direction direction;
    char *measure; /* the name of the measured quantity */
    bool has_misses;
} Experiment;

static inline const char *experiment_get_heuristic_name(const Experiment *experiment, size_t heuristic) {
    return experiment->heuristics.names->pdata[heuristic];
}

static inline const char *experiment_get_subspace_name(const Experiment *experiment, size_t subspace) {
    return experiment->subspaces.names->pdata[subspace];
}

Experiment *experiment_new(Direction direction, const char *measure);
void experiment_free(Experiment *experiment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Experiment, experiment_free)

void experiment_add(Experiment *experiment, const char *heuristic, const char *subspace, double size,
                    double value);

/* Returns the values of `heuristic` in `subspace`, or nullptr if there are none. */
const GArray *experiment_get_sample(const Experiment *experiment, size_t heuristic, size_t subspace);

#endif

/* Runs one learner on one task and measures its program. A run loads the task, so it needs a separate
 * process. */
#ifndef METAPHI_ANALYSIS_COMPARE_LEARNER_RUN_H
#define METAPHI_ANALYSIS_COMPARE_LEARNER_RUN_H

#include "support/util/error.h"

#include <jansson.h>
#include <stdint.h>

typedef struct {
    const char *name, *title, *cost;
} Learner;

/* Metagol_D is first, as the baseline. Metagol_O is last, and runs only on tasks with resource costs. */
constexpr int LEARNER_COUNT = 3;
extern const Learner learners[LEARNER_COUNT];

const char *get_title_by_name(const char *name);
/* Returns the title of the learner that the `name` key of `object` names. */
const char *get_learner_title(const json_t *object);

typedef struct {
    int64_t n, d; /* d is 0 unless it was given */
} InputSize;

typedef struct {
    int64_t budget;      /* inferences for each program's growth curve */
    const GArray *sizes; /* of InputSize: sizes to measure in addition to the curve */
    int64_t samples;     /* inputs for each of `sizes`; 0 for the default */
    bool proofs;
} MeasurementOptions;

/* `request` is as for metaphi_compare:run_learner/2; the caller keeps its reference. The result also has the
 * costs `at_sizes` and, except in a trial, `complexity` and (if requested) `proof`. */
json_t *run_learner(json_t *request, const MeasurementOptions *measurement, GError **error);

#endif
